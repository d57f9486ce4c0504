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
import { newId } from './project.ts';
import { BLANK_SIDECAR, type Sidecar } from './sidecar.ts';

export interface About {
  version: number;
  slot: string;
  /** The document's. Two tabs that change one document leave two slots of one identity. */
  identity: string;
  name: string;
  edited: boolean;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface Saved {
  work: Work;
  viewpoint: Viewpoint;
  sidecar: Sidecar;
}

/** Earlier versions had the note by itself, and the first another name for the viewpoint. */
type Stored = Pick<Saved, 'work'> & Partial<Saved> & { note?: string; outlook?: Viewpoint };

const under = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

async function aboutsIn(store: IDBObjectStore): Promise<About[]> {
  const all = await promisifyRequest<Omit<About, 'identity'>[]>(store.getAll(under('about/')));
  // Earlier versions had no identity.
  return all.map((about) => ({ identity: about.slot, ...about }));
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
  async load({ slot, version }: About): Promise<Saved> {
    if (version > SAVE_VERSION)
      throw new SinewError('too-new', 'It was saved by a later version of Sinew; reload this page to update it.');
    const prefix = `array/${slot}/`;
    const [tree, keys, arrays] = await this.transact('readonly', (store) =>
      Promise.all([
        promisifyRequest<unknown>(store.get(`work/${slot}`)),
        promisifyRequest(store.getAllKeys(under(prefix))),
        promisifyRequest<NumberArray[]>(store.getAll(under(prefix))),
      ]),
    );
    if (!tree) throw new SinewError('bad-input', 'It is no longer saved in this browser.');
    const byTicket = new Map(keys.map((key, i) => [(key as string).slice(prefix.length), arrays[i]!]));
    for (const [ticket, array] of byTicket) this.tickets.set(array, ticket);
    const stored = withArrays(tree, (ticket) => byTicket.get(ticket as string)!) as Stored;
    const { work, note = '', outlook, viewpoint = outlook! } = stored;
    return {
      work,
      viewpoint,
      sidecar: { ...BLANK_SIDECAR, note, blending: viewpoint.view.blending, ...stored.sidecar },
    };
  }

  /**
   * All or nothing. It goes where `last` was, unless another tab has saved there since. Models that were opened and
   * never edited make way for it.
   */
  save(last: About | undefined, facts: Pick<About, 'identity' | 'name' | 'edited'>, saved: Saved): Promise<About> {
    return this.transact('readwrite', async (store) => {
      const others = await aboutsIn(store);
      const ours = others.find(({ slot, savedAt }) => slot === last?.slot && savedAt === last.savedAt);
      const about = { version: SAVE_VERSION, slot: ours?.slot ?? newId(), ...facts, savedAt: Date.now() };
      const prefix = `array/${about.slot}/`;
      const unused = new Set(await promisifyRequest(store.getAllKeys(under(prefix))));
      const stored = new Set(unused);
      try {
        for (const other of others) if (other !== ours && !other.edited) erase(store, other.slot);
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
      return about;
    });
  }

  async remove({ slot }: About): Promise<void> {
    await this.transact('readwrite', (store) => {
      erase(store, slot);
      return promisifyRequest(store.transaction);
    });
  }
}
