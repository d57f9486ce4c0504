// All that the page asks of the worker. None of it keeps a document, so the worker can be replaced at any moment.
import { Animator } from '../engine/animator.ts';
import type { Core } from '../engine/core.ts';
import { type Version, counterpartOf } from '../engine/counterpart.ts';
import { type Edit, Editor, filingOf } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import { type Flipbook, flipbookOf } from '../engine/flipbook.ts';
import { sourceOf } from '../engine/motions.ts';
import { Pipeline } from '../engine/pipeline.ts';
import { type Preview, type Wants, exhibitOf, playbackOf, previewOf } from '../engine/preview.ts';
import type { OnProgress } from '../engine/progress.ts';
import { type Keep, type Source, blankRecipe } from '../engine/recipe.ts';
import { rigOf } from '../engine/rig.ts';
import type { Sample } from '../engine/choices.ts';
import { laidOver, transferred } from '../engine/transfer.ts';
import type { Character, MotionOptions } from '../engine/types.ts';
import { type Original, SAVE_VERSION, type Work } from '../engine/work.ts';
import { inputsAmong } from '../formats/bundle.ts';
import type { OutputFormat } from '../formats/kinds.ts';
import type { Model } from '../formats/model.ts';
import { readArchive } from '../formats/read.ts';
import { type ExportOptions, exportDownload } from '../formats/write.ts';
import type { Link } from '../share/link-schema.ts';
import type { Pin } from '../share/note.ts';
import type { Sharing } from '../share/write-link.ts';
import type { Candidate, Order } from './cast-tasks.ts';
import { type Files, type Purpose, download, isSaved, originalOf, readFiles } from './models.ts';

export interface Opened {
  work: Work;
  preview: Preview;
}

export interface ReadMotion {
  source: Source;
  hasMesh: boolean;
  /** Of its first clip. */
  flipbook: Flipbook;
}

/** Of files with both a model and clips. A folder may have hundreds, and the user need not wait for them to be asked. */
const MOST_READ_UNASKED = 5;

function isForClips(model: Model, purpose: Purpose): boolean {
  const { body, clips } = model.character;
  if (purpose === 'clips') return true;
  return clips.length > 0 && (body.mesh.triangles.length === 0 || (purpose === 'either' && !isSaved(model)));
}

/** The message of a refusal, beginning with the name of the file that caused it. */
function blaming(file: string, error: unknown): string {
  if (!(error instanceof SinewError)) throw error;
  return error.message.startsWith(`${file}: `) ? error.message : `${file}: ${error.message}`;
}

export class Tasks {
  private readonly pipeline: Pipeline;

  constructor(
    private readonly core: Core,
    private readonly onProgress: OnProgress,
  ) {
    this.pipeline = new Pipeline(core, { onProgress });
  }

  openSample(sample: Sample): Opened {
    const { original, keep } = this.pipeline.sculpt(sample);
    return this.begin(original, keep);
  }

  async openFiles(files: Files, purpose: Purpose): Promise<Opened | ReadMotion> {
    const model = await readFiles(this.core, files, purpose);
    if (isForClips(model, purpose)) return this.motionIn(files, model);
    return this.begin(originalOf(model), isSaved(model) ? 'rig' : 'nothing');
  }

  /**
   * Which of several files is a model to open, if one is, and what the others hold. They are known by their indices.
   * It stops as soon as they prove to be, or may be, a cast.
   */
  async sortFiles(all: Files[], purpose: Purpose) {
    const [models, motions, refusals] = [[] as number[], [] as (ReadMotion & { index: number })[], [] as string[]];
    for (const [index, files] of all.entries()) {
      try {
        const model = await readFiles(this.core, files, purpose);
        if (isForClips(model, purpose)) motions.push({ index, ...this.motionIn(files, model) });
        else models.push(index);
      } catch (error) {
        refusals.push(blaming(files.file.name, error));
      }
      if (models.length > 1) return { motions: [], refusals: [], several: 'models' as const };
      const animated = motions.filter(({ hasMesh }) => hasMesh).length;
      if (purpose === 'either' && models.length === 0 && animated > MOST_READ_UNASKED)
        return { motions: [], refusals: [], several: 'animated' as const };
    }
    return { model: models.at(0), motions, refusals };
  }

