import type { Core } from '../engine/core.ts';
import { SinewError, checkLimit, messageOf } from '../engine/errors.ts';
import { checkMaterials } from './gltf/materials.ts';
import { INPUT_FORMATS, type InputFormat, formatNamedBy } from './kinds.ts';
import type { Model } from './model.ts';
import { type FindSideFile, findAmong } from './side-files.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export interface ReadOptions {
  findSideFile?: FindSideFile;
  /** For a GLB that is to be rigged afresh, whose clips could only cost time or raise warnings. */
  skipGlbClips?: boolean;
}

const READERS: Record<InputFormat, (core: Core, bytes: Bytes, options: ReadOptions) => Model | Promise<Model>> = {
  nxa: (core, bytes) => {
    const { character, bindQuats, ...container } = core.readNxa(bytes);
    checkMaterials(character.appearance);
    return { format: 'nxa', character, warnings: [], bindQuats, container };
  },
  glb: async (core, bytes, { skipGlbClips = false }) =>
    (await import('./gltf/read-glb.ts')).readGlb(core, bytes, skipGlbClips),
  obj: async (core, bytes, { findSideFile = findAmong([]) }) =>
    (await import('./obj/read-obj.ts')).readObj(core, bytes, findSideFile),
};

/** A binary format's signature outranks the name. */
function formatOf(fileName: string, bytes: Bytes): InputFormat {
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === 'glTF') return 'glb';
  if (signature === '\x89NXA') return 'nxa';
  const format = formatNamedBy(fileName, INPUT_FORMATS);
  if (!format) throw new SinewError('unsupported', 'Sinew opens GLB, OBJ and NXA files, and this is none of them.');
  return format;
}

/** `file` is only read once its size is known to be within the limit. */
export async function readModel(core: Core, fileName: string, file: Blob, options: ReadOptions = {}): Promise<Model> {
  checkLimit(file.size, core.limits().fileBytes, 'bytes');
  if (file.size === 0) throw new SinewError('truncated', 'The file is empty.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const format = formatOf(fileName, bytes);
  try {
    const model = await READERS[format](core, bytes, options);
    core.validate(model.character);
    return model;
  } catch (error) {
    if (error instanceof SinewError) throw error;
    // The parsing libraries trust their input, and fail on a broken file with whatever they trip over.
    const detail = messageOf(error).split('\n')[0]!.replace(/\.$/, '');
    throw new SinewError('bad-input', `The ${format.toUpperCase()} file is malformed (${detail}); export it again.`);
  }
}
