import type { Core } from '../engine/core.ts';
import { SinewError, checkLimit, messageOf } from '../engine/errors.ts';
import { withClipsRenamed } from '../engine/kept.ts';
import type { Character } from '../engine/types.ts';
import { onlyModelIn } from './bundle.ts';
import { namedAfterFile } from './clip-names.ts';
import { checkMaterials } from './gltf/materials.ts';
import { INPUT_FORMATS, INPUT_FORMAT_NAMES, type InputFormat, type ModelFormat, formatNamedBy } from './kinds.ts';
import type { Contents, Model, Source } from './model.ts';
import { type FindSideFile, findAmong } from './side-files.ts';

export interface ReadOptions {
  findSideFile?: FindSideFile;
  /** For a model that is to be rigged afresh, whose clips could only cost time or raise warnings. An NXA keeps them. */
  skipClips?: boolean;
  /**
   * For a file that is wanted only for its clips. A very long one is thinned, and a calibration frame is dropped even
   * if the file has a mesh.
   */
  asMotion?: boolean;
  /** For a user who gives the unit: lengths stay the numbers in an FBX or a DAE, whatever unit it declares. */
  ignoreUnit?: boolean;
}

type Reader = (core: Core, source: Source) => Contents | Promise<Contents>;

const readNxa: Reader = (core, { bytes }) => {
  const { character, bindQuats, ...container } = core.readNxa(bytes);
  checkMaterials(character.appearance);
  return { character, warnings: [], bindQuats, container };
};

const loadGlbReader = async () => (await import('./gltf/read-gltf.ts')).readGlb;

/** Each reader is loaded only for a file that needs it. */
const READERS: Record<ModelFormat, () => Promise<Reader>> = {
  nxa: () => Promise.resolve(readNxa),
  glb: loadGlbReader,
  vrm: loadGlbReader,
  vrma: loadGlbReader,
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  fbx: async () => (await import('./fbx/read-fbx.ts')).readFbx,
  obj: async () => (await import('./obj/read-obj.ts')).readObj,
  stl: async () => (await import('./stl/read-stl.ts')).readStl,
  ply: async () => (await import('./ply/read-ply.ts')).readPly,
  dae: async () => (await import('./dae/read-dae.ts')).readDae,
  bvh: async () => (await import('./bvh/read-bvh.ts')).readBvh,
};

/** Loads the reader that a file's name suggests, so that this can overlap other work. */
export async function preloadReader(fileName: string): Promise<void> {
  const format = formatNamedBy(fileName, INPUT_FORMATS);
  if (format && format !== 'zip') await READERS[format]();
}

/** How files begin, and the formats that begin so. Of several, the file's name chooses. */
const SIGNATURES: [string, InputFormat[]][] = [
  ['glTF', ['glb', 'vrm', 'vrma']],
  ['\x89NXA', ['nxa']],
  ['Kaydara FBX', ['fbx']],
  ['PK\x03\x04', ['zip']],
  ['ply\n', ['ply']],
  ['ply\r', ['ply']],
];

/** A signature outranks the name. */
function formatOf(fileName: string, bytes: Uint8Array): InputFormat {
  const begins = (signature: string) => Array.from(signature).every((letter, i) => letter.charCodeAt(0) === bytes[i]);
  const signed = SIGNATURES.find(([signature]) => begins(signature))?.[1];
  const format = formatNamedBy(fileName, signed ?? INPUT_FORMATS) ?? signed?.[0];
  if (format) return format;
  throw new SinewError('unsupported', `Sinew opens ${INPUT_FORMAT_NAMES} files, and this is none of them.`);
}

/** The parsing libraries trust their input, and fail on a broken file with whatever they trip over. */
async function refusingMalformed<Result>(format: InputFormat, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof SinewError) throw error;
    const detail = messageOf(error).split('\n')[0]!.replace(/\.$/, '');
    throw new SinewError('bad-input', `The ${format.toUpperCase()} file is malformed (${detail}); export it again.`);
  }
}