  /** Whether a file is an archive of several models or motions. */
  async holdsSeveral(file: File): Promise<boolean> {
    return inputsAmong(await readArchive(this.core, file)).length > 1;
  }

  /** The first is shown. It goes on past any that cannot be used, and gives no work if none can. */
  addMotions(before: Work, sources: Source[], options: Partial<MotionOptions>, wants: Wants) {
    const editor = new Editor(this.core, this.onProgress);
    const refusals: string[] = [];
    const work = sources.reduceRight((last, motion) => {
      try {
        return editor.apply(last, { kind: 'add-motion', motion, options });
      } catch (error) {
        refusals.unshift(blaming(motion.file!, error));
        return last;
      }
    }, before);
    return { opened: work === before ? undefined : this.preview(work, wants), refusals };
  }

  /** Of a motion that could be generated. The work comes back too, as from `preview`. */
  flipbook(work: Work, motion: string): { work: Work; flipbook?: Flipbook } {
    const [clip] = this.animatorFor(work).performAgain({ id: '', motion, options: {}, corrections: [] }).clips;
    return { work, flipbook: clip && flipbookOf(this.core, work.rig, clip) };
  }

  /** With the rig and the clips that it has, and nothing added. */
  async openRigged(files: Files): Promise<Work> {
    const model = await readFiles(this.core, files, 'model');
    if (model.character.body.weights.length === 0)
      throw new SinewError('bad-input', 'It has no skinned mesh to compare; open it as a model to have it rigged.');
    return this.pipeline.run(originalOf(model), { ...blankRecipe('rig'), gait: null });
  }

  /** Both works come back too, as from `preview`. */
  counterpart(work: Work, clip: string | undefined, other: Version) {
    return { work, other, counterpart: counterpartOf(this.core, work, clip, other) };
  }

  async check(work: Work) {
    return (await import('../engine/checkup.ts')).checkupOf(this.core, work, this.onProgress);
  }

  async openUrl(url: string): Promise<Opened> {
    const original = await this.fetched(url);
    return this.begin(original, original.placed ? 'rig' : 'nothing');
  }

  async replaceMesh(work: Work, files: Files, wants: Wants): Promise<Opened> {
    return this.edit(work, { kind: 'replace-mesh', model: await readFiles(this.core, files, 'model') }, wants);
  }

  /** The rig as it now is becomes a model of its own, with that mesh on it or in place of its own. */
  async transfer(work: Work, files: Files, replacing: boolean, wants: Wants): Promise<Opened> {
    const { core } = this;
    const [model, { joined }] = await Promise.all([readFiles(core, files, 'model'), import('../formats/join.ts')]);
    const laid = laidOver(core, work, model.character);
    const { character: worn } = transferred(core, work.character, laid, work.recipe.binding?.maxInfluences);
    const character = replacing ? worn : joined(work.character, worn);
    const original = { character, warnings: model.warnings, placed: true, filing: filingOf(work) };
    return this.preview(this.pipeline.run(original, { ...blankRecipe('rig'), pose: work.recipe.pose }), wants);
  }

  edit(before: Work, edit: Edit, wants: Wants): Opened {
    const work = new Editor(this.core, this.onProgress).apply(before, edit);
    const isCopy = edit.kind === 'edit-clip' && edit.change.kind === 'copy';
    const clip = isCopy ? work.clipKeys.find((key) => !before.clipKeys.includes(key)) : wants.clip;
    return this.preview(work, { ...wants, clip });
  }

  draft(work: Work, edit: Edit): Work {
    return new Editor(this.core).apply(work, edit, true);
  }

