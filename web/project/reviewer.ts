import { computed, signal } from '@preact/signals';
import { messageOf } from '../engine/errors.ts';
import { MOST_PINS, type Pin, withPins } from '../share/note.ts';
import { copyText } from './clipboard.ts';
import { newId } from './ids.ts';

interface Draft {
  pin: Pin;
  /** A link has been made with it as it now reads. */
  sent: boolean;
}

/** The link under review, and what makes a reply to it. */
export interface Replying {
  address: string;
  write: (address: string, pins: Pin[]) => Promise<string>;
}

const SIGNATURE = 'sinew-signature';

/** By the end of the link's parcel, which is its checksum. */
function keyOf(address: string): string {
  const [, length, parcel = ''] = address.split('#')[1]!.split('.');
  return `sinew-notes ${parcel.slice(0, Number(length)).slice(-16)}`;
}

/** The notes of one review. A reviewer's own are kept in the browser as they are typed, for each link apart. */
export class Reviewer {
  private readonly drafts = signal<Draft[]>([]);
  readonly signature = signal('');
  /** Those that came in the link, and then the reviewer's own. */
  readonly pins = computed(() =>
    withPins(
      this.received,
      this.drafts.value.map(({ pin }) => ({ ...pin, by: this.signature.value.trim() })),
    ),
  );
  /** A pin that was never given words is no note. */
  readonly own = computed(() => this.pins.value.filter((pin) => this.owns(pin) && pin.text.trim()));
  readonly unsent = computed(() => this.drafts.value.filter(({ pin, sent }) => !sent && pin.text.trim()).length);
  readonly full = computed(() => this.pins.value.length >= MOST_PINS);
  /** False once the browser has refused to store them. */
  readonly kept = signal(true);
  /** What came of the last try at a reply, until the notes change. */
  readonly reply = signal<{ address: string; copied: boolean } | { problem: string } | undefined>(undefined);

  /** With no `replying`, the notes can only be read. */
  constructor(
    private readonly received: Pin[],
    readonly replying?: Replying,
  ) {
    this.storing((key) => {
      this.drafts.value = JSON.parse(localStorage.getItem(key) ?? '[]') as Draft[];
      this.signature.value = localStorage.getItem(SIGNATURE) ?? '';
    });
  }

  /** Follows the same review in other tabs, and asks before notes that are only in this one are left. */
  watch(until: AbortSignal): void {
    const follow = ({ key, newValue }: StorageEvent) => {
      if (!this.replying || key !== keyOf(this.replying.address) || !this.kept.value) return;
      this.drafts.value = JSON.parse(newValue ?? '[]') as Draft[];
      this.reply.value = undefined;
    };
    const ask = (event: Event) => {
      if (this.unsent.value > 0 && !this.kept.value) event.preventDefault();
    };
    addEventListener('storage', follow, { signal: until });
    addEventListener('beforeunload', ask, { signal: until });
  }

  owns({ id }: Pin): boolean {
    return this.drafts.value.some(({ pin }) => pin.id === id);
  }

  /** It takes the place of any that has no words yet. */
  add(moment: Pick<Pin, 'place' | 'clip' | 'frame' | 'camera'>): Pin {
    const pin = { ...moment, id: newId(), version: 0, text: '', by: '', done: false };
    this.change([...this.drafts.value.filter((draft) => draft.pin.text.trim()), { pin, sent: false }]);
    return pin;
  }

  reword(id: string, text: string): void {
    const reworded = ({ pin, sent }: Draft) => ({ pin: { ...pin, text, version: pin.version + +sent }, sent: false });
    this.change(this.drafts.value.map((draft) => (draft.pin.id === id ? reworded(draft) : draft)));
  }

  remove(id: string): void {
    this.change(this.drafts.value.filter(({ pin }) => pin.id !== id));
  }

  sign(signature: string): void {
    this.signature.value = signature;
    this.reply.value = undefined;
    this.storing(() => localStorage.setItem(SIGNATURE, signature));
  }

  async send(): Promise<void> {
    const [{ address: reviewed, write }, drafts] = [this.replying!, this.drafts.value];
    const writing = write(reviewed, this.own.value);
    try {
      const [address, copied] = await Promise.all([writing, copyText(writing)]);
      const went = (draft: Draft) => drafts.includes(draft) && !!draft.pin.text.trim();
      this.change(this.drafts.value.map((draft) => (went(draft) ? { ...draft, sent: true } : draft)));
      this.reply.value = { address, copied };
    } catch (error) {
      this.reply.value = { problem: messageOf(error) };
    }
  }

  private change(drafts: Draft[]): void {
    this.drafts.value = drafts;
    this.reply.value = undefined;
    this.storing((key) =>
      drafts.length > 0 ? localStorage.setItem(key, JSON.stringify(drafts)) : localStorage.removeItem(key),
    );
  }

  private storing(act: (key: string) => void): void {
    try {
      if (this.replying) act(keyOf(this.replying.address));
    } catch {
      this.kept.value = false;
    }
  }
}
