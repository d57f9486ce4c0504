import { batch, computed, effect, signal } from '@preact/signals';
import type { Edit } from '../engine/edits.ts';
import { lostThrough } from '../engine/handiwork.ts';
import { type Counterpart, type Playback, type Wants, exhibitOf } from '../engine/preview.ts';
import type { Recipe } from '../engine/recipe.ts';
import type { Skeleton } from '../engine/types.ts';
import { type Viewpoint, PLAIN_VIEW, type View } from '../engine/view.ts';
import type { Work } from '../engine/work.ts';
import type { Call } from '../worker/client.ts';
import type { Opened } from '../worker/tasks.ts';
import { History } from './history.ts';
import { newId } from './ids.ts';
import { type Job, Jobs } from './jobs.ts';
import { Player } from './player.ts';
import { BLANK_SIDECAR, type Sidecar, carriedThrough } from './sidecar.ts';

export interface OpenDocument extends Opened {
  /** The same through all of its edits, and new each time that it is opened. */
  id: string;
  /** The same through saving and restoring too, so that a link can name the document that it came from. */
  identity: string;
  /** New at each change, and back again when that is undone. */
  revision: string;
  /** The file's name without its extension. */
  name: string;
  /** Whether it holds anything that the user could not get back by opening the model again. */
  edited: boolean;
  sidecar: Sidecar;
}

type Revised = Opened & { lost?: Loss['things'] };

/** Work that a step took away without being asked to. */
export interface Loss {
  /** Such as "3 paint strokes". */
  things: string[];
  /** The last that had them all. */
  document: OpenDocument;
}

/** The choices of a recipe that change nothing in the character, and so need no worker. */
export type Marks = Partial<Pick<Recipe, 'pose' | 'locked'>>;

/** A document that nothing has been done to, unless `more` says otherwise. */
export function newDocument(opened: Opened, name: string, more?: Partial<OpenDocument>): OpenDocument {
  const ids = { id: newId(), identity: newId(), revision: newId() };
  return { ...opened, ...ids, name, edited: false, sidecar: BLANK_SIDECAR, ...more };
}

export function wantsOf({ compare, voxels }: View, clip?: string): Wants {
  return { clip, rival: compare === 'skinning' ? undefined : compare, voxels: voxels !== undefined };
}

function marked(work: Work, marks: Marks): Work {
  return { ...work, recipe: { ...work.recipe, ...marks } };
}

/** The open character and its edits. The document changes only when a job has wholly succeeded. */
export class Project {
  readonly jobs = new Jobs();
  readonly history = new History<OpenDocument>();
  readonly document = signal<OpenDocument | undefined>(undefined);
  readonly sidecar = computed(() => this.document.value?.sidecar ?? BLANK_SIDECAR);
  readonly note = computed(() => this.sidecar.value.note);
  /** It is offered back until the character changes again. */
  readonly loss = signal<Loss | undefined>(undefined);
  /** What the gesture under way would come to. */
  private readonly glimpse = signal<Work | undefined>(undefined);
  readonly work = computed(() => this.glimpse.value ?? this.document.value?.work);
  /** Another version, which plays beside it. */
  readonly counterpart = signal<Counterpart | undefined>(undefined);
  /** It plays in the clip's place for as long as the skeleton is that one, and is no part of the document. */
  readonly interlude = signal<{ playback: Playback; skeleton: Skeleton } | undefined>(undefined);
  readonly player = new Player(
    computed(() => {
      const document = this.document.value;
      const exhibit = document && exhibitOf(document.id, document.name, this.work.value!, document.preview);
      const interlude = this.interlude.value;
      const plays = interlude && interlude.skeleton.positions === exhibit?.character.body.skeleton.positions;
      return (
        exhibit && {
          ...exhibit,
          version: this.counterpart.value,
          ...(plays && { playback: interlude.playback, clip: undefined }),
        }
      );
    }),
  );
  private nextDraft?: Edit;
  /** The amendment that the next may be one step with. */
  private lastAmendment?: { gesture?: string; revision: string };
  /** The revisions on either side of the last edit to the character. */
  private lastEdit?: { from: string; to: string };

  constructor() {
    const lacking = computed(() => {
      const [{ rival, voxels }, preview] = [wantsOf(this.player.view.value), this.document.value?.preview];
      const satisfied = (!rival || rival === preview?.rival?.method) && (!voxels || !!preview?.voxels);
      return satisfied ? undefined : this.player.view.value;
    });
    effect(() => void (lacking.value && this.refresh()));
  }

  /** Takes the place of whatever is open, as one step. Redo then leads to `undone`. */
  open(document: OpenDocument, viewpoint?: Viewpoint, undone?: OpenDocument): void {
    batch(() => {
      this.loss.value = undefined;
      this.step(document);
      if (undone) this.history.future.value = [undone];
      const { skeleton } = this.player.view.value;
      const fresh = { view: { ...PLAIN_VIEW, skeleton }, camera: {}, seconds: 0, speed: 1, playing: true };
      const { view, ...rest } = viewpoint ?? fresh;
      this.player.adopt({ ...rest, view: { ...view, blending: document.sidecar.blending } });
    });
  }

  /**
   * Changes the sidecar at once, as one step. Amendments in a row that name the same `gesture`, such as the keys of a
   * note, are one step together, until `endGesture`.
   */
  amend(change: Partial<Sidecar>, gesture?: string): void {
    const before = this.document.value;
    if (!before) return;
    const last = this.lastAmendment;
    const goesOn = gesture !== undefined && last?.gesture === gesture && last.revision === before.revision;
    const document = { ...before, sidecar: { ...before.sidecar, ...change }, revision: newId(), edited: true };
    this.lastAmendment = { gesture, revision: document.revision };
    if (goesOn) this.show(document);
    else this.step(document);
  }

