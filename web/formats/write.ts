import type { Core } from '../engine/core.ts';
import type { Character, Warning } from '../engine/types.ts';
import { type OutputFormat, isMotionFormat } from './kinds.ts';
import type { Written } from './model.ts';
import { namer } from './namer.ts';
import { type ExportOptions, motionOf, prepareForExport } from './prepare.ts';

export type { ExportOptions };

type Writer = (core: Core, character: Character, options: ExportOptions) => Written;

/** Each writer is loaded only for a file that needs it. */
const WRITERS: Record<OutputFormat, () => Promise<Writer>> = {
  nxa: () => Promise.resolve((core, character) => ({ bytes: core.writeNxa(character), warnings: [] })),
  glb: async () => (await import('./gltf/write-glb.ts')).writeGlb,
  fbx: async () => (await import('./fbx/write-fbx.ts')).writeFbx,
  vrm: async () => (await import('./gltf/write-vrm.ts')).writeVrm,
  bvh: async () => (await import('./bvh/write-bvh.ts')).writeBvh,
  vrma: async () => (await import('./gltf/write-vrma.ts')).writeVrma,
};

export interface ExportedFile {
  /** What follows the model's own name in the file's: ".fbx", or "@walk.fbx" for one clip, as Unity names those. */
  ending: string;
  bytes: Written['bytes'];
}

export interface Exported {
  files: ExportedFile[];
  /** As the files hold it. */
  character: Character;
  warnings: Warning[];
}

const NOT_IN_FILE_NAMES = /[^\p{L}\p{M}\p{N}_-]+/gu;
/** A file's name has at most 255 bytes, and a letter up to 4. */
const LONGEST_CLIP_NAME = 40;

/** The files that a user is given, and what could not be done or held. There is one, unless the clips are split. */
export async function exportFiles(
  core: Core,
  given: Character,
  format: OutputFormat,
  options: ExportOptions,
): Promise<Exported> {
  const { character, warnings } = prepareForExport(core, given, format, options);
  const files: ExportedFile[] = [];
  const add = async (name: string, contents: Character, kind: OutputFormat) => {
    const written = (await WRITERS[kind]())(core, contents, options);
    files.push({ ending: `${name}.${kind}`, bytes: written.bytes });
    for (const warning of written.warnings)
      if (warnings.every(({ message }) => message !== warning.message)) warnings.push(warning);
  };
  if (!options.splitClips) {
    await add('', character, format);
    return { files, character, warnings };
  }
  if (!options.animationOnly && !isMotionFormat(format)) await add('', { ...character, clips: [] }, format);
  // An avatar's clips are VRM animations.
  const isAvatar = format === 'vrm' && (options.clips ?? given.clips).length > 0;
  const motion = isAvatar ? prepareForExport(core, given, 'vrma', options).character : motionOf(core, character);
  const unique = namer();
  for (const clip of motion.clips) {
    const name = Array.from(clip.name.normalize().replace(NOT_IN_FILE_NAMES, '_')).slice(0, LONGEST_CLIP_NAME).join('');
    await add(`@${unique(name || 'clip')}`, { ...motion, clips: [clip] }, isAvatar ? 'vrma' : format);
  }
  return { files, character, warnings };
}

export async function exportModel(
  core: Core,
  character: Character,
  format: OutputFormat,
  options: Omit<ExportOptions, 'splitClips'> = {},
): Promise<Written> {
  const { files, warnings } = await exportFiles(core, character, format, options);
  return { bytes: files[0]!.bytes, warnings };
}

/** For a browser, which gives one download at a time: several files go in a ZIP. */
export async function exportDownload(
  core: Core,
  character: Character,
  format: OutputFormat,
  options: ExportOptions,
  name: string,
) {
  const { files, warnings } = await exportFiles(core, character, format, options);
  if (files.length === 1) return { fileName: name + files[0]!.ending, bytes: files[0]!.bytes, warnings };
  const { zipSync } = await import('fflate');
  const entries = Object.fromEntries(files.map(({ ending, bytes }) => [name + ending, bytes]));
  return { fileName: `${name}-${format}.zip`, bytes: zipSync(entries, { level: 0 }), warnings };
}

export async function writeModel(core: Core, character: Character, format: OutputFormat): Promise<Written['bytes']> {
  return (await exportModel(core, character, format)).bytes;
}
