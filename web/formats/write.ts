import type { Core } from '../engine/core.ts';
import type { Character } from '../engine/types.ts';
import type { OutputFormat } from './kinds.ts';

export async function writeModel(
  core: Core,
  character: Character,
  format: OutputFormat,
): Promise<Uint8Array<ArrayBuffer>> {
  if (format === 'nxa') return core.writeNxa(character);
  return (await import('./gltf/write-glb.ts')).writeGlb(core, character);
}
