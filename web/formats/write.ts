import type { Core } from '../engine/core.ts';
import type { Character } from '../engine/types.ts';

export const WRITABLE_EXTENSIONS = ['nxa', 'glb'] as const;

export type OutputFormat = (typeof WRITABLE_EXTENSIONS)[number];

export async function writeModel(
  core: Core,
  character: Character,
  format: OutputFormat,
): Promise<Uint8Array<ArrayBuffer>> {
  if (format === 'nxa') return core.writeNxa(character);
  return (await import('./gltf/write-glb.ts')).writeGlb(core, character);
}
