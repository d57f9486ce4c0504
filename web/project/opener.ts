import { computed, signal } from '@preact/signals';
import { SinewError } from '../engine/errors.ts';
import type { Sample } from '../engine/choices.ts';
import { counted } from '../engine/summary.ts';
import type { Clip, MotionOptions } from '../engine/types.ts';
import { filesToOpen, formatNamedBy, modelsAmong, withoutFolders } from '../formats/kinds.ts';
import type { Call } from '../worker/client.ts';
import type { Files, Purpose } from '../worker/models.ts';
import type { Opened, ReadMotion } from '../worker/tasks.ts';
import type { Casting } from './casting.ts';
import { type Project, newDocument, wantsOf } from './project.ts';
import type { Shelf, Shelved } from './shelf.ts';

const withoutExtension = (fileName: string) => fileName.replace(/(?<=.)\.[^.]*$/, '');

type FiledMotion = ReadMotion & { files: Files };
/** What came of reading some files. Models that were read for clips that are of no use must be read again as models. */
type Outcome = 'done' | 'asked' | 'only-models';

/** A drop of files that have both a model and clips, which only the user can tell the meaning of. */
export interface Question {
  /** Those files' names. */
  names: string[];
  openModels: () => Promise<void>;
  /** The character that the clips would go to. There is none once it has refused them. */
  clips?: { for: string; add: () => Promise<void> };
}

/** Many exporters give a model one clip that only holds its pose. */
function moves({ times, poses }: Clip): boolean {
  const numbersPerKey = poses.length / times.length;
  return poses.some((number, i) => Math.abs(number - poses[i % numbersPerKey]!) > 1e-4);
}

/** Brings models and motions into a project. Opening a model cancels whatever is under way. */
export class Opener {
  /** For the clips that are added next. */
  readonly motionOptions = signal<Partial<MotionOptions>>({});
  readonly question = signal<Question | undefined>(undefined);
  /** The document whose model came with a rig that the user has not yet been asked about. */
  readonly unasked = signal<string | undefined>(undefined);

  constructor(
    private readonly project: Project,
    private readonly shelf: Shelf,
    private readonly casting?: Pick<Casting, 'add'>,
  ) {
    computed(() => project.document.value?.id).subscribe(() => (this.question.value = undefined));
  }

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

  /** A model is opened, and clips are added to the open character. A file that has both raises a question. */
  dropFiles(files: File[]): Promise<void> {
    return this.openFiles(files, 'either');
  }

  /** A model and any number of motion files, with the files that they refer to. Several models are a cast. */
  async openFiles(files: File[], purpose: Purpose): Promise<void> {
    const { project } = this;
    const all = filesToOpen(files).map((file, _, { length }) => {
      return { file: withoutFolders(file), sideFiles: files, path: length > 1 ? file.name : undefined };
    });
    if (all.length === 0) {
      if (files.length > 0) project.jobs.problem.value = 'None of these files is a model or a motion.';
      return;
    }
    if (purpose === 'model') project.jobs.cancel();
    const subject = all.length === 1 ? all[0]!.file.name : counted(all.length, 'file');
    const outcome = await project.jobs.run({ subject, stage: 'reading' }, async (call) => {
      this.question.value = undefined;
      const { file } = all[0]!;
      const mayBePack = all.length === 1 && purpose !== 'clips' && formatNamedBy(file.name, ['zip']);
      if (mayBePack && (await call('holdsSeveral', file))) return this.openCast(files);
      return all.length > 1 ? this.openSeveral(call, all, purpose) : this.openOne(call, all[0]!, purpose);
    });
    if (outcome === 'only-models') await this.openFiles(files, 'model');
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

  private async openOne(call: Call, files: Files, purpose: Purpose): Promise<Outcome> {
    const read = await call('openFiles', files, purpose);
    if ('work' in read) {
      this.open(read, withoutExtension(files.file.name));
      return 'done';
    }
    return this.useOrAsk(call, purpose, undefined, [{ ...read, files }]);
  }

  private async openSeveral(call: Call, all: Files[], purpose: Purpose): Promise<Outcome> {
    const { model, motions, refusals, several } = await call('sortFiles', all, purpose);
    const files = all[0]!.sideFiles;
    if (several) {
      const wearer = this.project.document.value?.name;
      if (several === 'models' || wearer === undefined) return this.openCast(files);
      const clips = { for: wearer, add: () => this.openFiles(files, 'clips') };
      const openModels = () => this.openFiles(files, 'model');
      this.question.value = { names: all.map(({ file }) => file.name), openModels, clips };
      return 'asked';
    }
    const withFiles = motions.map(({ index, ...motion }) => ({ ...motion, files: all[index]! }));
    return this.useOrAsk(call, purpose, all[model ?? -1], withFiles, refusals);
  }

  private async openCast(files: File[]): Promise<Outcome> {
    await this.casting?.add(files);
    return 'done';
  }

  private async useOrAsk(
    call: Call,
    purpose: Purpose,
    model: Files | undefined,
    motions: FiledMotion[],
    unread?: string[],
  ): Promise<Outcome> {
    const { jobs, document } = this.project;
    const use = async (call: Call) => {
      if (model) await this.openOne(call, model, 'model');
      return this.addMotions(call, motions, unread);
    };
    const doubtful = purpose === 'either' ? motions.filter(({ hasMesh }) => hasMesh) : [];
    if (doubtful.length === 0) {
      await use(call);
      return 'done';
    }
    const wearer = model ? withoutExtension(model.file.name) : document.value?.name;
    if (wearer === undefined || !doubtful.some(({ source }) => source.clips.some(moves))) return 'only-models';

    const openModels = () => this.openFiles(doubtful[0]!.files.sideFiles, 'model');
    const names = doubtful.map(({ files }) => files.file.name);
    const add = async () => {
      this.question.value = undefined;
      const subject = motions.length === 1 ? names[0]! : counted(motions.length, 'file');
      if ((await jobs.run({ subject, stage: 'reading' }, use)) === false) this.question.value = { names, openModels };
    };
    this.question.value = { names, openModels, clips: { for: wearer, add } };
    return 'asked';
  }

  /**
   * As one step, going on past any that cannot be used. Gives whether any could. A file goes on the shelf even if it
   * does not suit this body.
   */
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
    return refusals.length < unread.length + motions.length;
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
    this.unasked.value =
      recipe.keep === 'nothing' && original.character.body.skeleton.parents.length > 0 ? document.id : undefined;
    this.project.open(document);
  }
}
