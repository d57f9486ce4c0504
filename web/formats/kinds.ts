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
 * The files to open, named without their folders. One that comes alone is taken for a model whatever its name, since
 * its contents may say what it is. An archive counts only where there is nothing else to open.
 */
export function modelsAmong(files: File[]): File[] {
  const named = (formats: readonly string[]) => files.filter((file) => formatNamedBy(file.name, formats));
  const choices = files.length === 1 ? [files] : [named(MODEL_FORMATS), named(INPUT_FORMATS)];
  const models = choices.find((choice) => choice.length > 0) ?? [];
  return models.map((file) => new File([file], file.name.split('/').at(-1)!));
}