/** A model and its side files share one limit, which is checked before each is read. */
function withinLimit(find: FindSideFile, modelBytes: number, limit: number): FindSideFile {
  let total = modelBytes;
  return async (reference) => {
    const file = await find(reference);
    checkLimit((total += file?.size ?? 0), limit, 'bytes with its side files');
    return file;
  };
}

async function identify(core: Core, fileName: string, file: Blob) {
  checkLimit(file.size, core.limits().fileBytes, 'bytes');
  if (file.size === 0) throw new SinewError('truncated', 'The file is empty.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: fileName.replace(/^.*[/\\]|\.[^./\\]*$/g, ''), bytes, format: formatOf(fileName, bytes) };
}

/** A file's own map wins, if it makes the body that it says. Otherwise the skeleton's shape is read. */
function withAnatomy(core: Core, { character, stated = {} }: Contents): Character {
  const { body } = character;
  const { body: type, upright = body.anatomy.upright, roles = [] } = stated;
  const mapped = roles.some((role) => role !== 'none') && type && core.anatomyOf(body.skeleton, type, upright, roles);
  const anatomy =
    mapped && mapped.body === type
      ? mapped
      : core.readAnatomy({ ...body, anatomy: { ...body.anatomy, upright } }, undefined);
  return { ...character, body: { ...body, anatomy } };
}

/** Only a bare skeleton whose file does not map it is given another rest. `character` is the file's, with its anatomy. */
function repaired(
  core: Core,
  { character: filed, stated = {}, warnings }: Contents,
  character: Character,
  asMotion: boolean,
) {
  const { body, labels } = character;
  const isBare = body.mesh.positions.length === 0;
  if (character.clips.length === 0 || !(isBare || asMotion)) return { character, warnings };
  const isMapped = stated.body !== undefined && stated.body !== 'creature';
  const declared = isBare && !isMapped ? (stated.upright ?? filed.body.anatomy.upright) : undefined;
  const { rig, axes, clips, repairs } = core.repairCapture(body, labels.axes, character.clips, declared);
  if (repairs.length === 0) return { character, warnings };
  return {
    character: { ...character, body: { ...body, ...rig }, labels: { ...labels, axes }, clips },
    warnings: [...warnings, ...repairs],
  };
}

async function readIdentified(
  core: Core,
  { name, bytes, format }: Awaited<ReturnType<typeof identify>>,
  { findSideFile: find = findAmong([]), skipClips = false, asMotion = false, ignoreUnit = false }: ReadOptions,
): Promise<Model> {
  if (format === 'zip') throw new SinewError('unsupported', 'The model is an archive in its turn; unpack it first.');
  const read = await READERS[format]();
  const findSideFile = withinLimit(find, bytes.length, core.limits().fileBytes);
  return refusingMalformed(format, async () => {
    const contents = await read(core, { name, bytes, findSideFile, skipClips, asMotion, ignoreUnit });
    core.validate(contents.character);
    if (format === 'nxa') return { format, ...contents };
    const character = withClipsRenamed(withAnatomy(core, contents), namedAfterFile(contents.character.clips, name));
    return { format, ...contents, ...repaired(core, contents, character, asMotion) };
  });
}

/** The one model among the files of a folder or an archive, each named by its path there. */
export async function readBundle(core: Core, bundle: File[], options: ReadOptions = {}): Promise<Model> {
  const file = onlyModelIn(bundle);
  return readIdentified(core, await identify(core, file.name, file), { ...options, findSideFile: findAmong(bundle) });
}

/** `file` is only read once its size is known to be within the limit. */
export async function readModel(core: Core, fileName: string, file: Blob, options: ReadOptions = {}): Promise<Model> {
  const identified = await identify(core, fileName, file);
  if (identified.format !== 'zip') return readIdentified(core, identified, options);
  return readBundle(core, await unpacked(identified.bytes), options);
}

async function unpacked(bytes: Uint8Array): Promise<File[]> {
  const { unzip } = await import('./zip.ts');
  return refusingMalformed('zip', () => unzip(bytes));
}

/** The models and side files in a file, which are none unless it is an archive. */
export async function readArchive(core: Core, file: File): Promise<File[]> {
  const { format, bytes } = await identify(core, file.name, file);
  return format === 'zip' ? unpacked(bytes) : [];
}
