import { effect, signal, untracked } from '@preact/signals';
import type { Viewpoint } from '../engine/view.ts';
import { type Claim, Claims } from './claims.ts';
import { newId } from './ids.ts';
import { type OpenDocument, type Project, newDocument, wantsOf } from './project.ts';
import { type About, type Saved, type State, Storage, contentsOf } from './storage.ts';
import { tabId, tabState, updateTab } from './tab.ts';

export type SaveState = 'idle' | 'saving' | 'saved' | 'full' | 'refused';

/** A document as it is to be saved. */
export interface Snapshot {
  document: OpenDocument;
  /** The furthest that redo would take it. */
  undone?: OpenDocument;
  viewpoint: Viewpoint;
}

/** How long a model that was never edited waits for the tab that opened it to come back. */
const UNEDITED_LIFETIME_MS = 7 * 24 * 3600 * 1000;

const holdsWork = ({ document, undone }: Snapshot) => document.edited || !!undone;
const stateOf = ({ work, sidecar, revision }: OpenDocument): State => ({ work, sidecar, revision });

/** Keeps each document in the browser as it changes, and brings earlier ones back. */
export class Autosave {
  readonly state = signal<SaveState>('idle');
  /** All that is saved, the latest first. */
  readonly saves = signal<About[]>([]);
  /** Work that could not be saved before another model took its place. Only this page has it. */
  readonly stranded = signal<Snapshot[]>([]);

  private readonly storage = new Storage();
  private readonly claims = new Claims();
  /** By the document's id, as is the next. */
  private readonly lastSaves = new Map<string, About>();
  private readonly unsaved = new Map<string, Snapshot>();
  private writing?: Promise<void>;

  constructor(private readonly project: Project) {
    addEventListener('beforeunload', (event) => {
      if ([...this.unsaved.values()].some(holdsWork)) event.preventDefault();
    });
  }

  /** Opens what this tab had open, or else the latest work, if there is any. */
  async resume(): Promise<void> {
    await this.relist();
    const about = this.saves.value.find(({ slot }) => slot === tabState().slot) ?? this.saves.value[0];
    // The user may have been quicker than the storage.
    const { document, jobs } = this.project;
    if (about && !document.value && jobs.waiting.value === 0) await this.restore(about);
  }

  /** The saved work on a document: this tab's if there are several, or else the latest. */
  async find(identity: string): Promise<About | undefined> {
    await this.writing;
    await this.relist();
    const found = this.saves.value.filter((about) => about.identity === identity);
    return found.find(({ slot }) => slot === tabState().slot) ?? found[0];
  }

  /** Gives the document, if it opened. */
  restore(listed: About): Promise<OpenDocument | undefined> {
    const { name } = listed;
    return this.project.jobs.run({ subject: name, stage: 'reading' }, async (call) => {
      const { about, saved } = await this.load(listed);
      const { viewpoint } = saved;
      const revived = ({ work }: State) =>
        call('restore', work, about.version, wantsOf(viewpoint.view, viewpoint.clip));
      const { sidecar, revision } = saved;
      const facts = { identity: about.identity, edited: about.edited, sidecar, revision };
      const document = newDocument(await revived(saved), name, facts);
      const undone = saved.undone && { ...document, ...saved.undone, ...(await revived(saved.undone)) };
      this.lastSaves.set(document.id, about);
      this.project.open(document, viewpoint, undone);
      return document;
    });
  }

  /** As it is now, which may be later than it was listed. */
  async load({ slot }: About): Promise<{ about: About; saved: Saved }> {
    await this.writing;
    return this.storage.load(slot);
  }

  /** As work of its own, which later changes to the document leave alone. Rejects if the browser refuses. */
  async keepCopy(document: OpenDocument, name: string): Promise<void> {
    const saved = { ...stateOf(document), viewpoint: this.project.player.viewpoint() };
    await this.storage.save({ identity: newId(), name, edited: true }, saved, { shared: false, makesWay: () => false });
    // The next visit opens the latest work, which must not be the copy.
    const open = this.project.document.value!;
    this.unsaved.set(open.id, { document: open, undone: this.project.undone(), viewpoint: saved.viewpoint });
    this.saveSoon();
    await this.writing;
  }