  /** The work comes back too, so that both ends still have it for the next call. */
  preview(work: Work, wants: Wants): Opened {
    return { work, preview: previewOf(this.core, work, wants) };
  }

  /** Work that the browser has kept, in the form of that version. */
  async restore(saved: unknown, version: number, wants: Wants): Promise<Opened> {
    const work =
      version < SAVE_VERSION
        ? (await import('./earlier-saves.ts')).migrated(this.core, saved, version)
        : (saved as Work);
    // A later version can generate more motions.
    return this.preview({ ...work, repertoire: this.animatorFor(work).repertoire() }, wants);
  }

  write(character: Character, format: OutputFormat, options: ExportOptions, name: string) {
    return exportDownload(this.core, character, format, options, name);
  }

  async audition(candidate: Candidate) {
    return (await import('./cast-tasks.ts')).audition(this.core, this.onProgress, candidate);
  }

  async appraise(work: Work) {
    return (await import('./cast-tasks.ts')).appraise(this.core, work);
  }

  async fulfil(work: Work, order: Order) {
    return (await import('./cast-tasks.ts')).fulfil(this.core, work, order);
  }

  async writeLink(work: Work, sharing: Sharing, page: string) {
    return (await import('../share/write-link.ts')).writeLink(this.core, work, sharing, page);
  }

  async writeReply(address: string, pins: Pin[]): Promise<string> {
    return (await import('../share/reply.ts')).writeReply(address, pins);
  }

  async readLink(fragment: string): Promise<Link> {
    return (await import('../share/fragment.ts')).linkIn(fragment);
  }

  async openLink(link: Link, wants: Wants): Promise<Opened> {
    const { workIn } = await import('../share/open-link.ts');
    const { work, clip } = workIn(this.core, this.pipeline, link, await this.originalIn(link));
    return this.preview(work, { ...wants, clip });
  }

  async writeReviewPage({ work, preview }: Opened, sharing: Sharing, viewer: Blob, page: string): Promise<Blob> {
    const { name, note, pins, viewpoint } = sharing;
    const address = await (await import('../share/write-link.ts')).linkForReplies(this.core, work, sharing, page);
    const { writeReviewPage } = await import('../share/review-page.ts');
    const exhibit = exhibitOf('review', name, work, { ...preview, playback: undefined });
    const playbacks = work.character.clips.map((clip) => playbackOf(this.core, work.character, clip));
    return writeReviewPage({ exhibit, playbacks, note, pins, viewpoint, address }, viewer);
  }

  private animatorFor({ character, unpainted, rig, base }: Work): Animator {
    return new Animator(this.core, { ...character.body, weights: unpainted.weights }, rig, rigOf(base.character));
  }

  private motionIn({ file }: Files, model: Model): ReadMotion {
    const source = sourceOf(file.name, model);
    const hasMesh = model.character.body.mesh.triangles.length > 0;
    return { source, hasMesh, flipbook: flipbookOf(this.core, source.body, source.clips[0]!) };
  }

  private begin(original: Original, keep: Keep): Opened {
    return this.preview(this.pipeline.run(original, blankRecipe(keep)), {});
  }

  private async fetched(url: string): Promise<Original> {
    const files = await download(this.core, url);
    return { ...originalOf(await readFiles(this.core, files, 'model')), origin: { url, bytes: files.file.size } };
  }

  private async originalIn({ model }: Link): Promise<Original> {
    if ('sample' in model) return this.pipeline.sculpt(model.sample).original;
    if ('copy' in model) return (await import('../share/open-link.ts')).originalOfCopy(this.core, model.copy);
    const original = await this.fetched(model.url);
    if (original.origin && 'bytes' in original.origin && original.origin.bytes === model.bytes) return original;
    const message = 'The model has changed since the link was made, so the edits in the link may not fit it.';
    return { ...original, warnings: [...original.warnings, { code: 'model-changed', count: 1, message }] };
  }
}
