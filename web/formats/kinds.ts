// Which files Sinew takes and gives. Each format is known by its extension.

export const INPUT_FORMATS = ['glb', 'obj', 'nxa'] as const;
export const OUTPUT_FORMATS = ['nxa', 'glb'] as const;
/** The image formats that glTF allows, and their MIME types. */
export const TEXTURE_TYPES: Record<string, string> = { png: 'image/png', jpg: 'image/jpeg', jpeg: 'image/jpeg' };
export const SIDE_FILE_FORMATS = ['mtl', ...Object.keys(TEXTURE_TYPES)];

export type InputFormat = (typeof INPUT_FORMATS)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export function formatNamedBy<Format extends string>(fileName: string, formats: readonly Format[]): Format | undefined {
  return formats.find((format) => fileName.toLowerCase().endsWith(`.${format}`));
}

/** A file that comes alone is taken for a model whatever its name, since its contents may say what it is. */
export function modelsAmong(files: File[]): File[] {
  return files.length === 1 ? files : files.filter((file) => formatNamedBy(file.name, INPUT_FORMATS));
}
