// A bundle is a folder or an archive: one model with its side files, each a File named by its path.
import { SinewError } from '../engine/errors.ts';
import { INPUT_FORMATS, MODEL_FORMATS, formatNamedBy } from './kinds.ts';

export const BUNDLE_LIMITS = { files: 10_000, expandedBytes: 1_000_000_000 };
const MODELS_NAMED = 3;

/** What systems and version control leave in a folder, such as macOS's `._hero.glb`. */
export function isHidden(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX(\/|$))/.test(path);
}

/** The models, motions and archives among the files, in the order of their paths. */
export function inputsAmong(files: File[]): File[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return files.filter(({ name }) => formatNamedBy(name, INPUT_FORMATS)).sort((a, b) => compare(a.name, b.name));
}

export function onlyModelIn(bundle: File[]): File {
  const models = bundle.filter((file) => formatNamedBy(file.name, MODEL_FORMATS));
  if (models.length === 1) return models[0]!;
  const names = models.map((file) => file.name).sort();
  const listed = names.slice(0, MODELS_NAMED).join(', ') + (names.length > MODELS_NAMED ? ' and more' : '');
  const found = names.length > 0 ? `${names.length} (${listed}); open one of them` : 'none that Sinew opens';
  throw new SinewError('bad-input', `This is not a file of one model: it holds ${found}.`);
}
