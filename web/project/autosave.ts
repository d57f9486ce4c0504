import { effect, signal } from '@preact/signals';
import { type OpenDocument, type Project, newDocument, newId, wantsOf } from './project.ts';
import { type About, type Saved, Storage } from './storage.ts';
import { tabState, updateTab } from './tab.ts';

export type SaveState = 'idle' | 'saving' | 'saved' | 'full' | 'refused';

/** Keeps the open document in the browser as it changes, and brings earlier ones back. */
export class Autosave {
  readonly state = signal<SaveState>('idle');
  /** All that is saved, the latest first. */
  readonly saves = signal<About[]>([]);

  private readonly storage = new Storage();
  /** By the document's id. */
  private readonly lastSaves = new Map<string, About>();
  private changes = 0;

  constructor(private readonly project: Project) {
    addEventListener('beforeunload', (event) => {
      if (project.document.value?.edited && !['idle', 'saved'].includes(this.state.value)) event.preventDefault();
    });
  }

  /** Opens what this tab had open, or else the latest work, if there is any. */
  async resume(): Promise<void> {
    await this.relist();
    const about = this.saves.value.find(({ slot }) => slot === tabState().slot) ?? this.saves.value[0];
    if (about) await this.restore(about);
  }

  /** The saved work on a document: this tab's if there are several, or else the latest. */
  async find(identity: string): Promise<About | undefined> {
    await this.relist();
    const found = this.saves.value.filter((about) => about.identity === identity);
    return found.find(({ slot }) => slot === tabState().slot) ?? found[0];
  }

  /** Gives the document, if it opened. */
  restore(about: About): Promise<OpenDocument | undefined> {
    return this.project.jobs.run({ subject: about.name, stage: 'reading' }, async (call) => {
      const { work, viewpoint, sidecar } = await this.storage.load(about);
      const opened = await call('restore', work, about.version, wantsOf(viewpoint.view, viewpoint.clip));
      const document = newDocument(opened, about.name, { identity: about.identity, edited: about.edited, sidecar });
      this.lastSaves.set(document.id, about);
      this.project.open(document, viewpoint);
      return document;
    });
  }

  /** For looking at, and not to carry on with. */
  load(about: About): Promise<Saved> {
    return this.storage.load(about);
  }

  /** As work of its own, which later changes to the document leave alone. Rejects if the browser refuses. */
  async keepCopy({ work, sidecar }: OpenDocument, name: string): Promise<void> {
    const viewpoint = this.project.player.viewpoint();
    await this.storage.save(undefined, { identity: newId(), name, edited: true }, { work, viewpoint, sidecar });
    await this.relist();
  }

  async forget(about: About): Promise<void> {
    await this.storage.remove(about);
    if (this.state.value === 'full') this.changed();
    await this.relist();
  }

  holds({ slot }: About, document: OpenDocument | undefined): boolean {
    return this.lastSaves.get(document?.id ?? '')?.slot === slot;
  }

  /** Saves every change from now on. The sample that greets a visitor is no work until it is edited. */
  watch(): void {
    const greeting = this.project.document.peek()?.id;
    let begun = false;
    effect(() => {
      const document = this.project.document.value;
      begun ||= !!document && (document.id !== greeting || document.edited);
      if (begun) queueMicrotask(() => this.changed());
    });
    void this.relist();
  }

  private changed(): void {
    if (this.changes++ === 0) void this.saveUntilCaughtUp();
  }

  private async saveUntilCaughtUp(): Promise<void> {
    const { project } = this;
    if (!['full', 'refused'].includes(this.state.value)) this.state.value = 'saving';
    try {
      for (let seen = 0; seen !== this.changes;) {
        seen = this.changes;
        const { id, identity, name, edited, work, sidecar } = project.document.value!;
        const saved = { work, viewpoint: project.player.viewpoint(), sidecar };
        const about = await this.storage.save(this.lastSaves.get(id), { identity, name, edited }, saved);
        this.lastSaves.set(id, about);
        updateTab({ slot: about.slot });
      }
      this.state.value = 'saved';
    } catch (error) {
      this.state.value = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'refused';
    }
    this.changes = 0;
    await this.relist();
  }

  private async relist(): Promise<void> {
    try {
      this.saves.value = await this.storage.list();
    } catch {
      this.state.value = 'refused';
    }
  }
}
