import { signal } from '@preact/signals';
import { SinewError } from '../engine/errors.ts';
import type { Sample } from '../engine/choices.ts';
import { counted } from '../engine/summary.ts';
import type { MotionOptions } from '../engine/types.ts';
import { modelsAmong } from '../formats/kinds.ts';
import type { Call } from '../worker/client.ts';
import type { Files, Purpose } from '../worker/models.ts';
import type { Opened, ReadMotion } from '../worker/tasks.ts';
import { type Project, newDocument, wantsOf } from './project.ts';
import type { Shelf, Shelved } from './shelf.ts';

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

  constructor(
    private readonly project: Project,
    private readonly shelf: Shelf,
  ) {}

  async greet(): Promise<void> {
    await this.project.jobs.run({ subject: 'Sample person', stage: 'sculpting', incidental: true }, async (call) => {
      this.project.open(newDocument(await call('openSample', 'person'), 'person'));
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

  /** At most one model and any number of motion files, with the files that they refer to. */
  async openFiles(files: File[], purpose: Purpose): Promise<void> {
    const { project } = this;
    const all = modelsAmong(files).map((file) => ({ file, sideFiles: files }));
    if (all.length === 0) {
      if (files.length > 0) project.jobs.problem.value = 'None of these files is a model or a motion.';
      return;
    }
    if (purpose === 'model') project.jobs.cancel();
    const subject = all.length === 1 ? all[0]!.file.name : counted(all.length, 'file');
    await project.jobs.run({ subject, stage: 'reading' }, async (call) => {
      this.unopened.value = undefined;
      await (all.length > 1 ? this.openSeveral(call, all, purpose) : this.openOne(call, all[0]!, purpose));
    });
  }

  async addShelved(item: Shelved): Promise<void> {
    await this.project.jobs.run({ subject: item.name, stage: 'reading' }, async (call) => {
      const read = await call('openFiles', await this.shelf.take(item), 'clips');
      if ('source' in read) await this.addMotions(call, [read]);
    });
  }

  async replaceMesh(files: File[]): Promise<void> {
    const given = this.oneModelIn(files);
    if (!given) return;
    await this.project.revise({ subject: given.file.name, stage: 'reading' }, (call, { work }, wants) =>
      call('replaceMesh', work, given, wants),
    );
  }

  async transfer(files: File[], replacing: boolean): Promise<void> {
    const given = this.oneModelIn(files);
    if (!given) return;
    await this.project.revise({ subject: given.file.name, stage: 'binding' }, (call, { work }, wants) =>
      call('transfer', work, given, replacing, { ...wants, clip: undefined }),
    );
  }

  private async openOne(call: Call, files: Files, purpose: Purpose): Promise<void> {
    const read = await call('openFiles', files, purpose);
    if ('work' in read) {
      this.open(read, withoutExtension(files.file.name));
      return;
    }
    if (read.hasMesh && purpose === 'either') this.unopened.value = files.sideFiles;
    await this.addMotions(call, [{ ...read, files }]);
  }

  private async openSeveral(call: Call, all: Files[], purpose: Purpose): Promise<void> {
    const { model, motions, refusals } = await call('sortFiles', all, purpose);
    if (model !== undefined) await this.openOne(call, all[model]!, 'model');
    const withFiles = motions.map(({ index, ...motion }) => ({ ...motion, files: all[index]! }));
    await this.addMotions(call, withFiles, refusals);
  }

  /** As one step, going on past any that cannot be used. A file goes on the shelf even if it does not suit this body. */
  private async addMotions(call: Call, motions: (ReadMotion & { files?: Files })[], unread: string[] = []) {
    const { project } = this;
    for (const { files, source, flipbook } of motions)
      if (files) await this.shelf.put(files, { clips: source.clips.map(({ name }) => name), flipbook });
    const document = project.document.value;
    if (!document && motions.length > 0)
      throw new SinewError('unsupported', 'It has only motion; open a model for it to move first.');
    let refusals = unread;
    if (document) {
      const sources = motions.map(({ source }) => source);
      const wants = wantsOf(project.player.view.value);
      const added = await call('addMotions', document.work, sources, this.motionOptions.value, wants);
      refusals = [...unread, ...added.refusals];
      if (added.opened) project.commit(added.opened);
      if (added.opened) project.player.look({ rest: false });
    }
    if (refusals.length > 0) project.jobs.problem.value = refusals.join('\n');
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
    const document = newDocument(opened, name);
    this.untouched = false;
    this.unopened.value = undefined;
    this.unasked.value =
      recipe.keep === 'nothing' && original.character.body.skeleton.parents.length > 0 ? document.id : undefined;
    this.project.open(document);
  }
}
