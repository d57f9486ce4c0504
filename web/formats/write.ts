import type { Core } from '../engine/core.ts';
import type { Character } from '../engine/types.ts';
import type { OutputFormat } from './kinds.ts';
import type { Written } from './model.ts';
import { type ExportOptions, prepareForExport } from './prepare.ts';

export type { ExportOptions };

type Writer = (core: Core, character: Character) => Written;

/** Each writer is loaded only for a file that needs it. */
const WRITERS: Record<OutputFormat, () => Promise<Writer>> = {
  nxa: () => Promise.resolve((core, character) => ({ bytes: core.writeNxa(character), warnings: [] })),
  glb: async () => (await import('./gltf/write-glb.ts')).writeGlb,
  fbx: async () => (await import('./fbx/write-fbx.ts')).writeFbx,
  vrm: async () => (await import('./gltf/write-vrm.ts')).writeVrm,
};

/** For a character that `prepareForExport` has given. */
export async function writePrepared(core: Core, character: Character, format: OutputFormat): Promise<Written> {
  return (await WRITERS[format]())(core, character);
}

/** The file that a user is given, and what could not be done or held. */
export async function exportModel(
  core: Core,
  character: Character,
  format: OutputFormat,
  options: ExportOptions = {},
): Promise<Written> {
  const prepared = prepareForExport(core, character, format, options);
  const { bytes, warnings } = await writePrepared(core, prepared.character, format);
  return { bytes, warnings: [...prepared.warnings, ...warnings] };
}

export async function writeModel(core: Core, character: Character, format: OutputFormat): Promise<Written['bytes']> {
  return (await exportModel(core, character, format)).bytes;
}
