// Work saved in the browser, as SAVE_VERSION has it. Each piece has three kinds of record in one IndexedDB store:
//   about/SLOT        an About
//   work/SLOT         a Saved, with a ticket in place of each typed array
//   array/SLOT/TICKET that array, written once however many saves share it
// A change to these, or to Work, needs a new version and a migration that the fixtures in tests/fixtures pass.
import { createStore, promisifyRequest } from 'idb-keyval';
import { type NumberArray, withArrays, withTickets } from '../engine/arrays.ts';
import { SinewError } from '../engine/errors.ts';
import type { Viewpoint } from '../engine/view.ts';
import { SAVE_VERSION, type Work } from '../engine/work.ts';
import { newId } from './ids.ts';
import { BLANK_SIDECAR, type Sidecar } from './sidecar.ts';

export interface About {
  version: number;
  slot: string;
  /** The document's. Two tabs that change one document leave two slots of one identity. */
  identity: string;
  name: string;
  edited: boolean;
  /** Differs whenever anything but the viewpoint does. */
  contents: string;
  /** The one that first saved it. */
  tab?: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** One step of a document's history. */
export interface State {
  work: Work;
  sidecar: Sidecar;
  revision: string;
}

export interface Saved extends State {
  /** The furthest that redo would take it. */
  undone?: State;
  viewpoint: Viewpoint;
}

/** Earlier versions had the note by itself, and the first another name for the viewpoint. */
type Stored = Pick<Saved, 'work'> & Partial<Saved> & { note?: string; outlook?: Viewpoint };

export interface Placing {
  /** Where the document was saved or restored from, as that was then. */
  last?: About;
  /** Another tab is saving there too. */
  shared: boolean;
  /** Whether some other saved work is to go. */
  makesWay: (other: About) => boolean;
}

export function contentsOf({ revision, undone }: Pick<Saved, 'revision' | 'undone'>): About['contents'] {
  return undone ? `${revision} ${undone.revision}` : revision;
}

const under = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

async function aboutsIn(store: IDBObjectStore): Promise<About[]> {
  const all = await promisifyRequest<Omit<About, 'identity' | 'contents'>[]>(store.getAll(under('about/')));
  // Earlier versions had neither of these.
  return all.map((about) => ({ identity: about.slot, contents: String(about.savedAt), ...about }));
}

function erase(store: IDBObjectStore, slot: string): void {
  for (const key of [`about/${slot}`, `work/${slot}`, under(`array/${slot}/`)]) store.delete(key);
}

export class Storage {
  private readonly transact = createStore('sinew', 'work');
  private readonly tickets = new WeakMap<NumberArray, string>();

  /** The latest first. */
  async list(): Promise<About[]> {
    const all = await this.transact('readonly', aboutsIn);
    return all.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Its work is in the form of its version, which the worker brings up to date. */
  async load(slot: string): Promise<{ about: About; saved: Saved }> {
    const prefix = `array/${slot}/`;
    const [all, tree, keys, arrays] = await this.transact('readonly', (store) =>
      Promise.all([
        aboutsIn(store),
        promisifyRequest<unknown>(store.get(`work/${slot}`)),
        promisifyRequest(store.getAllKeys(under(prefix))),
        promisifyRequest<NumberArray[]>(store.getAll(under(prefix))),
      ]),
    );
    const about = all.find((one) => one.slot === slot);
    if (!about || !tree) throw new SinewError('bad-input', 'It is no longer saved in this browser.');
    if (about.version > SAVE_VERSION)
      throw new SinewError('too-new', 'It was saved by a later version of Sinew; reload this page to update it.');
    const byTicket = new Map(keys.map((key, i) => [(key as string).slice(prefix.length), arrays[i]!]));
    for (const [ticket, array] of byTicket) this.tickets.set(array, ticket);
    const stored = withArrays(tree, (ticket) => byTicket.get(ticket as string)!) as Stored;
    const { work, undone, revision = about.contents, note = '', outlook, viewpoint = outlook! } = stored;
    const sidecar = { ...BLANK_SIDECAR, note, blending: viewpoint.view.blending, ...stored.sidecar };
    const redone = undone && { ...undone, sidecar: { ...BLANK_SIDECAR, ...undone.sidecar } };
    return { about, saved: { work, sidecar, revision, undone: redone, viewpoint } };
  }

  /**
   * All or nothing. It goes where `last` was, unless that is another tab's or has changed since. In that case it is
   * written to a slot of its own if it differs from `last`, and otherwise not at all.
   */
  save(
    facts: Pick<About, 'identity' | 'name' | 'edited' | 'tab'>,
    saved: Saved,
    { last, shared, makesWay }: Placing,
  ): Promise<{ about: About; written: boolean }> {
    return this.transact('readwrite', async (store) => {
      const others = await aboutsIn(store);
      const contents = contentsOf(saved);
      const there = others.find(({ slot }) => slot === last?.slot);
      const ours = !shared && there?.contents === last?.contents ? there : undefined;
      if (there && !ours && contents === last?.contents) return { about: last, written: false };

      const place = ours ? { slot: ours.slot, tab: ours.tab } : { slot: newId() };
      const about = { version: SAVE_VERSION, ...facts, ...place, contents, savedAt: Date.now() };
      const prefix = `array/${about.slot}/`;
      const unused = new Set(await promisifyRequest(store.getAllKeys(under(prefix))));
      const stored = new Set(unused);
      try {
        for (const other of others) if (other !== ours && makesWay(other)) erase(store, other.slot);
        const tree = withTickets(saved, (array) => {
          const ticket = this.tickets.get(array) ?? newId();
          this.tickets.set(array, ticket);
          if (!stored.has(prefix + ticket)) store.put(array, prefix + ticket);
          stored.add(prefix + ticket);
          unused.delete(prefix + ticket);
          return ticket;
        });
        for (const key of unused) store.delete(key);
        store.put(tree, `work/${about.slot}`);
        store.put(about, `about/${about.slot}`);
      } catch (error) {
        store.transaction.abort();
        throw error;
      }
      await promisifyRequest(store.transaction);
      return { about, written: true };
    });
  }

  async remove({ slot }: About): Promise<void> {
    await this.transact('readwrite', (store) => {
      erase(store, slot);
      return promisifyRequest(store.transaction);
    });
  }
}
