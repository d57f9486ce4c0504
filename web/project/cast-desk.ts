import { computed, effect, signal, untracked } from '@preact/signals';
import type { WorkerClient } from '../worker/client.ts';
import type { Autosave } from './autosave.ts';
import { type ZipChoices, type Zipped, zipOf } from './cast-zip.ts';
import { Cast, type Member, causeOf } from './cast.ts';
import { save } from './exporter.ts';
import { type OpenDocument, type Project, newDocument } from './project.ts';

/** A cast beside the editor: its characters go there to be mended and come back, and it leaves as a ZIP. */
export class CastDesk {
  readonly cast: Cast;
  readonly choices = signal<ZipChoices>({ format: 'glb', game: false });
  /** How the last download went. */
  readonly zipped = signal<Omit<Zipped, 'zip'> | undefined>(undefined);
  /** The folder that all of its files are in, if there is one. */
  readonly title = computed(() => {
    const folders = new Set(this.cast.members.value.map(({ path }) => /^([^/]+?)(\.zip)?\//i.exec(path)?.[1]));
    return (folders.size === 1 ? [...folders][0] : undefined) ?? 'Cast';
  });
  /** Whether closing it would lose anything. */
  readonly unsaved = computed(() => {
    const { changed, waiting, members } = this.cast;
    return waiting.value > 0 || (changed.value && members.value.some(({ rigged }) => rigged));
  });

  /** By a member's identity, the revision of its document that the cast has. */
  private readonly revisions = new Map<string, string>();
  /** The member that is in the editor, if it differs from what the cast has. */
  private mending?: OpenDocument;
  private readonly life = new AbortController();

  constructor(
    private readonly project: Project,
    private readonly autosave: Pick<Autosave, 'find' | 'restore'>,
    worker: Pick<WorkerClient, 'caller' | 'close'>,
  ) {
    this.cast = new Cast(worker);
    const stop = effect(() => this.follow(project.document.value));
    this.life.signal.addEventListener('abort', stop);
  }

  /** Whether the editor now has it. Whatever was open there is saved, and an undo away, as when any model is opened. */
  async mend({ identity, name }: Member): Promise<boolean> {
    const { project, autosave } = this;
    if (project.document.value?.identity === identity) return true;
    // One that is saved as the cast has it opens from there, or each visit would leave another entry in the saved work.
    const saved = await autosave.find(identity);
    const isSaved = saved && saved.contents.split(' ')[0] === this.revisions.get(identity);
    const opened = await (isSaved ? autosave.restore(saved) : this.openKept(identity, name));
    if (!opened) this.cast.problem.value = project.jobs.problem.value;
    return !!opened;
  }

  /** Gives the cast what has been done in the editor. It waits for this, since a picture at each edit would slow those. */
  takeBack(): void {
    if (!this.mending) return;
    const { identity, revision, work, sidecar, edited } = this.mending;
    this.mending = undefined;
    this.revisions.set(identity, revision);
    this.cast.replace(identity, { work, sidecar }, edited);
  }

  /** Gives the ZIP and its name, unless that was cancelled or no character could be written. */
  async pack(): Promise<{ zip: Blob; fileName: string } | undefined> {
    const [{ cast }, choices, title] = [this, this.choices.value, this.title.value];
    this.zipped.value = cast.problem.value = undefined;
    this.takeBack();
    try {
      await cast.replaced;
      const packed = cast.members.value;
      const { zip, ...zipped } = (await zipOf(cast, title, choices)) ?? {};
      if ('written' in zipped) this.zipped.value = zipped;
      if (zip && this.zipped.value?.failures.size === 0 && cast.members.value === packed) cast.changed.value = false;
      return zip && { zip, fileName: `${title}-${choices.format}.zip` };
    } catch (error) {
      cast.problem.value = `The ZIP could not be made. ${causeOf(error)}`;
      return undefined;
    }
  }

  async download(): Promise<void> {
    const packed = await this.pack();
    if (packed) save(packed.zip, packed.fileName);
  }

  discard(): Promise<void> {
    this.life.abort();
    return this.cast.discard();
  }

  private openKept(identity: string, name: string): Promise<OpenDocument | undefined> {
    return this.project.jobs.run({ subject: name, stage: 'reading' }, async (call) => {
      await this.cast.replaced;
      const { rigged, mended = false } = this.cast.members.value.find((member) => member.identity === identity)!;
      const { work, sidecar } = await rigged!.take();
      const document = newDocument(await call('preview', work, {}), name, { identity, sidecar, edited: mended });
      this.revisions.set(identity, document.revision);
      this.project.open(document);
      return document;
    });
  }

  private follow(document: OpenDocument | undefined): void {
    if (this.mending?.identity !== document?.identity) untracked(() => this.takeBack());
    const known = document && this.revisions.get(document.identity);
    this.mending = known && known !== document.revision ? document : undefined;
    if (this.mending) this.cast.changed.value = true;
  }
}
