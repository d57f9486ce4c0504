// All that the page asks of the worker. None of it keeps a document, so the worker can be replaced at any moment.
import type { Core } from '../engine/core.ts';
import { type Edit, Editor } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import type { OnProgress, Source } from '../engine/pipeline.ts';
import { type Preview, type Wants, exhibitOf, playbackOf, previewOf } from '../engine/preview.ts';
import { type Keep, blankRecipe } from '../engine/recipe.ts';
import type { Sample } from '../engine/settings.ts';
import type { Character } from '../engine/types.ts';
import type { Original, Work } from '../engine/work.ts';
import { Workshop } from '../engine/workshop.ts';
import type { OutputFormat } from '../formats/kinds.ts';
import { type ExportOptions, exportModel } from '../formats/write.ts';
import type { Link } from '../share/link-schema.ts';
import type { Sharing } from '../share/write-link.ts';
import { type Files, download, isSaved, originalOf, readFiles, sculpted, sourceOf } from './models.ts';

export interface Opened {
  work: Work;
  preview: Preview;
}

/**
 * What to make of a file: its model, its clips, or its clips if it has any and is no saved document. A file with no mesh
 * has only clips.
 */
export type Purpose = 'model' | 'clips' | 'either';

export class Tasks {
  constructor(
    private readonly core: Core,
    private readonly onProgress: OnProgress,
  ) {}

  openSample(sample: Sample): Opened {
    const { original, keep } = sculpted(this.core, sample, this.onProgress);
    return this.begin(original, keep);
  }

  async openFiles(files: Files, purpose: Purpose): Promise<Opened | { source: Source; hasMesh: boolean }> {
    const model = await readFiles(this.core, files, purpose === 'clips');
    const { body, clips } = model.character;
    const hasMesh = body.mesh.triangles.length > 0;
    const forClips = purpose === 'clips' || (purpose === 'either' && !isSaved(model)) || !hasMesh;
    if (clips.length > 0 && forClips) return { source: sourceOf(this.core, model), hasMesh };
    if (purpose === 'clips') throw new SinewError('unsupported', 'The file has no clips.');
    return this.begin(originalOf(model), isSaved(model) ? 'rig' : 'nothing');
  }

  async openUrl(url: string): Promise<Opened> {
    const original = await this.fetched(url);
    return this.begin(original, original.placed ? 'rig' : 'nothing');
  }

  async replaceMesh(work: Work, files: Files, wants: Wants): Promise<Opened> {
    return this.edit(work, { kind: 'replace-mesh', model: await readFiles(this.core, files, false) }, wants);
  }

  edit(before: Work, edit: Edit, wants: Wants): Opened {
    const work = new Editor(this.core, this.onProgress).apply(before, edit);
    return { work, preview: previewOf(this.core, work, wants) };
  }

  draft(work: Work, edit: Edit): Work {
    return new Editor(this.core).apply(work, edit, true);
  }

  /** The work comes back too, so that both ends still have it for the next call. */
  preview(work: Work, wants: Wants): Opened {
    return { work, preview: previewOf(this.core, work, wants) };
  }

  write(character: Character, format: OutputFormat, options: ExportOptions) {
    return exportModel(this.core, character, format, options);
  }

  async writeLink(work: Work, sharing: Sharing, page: string) {
    return (await import('../share/write-link.ts')).writeLink(this.core, work, sharing, page);
  }

  async readLink(fragment: string): Promise<Link> {
    return (await import('../share/fragment.ts')).linkIn(fragment);
  }

  async openLink(link: Link, wants: Wants): Promise<Opened> {
    const { workIn } = await import('../share/open-link.ts');
    const workshop = new Workshop(this.core, this.onProgress);
    const { work, clip } = workIn(this.core, workshop, link, await this.originalIn(link));
    return this.preview(work, { ...wants, clip });
  }

  async writeReviewPage({ work, preview }: Opened, { name, note, outlook }: Sharing, viewer: Blob): Promise<Blob> {
    const { writeReviewPage } = await import('../share/review-page.ts');
    const exhibit = exhibitOf('review', name, work, { ...preview, playback: undefined });
    const playbacks = work.character.clips.map((clip) => playbackOf(this.core, work.character, clip));
    return writeReviewPage({ exhibit, playbacks, note, outlook }, viewer);
  }

  private begin(original: Original, keep: Keep): Opened {
    return this.preview(new Workshop(this.core, this.onProgress).make(original, blankRecipe(keep)), {});
  }

  private async fetched(url: string): Promise<Original> {
    const files = await download(this.core, url);
    return { ...originalOf(await readFiles(this.core, files, false)), origin: { url, bytes: files.file.size } };
  }

  private async originalIn({ model }: Link): Promise<Original> {
    if ('sample' in model) return sculpted(this.core, model.sample, this.onProgress).original;
    if ('copy' in model) return (await import('../share/open-link.ts')).originalOfCopy(this.core, model.copy);
    const original = await this.fetched(model.url);
    if (original.origin && 'bytes' in original.origin && original.origin.bytes === model.bytes) return original;
    const message = 'The model has changed since the link was made, so the edits in the link may not fit it.';
    return { ...original, warnings: [...original.warnings, { code: 'model-changed', count: 1, message }] };
  }
}
