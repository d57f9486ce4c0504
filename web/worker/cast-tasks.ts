// What the worker does for each member of a cast.
import { type Verdict, verdictOn } from '../cast/verdict.ts';
import type { Core } from '../engine/core.ts';
import { Editor } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import { sourceOf } from '../engine/motions.ts';
import { Pipeline } from '../engine/pipeline.ts';
import type { OnProgress } from '../engine/progress.ts';
import { type Motion, type Source, blankRecipe } from '../engine/recipe.ts';
import { type Work, warningsOf } from '../engine/work.ts';
import { inputsAmong } from '../formats/bundle.ts';
import { type OutputFormat, formatNamedBy } from '../formats/kinds.ts';
import { readArchive } from '../formats/read.ts';
import { type ExportOptions, exportModel } from '../formats/write.ts';
import { type Files, isSaved, originalOf, readFiles } from './models.ts';

/** A file among those that it came with, all named by their paths. With `inner`, it is that file of an archive. */
export interface Candidate extends Files {
  inner?: string;
}

/** A character, a motion, or the paths of the several that an archive holds. */
export type Audition = { work: Work; verdict: Verdict } | { motion: Source } | { inners: string[] };

/** One file of the ZIP. */
export interface Order {
  format: OutputFormat;
  options: ExportOptions;
  /** To be added to the character's own. */
  motions: Motion[];
  /** The keys of the clips to go without. */
  withheld: string[];
}

export function appraise(core: Core, work: Work): Verdict {
  const replaced = work.recipe.keep === 'nothing' && work.original.character.body.skeleton.parents.length > 0;
  const message = 'It was rigged afresh. To keep its own rig and clips, open it in the editor.';
  return verdictOn(core, work, [
    ...warningsOf(work),
    ...(replaced ? [{ code: 'rig-replaced', count: 1, message }] : []),
  ]);
}

export async function audition(core: Core, onProgress: OnProgress, { inner, ...given }: Candidate): Promise<Audition> {
  let files: Files = given;
  if (formatNamedBy(given.file.name, ['zip'])) {
    const packed = await readArchive(core, given.file);
    const inputs = inputsAmong(packed);
    if (inputs.length > 1 && inner === undefined) return { inners: inputs.map(({ name }) => name) };
    if (inputs.length > 1) files = { file: inputs.find(({ name }) => name === inner)!, sideFiles: packed };
  }
  const inCast = { ...files, path: files.file.name };
  const model = await readFiles(core, inCast, 'model');
  const { body, clips } = model.character;
  if (body.mesh.triangles.length === 0 && clips.length > 0)
    return { motion: sourceOf(files.file.name.split('/').at(-1)!, await readFiles(core, inCast, 'clips')) };
  const work = new Pipeline(core, { onProgress }).run(
    originalOf(model),
    blankRecipe(isSaved(model) ? 'rig' : 'nothing'),
  );
  return { work, verdict: appraise(core, work) };
}

/** A motion that does not suit the character is left out, with a warning. */
export async function fulfil(core: Core, before: Work, { format, options, motions, withheld }: Order) {
  const refusals: string[] = [];
  const { character, clipKeys } = motions.reduceRight((work, motion) => {
    try {
      return new Editor(core).apply(work, { kind: 'add-motion', motion, options: {} });
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      refusals.unshift(`A motion was left out. ${error.message}`);
      return work;
    }
  }, before);
  const clips = clipKeys.flatMap((key, clip) => (withheld.includes(key) ? [] : [clip]));
  const { bytes, warnings } = await exportModel(core, character, format, format === 'nxa' ? {} : { ...options, clips });
  return { bytes, warnings: [...refusals, ...warnings.map(({ message }) => message)] };
}