  async forget(about: About): Promise<void> {
    if ((await this.claims.ofOtherTabs()).some(({ slot }) => slot === about.slot)) {
      this.project.jobs.problem.value = `${about.name} is open in another tab; close that tab to delete it.`;
      return;
    }
    await this.storage.remove(about);
    this.saveSoon();
    await this.writing;
  }

  holds({ slot }: About, document: OpenDocument | undefined): boolean {
    return this.lastSaves.get(document?.id ?? '')?.slot === slot;
  }

  /** Saves every change from now on. The sample that greets a visitor is no work until it is edited. */
  watch(): void {
    const { project } = this;
    const first = project.document.peek()?.id;
    const greeting = this.lastSaves.has(first ?? '') ? undefined : first;
    let last: Snapshot | undefined;
    effect(() => {
      const document = project.document.value;
      if (!document || (!last && document.id === greeting && !document.edited)) return;
      if (last && last.document.id !== document.id) this.leave(last, project.undone(last.document.id));
      last = { document, undone: project.undone(), viewpoint: project.player.viewpoint() };
      this.unsaved.set(document.id, last);
      untracked(() => this.saveSoon());
    });
    // Another tab may have changed the list, or made room.
    addEventListener('focus', () => this.saveSoon());
    void this.relist();
  }

  /** A model that is left by undoing is kept as it was before that, since the history does not last. */
  private leave(snapshot: Snapshot, furthest: OpenDocument | undefined): void {
    const { document, viewpoint } = snapshot;
    if (furthest) this.unsaved.set(document.id, { document: furthest, viewpoint });
    else if (!holdsWork(snapshot)) this.unsaved.delete(document.id);
  }

  private saveSoon(): void {
    if (this.unsaved.size > 0 && !['full', 'refused'].includes(this.state.value)) this.state.value = 'saving';
    this.writing ??= this.saveUntilCaughtUp();
  }

  /** What fails is tried again at the next change. */
  private async saveUntilCaughtUp(): Promise<void> {
    const failures = new Map<Snapshot, unknown>();
    const next = () => [...this.unsaved.values()].find((snapshot) => !failures.has(snapshot));
    do {
      for (let snapshot = next(); snapshot; snapshot = next())
        await this.save(snapshot).catch((error: unknown) => failures.set(snapshot, error));
      await this.relist();
    } while (next());
    this.writing = undefined;

    const left = [...this.unsaved.values()];
    const isFull = (error: unknown) => error instanceof DOMException && error.name === 'QuotaExceededError';
    this.stranded.value = left.filter(({ document }) => document.id !== this.project.document.value?.id);
    if (left.length > 0) this.state.value = isFull(failures.get(left[0]!)) ? 'full' : 'refused';
    else if (this.lastSaves.size > 0) this.state.value = 'saved';
  }

  private async save(snapshot: Snapshot): Promise<void> {
    const { document, undone, viewpoint } = snapshot;
    const { id, identity, name } = document;
    const last = this.lastSaves.get(id);
    const others = await this.claims.ofOtherTabs();
    const shared = others.some(({ slot, writes }) => writes && slot === last?.slot);
    const saved = { ...stateOf(document), undone: undone && stateOf(undone), viewpoint };
    const facts = { identity, name, edited: holdsWork(snapshot), tab: tabId() };
    const { about, written } = await this.storage
      .save(facts, saved, { last, shared, makesWay: (other) => this.makesWay(other, others) })
      .catch((error: unknown) => {
        // Work that is only being looked at is safe, though there is no room to save the new view of it.
        const there = this.saves.value.find(({ slot }) => slot === last?.slot);
        if (there?.contents === contentsOf(saved)) return { about: there, written: false };
        throw error;
      });
    this.lastSaves.set(id, about);
    if (id === this.project.document.value?.id) {
      updateTab({ slot: about.slot });
      await this.claims.hold({ slot: about.slot, writes: written });
    }
    if (this.unsaved.get(id) === snapshot) this.unsaved.delete(id);
  }

  /** Only a model that was never edited does, and not for another tab's sake while its own may still want it. */
  private makesWay(about: About, claims: Claim[]): boolean {
    const isOpen = this.holds(about, this.project.document.value) || claims.some(({ slot }) => slot === about.slot);
    return !about.edited && !isOpen && (about.tab === tabId() || Date.now() - about.savedAt > UNEDITED_LIFETIME_MS);
  }

  private async relist(): Promise<void> {
    try {
      this.saves.value = await this.storage.list();
    } catch {
      this.state.value = 'refused';
    }
  }
}
