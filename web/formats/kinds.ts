// Which files Sinew takes and gives. Each format is known by its extension.

export const MODEL_FORMATS = ['glb', 'gltf', 'vrm', 'fbx', 'obj', 'stl', 'ply', 'dae', 'nxa', 'bvh', 'vrma'] as const;
export const INPUT_FORMATS = [...MODEL_FORMATS, 'zip'] as const;
export const OUTPUT_FORMATS = ['nxa', 'glb', 'fbx', 'vrm', 'bvh', 'vrma'] as const;
export const FINGER_SETS = ['none', 'mitten', 'three', 'full'] as const;
/** The least and the most that clips can be resampled to, in frames a second. */
export const FRAME_RATES = [1, 240] as const;
/** Whose names, or whose whole skeleton, a humanoid is exported with. */
export const NAME_SCHEMES = ['godot', 'mixamo', 'unreal'] as const;
export const SIDE_FILE_FORMATS = ['bin', 'mtl', 'png', 'jpg', 'jpeg', 'webp', 'avif', 'ktx2'];

export type ModelFormat = (typeof MODEL_FORMATS)[number];
export type InputFormat = (typeof INPUT_FORMATS)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type NameScheme = (typeof NAME_SCHEMES)[number];

/** Whether it holds only a skeleton and clips. */
export const isMotionFormat = (format: OutputFormat) => format === 'bvh' || format === 'vrma';

/** For a sentence. Intl.ListFormat would do this, but loading it slows every start of the command. */
export const INPUT_FORMAT_NAMES = `${MODEL_FORMATS.join(', ').toUpperCase()} and ZIP`;

export function formatNamedBy<Format extends string>(fileName: string, formats: readonly Format[]): Format | undefined {
  return formats.find((format) => fileName.toLowerCase().endsWith(`.${format}`));
}

/**
 * The files to open. One that comes alone is taken for a model whatever its name, since its contents may say what it is.
 * The only archive in a folder that has a model is taken for its backup or its textures.
 */
export function filesToOpen(files: File[]): File[] {
  const named = (formats: readonly string[]) => files.filter((file) => formatNamedBy(file.name, formats));
  const [models, archives] = [named(MODEL_FORMATS), named(['zip'])];
  if (files.length === 1) return files;
  return models.length > 0 && archives.length === 1 && archives[0]!.name.includes('/') ? models : named(INPUT_FORMATS);
}

export function withoutFolders(file: File): File {
  return new File([file], file.name.split('/').at(-1)!);
}

export function modelsAmong(files: File[]): File[] {
  return filesToOpen(files).map(withoutFolders);
}
