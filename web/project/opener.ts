import { signal } from '@preact/signals';
import { SinewError } from '../engine/errors.ts';
import type { Sample } from '../engine/choices.ts';
import type { MotionOptions } from '../engine/types.ts';
import { modelsAmong } from '../formats/kinds.ts';
import type { Files } from '../worker/models.ts';
import type { Opened, Purpose } from '../worker/tasks.ts';
import { type Project, newId, wantsOf } from './project.ts';

const withoutExtension = (fileName: string) => fileName.replace(/(?<=.)\.[^.]*$/, '');

/** Brings models and motions into a project. Opening a model cancels whatever is under way. */
export class Opener {
  /** For the clips that are added next. */
  readonly motionOptions = signal<Partial<MotionOptions>>({});
  /** Files whose clips were taken, or refused, though they have a model too. */
  readonly unopened = signal<File[] | undefined>(undefined);
  /** The document whose model came with a rig that the user has not yet been asked about. */
  readonly unasked = signal<string | undefined>(undefined);
  /** Whether the user has yet to open anything in this visit. */
  private untouched = true;

  constructor(private readonly project: Project) {}

  async greet(): Promise<void> {
    await this.project.jobs.run({ subject: 'Sample person', stage: 'sculpting', incidental: true }, async (call) => {
      this.project.open({ ...(await call('openSample', 'person')), id: newId(), name: 'person', edited: false });
    });
  }

  async openSample(sample: Sample): Promise<void> {
    this.project.jobs.cancel();
    await this.project.jobs.run({ subject: `Sample ${sample}`, stage: 'sculpting' }, async (call) => {
      this.open(await call('openSample', sample), sample);
    });
  }

  async openUrl(url: URL): Promise<void> {
    const name = new URLSearchParams(`name=${url.pathname.split('/').at(-1)!}`).get('name') || url.host;
    this.project.jobs.cancel();
    await this.project.jobs.run({ subject: name, stage: 'reading' }, async (call) => {
      if (!/^https?:$/.test(url.protocol)) throw new SinewError('unsupported', 'Only http and https addresses open.');
      this.open(await call('openUrl', url.href), withoutExtension(name));
    });
  }

  /** A first model is meant to be rigged, whatever clips it has. After that, a file with clips is meant for it. */
  dropFiles(files: File[]): Promise<void> {
    return this.openFiles(files, this.untouched ? 'model' : 'either');
  }

  /** One model or library of motion, with any files that it refers to. */
  async openFiles(files: File[], purpose: Purpose): Promise<void> {
    const { project } = this;
    const given = this.oneModelIn(files);
    if (!given) return;
    if (purpose === 'model') project.jobs.cancel();
    await project.jobs.run({ subject: given.file.name, stage: 'reading' }, async (call) => {
      this.unopened.value = undefined;
      const read = await call('openFiles', given, purpose);
      if (!('source' in read)) {
        this.open(read, withoutExtension(given.file.name));
        return;
      }

      if (read.hasMesh && purpose === 'either') this.unopened.value = files;
      const document = project.document.value;
      if (!document) throw new SinewError('unsupported', 'It has only motion; open a model for it to move first.');
      const edit = { kind: 'add-motion', motion: read.source, options: this.motionOptions.value } as const;
      const edited = await call('edit', document.work, edit, wantsOf(project.player.view.value));
      project.commit({ ...document, ...edited, edited: true });
      project.player.look({ rest: false });
    });
  }

  async replaceMesh(files: File[]): Promise<void> {
    const given = this.oneModelIn(files);
    if (!given) return;
    await this.project.revise({ subject: given.file.name, stage: 'reading' }, (call, { work }, wants) =>
      call('replaceMesh', work, given, wants),
    );
  }

  private oneModelIn(files: File[]): Files | undefined {
    const models = modelsAmong(files);
    if (models.length === 1) return { file: models[0]!, sideFiles: files };
    if (files.length > 0)
      this.project.jobs.problem.value = `Sinew opens one model at a time, and ${models.length} of these files are models.`;
    return undefined;
  }

  private open(opened: Opened, name: string): void {
    const { original, recipe } = opened.work;
    const id = newId();
    this.untouched = false;
    this.unopened.value = undefined;
    this.unasked.value =
      recipe.keep === 'nothing' && original.character.body.skeleton.parents.length > 0 ? id : undefined;
    this.project.open({ ...opened, id, name, edited: false });
  }
}
