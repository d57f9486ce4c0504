import { computed, signal } from '@preact/signals';
import { filingOf } from '../engine/edits.ts';
import { type KeptPins, NO_PINS, merged, pinsOn, withTick, withoutTicked } from '../share/kept-pins.ts';
import type { Link } from '../share/link-schema.ts';
import type { Pin } from '../share/note.ts';
import type { Autosave } from './autosave.ts';
import { Claims } from './claims.ts';
import { newId } from './ids.ts';
import type { Project } from './project.ts';

type Reply = NonNullable<Link['source']> & { pins: Pin[] };

/** What a reply brought to a document. */
export interface Arrival {
  identity: string;
  /** The ids of the notes that it did not have. */
  added: string[];
  leftOut: number;
}

type Message = { ticket: string } & ({ reply: Reply } | { arrival: Arrival });

/** How long a tab that has the document open is waited for. */
const PATIENCE_MS = 5000;

/** The notes that reviewers have sent back to the open document. */
export class Notes {
  private readonly kept = computed(() => this.project.sidecar.value.pinned);
  private readonly work = computed(() => this.project.document.value?.work);
  readonly pins = computed(() => (this.work.value ? pinsOn(this.kept.value, filingOf(this.work.value)) : []));
  /** The last reply that this tab's document took, until it is dismissed. */
  readonly arrival = signal<Arrival | undefined>(undefined);
  /** That of the reply which this tab was opened with, if another tab took it. */
  readonly elsewhere = signal<Arrival | undefined>(undefined);

  private readonly tabs = new BroadcastChannel('sinew-replies');

  constructor(
    private readonly project: Project,
    private readonly autosave: Autosave,
  ) {
    this.tabs.addEventListener('message', ({ data }: MessageEvent<Message>) => {
      if ('reply' in data && data.reply.identity === project.document.value?.identity)
        this.tabs.postMessage({ ticket: data.ticket, arrival: this.take(data.reply) } satisfies Message);
    });
  }

  /** Pins on the model as it now stands, as a document would keep them. */
  keeping(pins: Pin[]): KeptPins {
    return merged(NO_PINS, pins, filingOf(this.work.value!)).kept;
  }

  tick(id: string, done: boolean): void {
    this.project.amend({ pinned: withTick(this.kept.value, id, done) });
  }

  removeTicked(): void {
    this.project.amend({ pinned: withoutTicked(this.kept.value) });
  }

  /**
   * Takes a reply to its document, and gives whether that is now open here. One that is open in another tab takes it
   * there, where its history and any changes that are not yet saved are.
   */
  async deliver(reply: Reply): Promise<boolean> {
    const answered = this.offer(reply);
    const about = await this.autosave.find(reply.identity);
    if (!about) return false;
    const slots = this.autosave.saves.value.flatMap(({ identity, slot }) => (identity === reply.identity ? slot : []));
    if ((await new Claims().ofOtherTabs()).some(({ slot }) => slots.includes(slot)))
      await Promise.race([answered, new Promise((waited) => setTimeout(waited, PATIENCE_MS))]);
    return !this.elsewhere.value && this.openFor(reply);
  }

  /** Opens the saved document that a reply is for, with its notes. */
  async openFor(reply: Reply): Promise<boolean> {
    const about = await this.autosave.find(reply.identity);
    const document = about && (await this.autosave.restore(about));
    if (!document) return false;
    // The copy that was under review is no step of this document's.
    this.project.history.past.value = [];
    this.take(reply);
    return true;
  }

  private offer(reply: Reply): Promise<void> {
    const ticket = newId();
    this.tabs.postMessage({ ticket, reply } satisfies Message);
    return new Promise((answered) => {
      this.tabs.addEventListener('message', ({ data }: MessageEvent<Message>) => {
        if (!('arrival' in data) || data.ticket !== ticket) return;
        this.elsewhere.value = data.arrival;
        answered();
      });
    });
  }

  private take({ identity, filing, pins }: Reply): Arrival {
    const { kept, added, leftOut } = merged(this.kept.value, pins, filing);
    if (added.length > 0) this.project.amend({ pinned: kept });
    return (this.arrival.value = { identity, added, leftOut });
  }
}