  endGesture(): void {
    this.lastAmendment = undefined;
  }

  /** One step. A motion that is added is shown. */
  async edit(edit: Edit): Promise<void> {
    this.nextDraft = undefined;
    const showsFirst = edit.kind === 'add-motion' || edit.kind === 'refit';
    await this.revise({ stage: 'editing' }, async (call, { work }, wants) => {
      const opened = await call('edit', work, edit, showsFirst ? { ...wants, clip: undefined } : wants);
      return { ...opened, lost: lostThrough(edit, work, opened.work) };
    });
    if (edit.kind === 'add-motion' || edit.kind === 'edit-clip') this.player.look({ rest: false });
    if (edit.kind === 'refit') this.player.camera.value = {};
  }

  /** One step, made by the worker from the document as it is when its turn comes. */
  async revise(
    job: Omit<Job, 'subject'> & Partial<Job>,
    make: (call: Call, document: OpenDocument, wants: Wants) => Promise<Revised>,
  ): Promise<void> {
    await this.withDocument(job, async (call, document) => {
      this.commit(await make(call, document, wantsOf(this.player.view.value, document.preview.clip)));
    });
    this.glimpse.value = undefined;
  }

  /** Shows what an edit would do. If they come faster than they are made, only the latest is. */
  draft(edit: Edit): void {
    const queued = this.nextDraft !== undefined;
    this.nextDraft = edit;
    if (queued) return;
    void this.withDocument({ stage: 'editing', incidental: true, quiet: true }, async (call, { work }) => {
      const latest = this.nextDraft;
      this.nextDraft = undefined;
      if (latest) this.glimpse.value = await call('draft', work, latest);
    });
  }

  async abandonDraft(): Promise<void> {
    this.nextDraft = undefined;
    await this.withDocument({ stage: 'editing', incidental: true }, () => undefined);
    this.glimpse.value = undefined;
  }

  draftMarks(marks: Marks): void {
    this.glimpse.value = this.document.value && marked(this.document.value.work, marks);
  }

  mark(marks: Marks): Promise<void> {
    return this.revise({ stage: 'editing' }, (_, { work, preview }) =>
      Promise.resolve({ work: marked(work, marks), preview }),
    );
  }

  async showClip(clip: string): Promise<void> {
    this.player.look({ rest: false });
    await this.refresh(clip);
  }

  async travel(way: 'undo' | 'redo'): Promise<void> {
    await this.jobs.run({ subject: 'Undo', stage: 'editing' }, () => {
      this.endGesture();
      batch(() => {
        const step = this.document.value && this.history.travel(way, this.document.value);
        if (!step) return;
        this.loss.value = undefined;
        this.show(step);
      });
    });
  }

  /** Goes back to before the loss, as one step. */
  async recover(): Promise<void> {
    await this.jobs.run({ subject: 'Undo', stage: 'editing' }, () => {
      const { document } = this.loss.value ?? {};
      this.loss.value = undefined;
      if (document) this.step(document);
    });
  }

  /** Nothing is done if another model has been opened by the time that its turn comes. */
  withDocument<Value>(
    job: Omit<Job, 'subject'> & Partial<Job>,
    task: (call: Call, document: OpenDocument) => Value | Promise<Value>,
  ): Promise<Value | undefined> {
    const { id, name = '' } = this.document.peek() ?? {};
    return this.jobs.run({ subject: name, ...job }, (call) => {
      const document = this.document.value;
      return document && document.id === id ? task(call, document) : undefined;
    });
  }

  private async refresh(clip?: string): Promise<void> {
    await this.withDocument({ stage: 'editing', incidental: true }, async (call, document) => {
      const wants = wantsOf(this.player.view.value, clip ?? document.preview.clip);
      const opened = await call('preview', document.work, wants);
      this.show({ ...this.document.value!, ...opened });
    });
  }

  /** One step, for a job that is running. The sidecar may have been amended since that began. */
  commit({ lost = [], ...opened }: Revised): void {
    const before = this.document.value!;
    const sidecar = carriedThrough(before.sidecar, before.work, opened.work);
    const document = { ...before, ...opened, sidecar, revision: newId(), edited: true };
    // To take back the last edit and make another is to try again, and loses nothing that is wanted.
    const isRetry = this.lastEdit?.from === before.revision && this.lastEdit.to === this.undone()?.revision;
    this.lastEdit = { from: before.revision, to: document.revision };
    batch(() => {
      this.loss.value = lost.length > 0 ? { things: lost, document: before } : undefined;
      if (isRetry) this.history.future.value = [];
      this.step(document);
    });
  }

  /** The furthest that redo would take a document, if that has any work in it. */
  undone(id = this.document.value?.id): OpenDocument | undefined {
    return this.history.future.value.find((step) => step.id === id && step.edited);
  }

  private step(document: OpenDocument): void {
    const [before, undone] = [this.document.value, this.undone()];
    batch(() => {
      if (undone)
        this.loss.value = { things: [...(this.loss.value?.things ?? []), 'what you had undone'], document: undone };
      if (before) this.history.record(before, document);
      this.show(document);
    });
  }

  /** New weights leave the clock where it is, so that they are seen on the same pose. */
  private show(document: OpenDocument): void {
    const before = this.document.value;
    batch(() => {
      this.document.value = document;
      this.glimpse.value = undefined;
      const { blending } = document.sidecar;
      if (blending !== this.player.view.value.blending) this.player.look({ blending });
      if (before?.id !== document.id) this.player.camera.value = {};
      const sameClip = before?.id === document.id && before.preview.clip === document.preview.clip;
      if (!sameClip || this.player.seconds.peek() > this.player.duration.peek()) this.player.seek(0);
    });
  }
}
