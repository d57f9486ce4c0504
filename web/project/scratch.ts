// Room on disk for what a cast makes, so that the page holds only the character that is being worked on.
import { clear, createStore, del, get, set } from 'idb-keyval';
import { newId } from './ids.ts';

const PREFIX = 'sinew-cast-';

/** A value that has been put away. */
export interface Kept<Value> {
  take(): Promise<Value>;
  drop(): void;
}

/** Deletes what closed tabs left. A database is deleted only once it is closed, so that of a live tab is safe. */
export async function sweepScratch(): Promise<void> {
  for (const { name } of await indexedDB.databases()) if (name?.startsWith(PREFIX)) indexedDB.deleteDatabase(name);
}

export class Scratch {
  private readonly store = createStore(PREFIX + newId(), 'kept');
  private count = 0;

  /** What the browser has no room for stays in memory, and so is not lost. */
  async keep<Value>(value: Value): Promise<Kept<Value>> {
    const key = this.count++;
    try {
      await set(key, value, this.store);
      return this.onDisk(key);
    } catch {
      return inMemory(value);
    }
  }

  /** The same bytes, read from disk when they are wanted. The browser frees them once nothing refers to the Blob. */
  async spill(blob: Blob): Promise<Blob> {
    const kept = await this.keep(blob);
    return kept.take().finally(() => kept.drop());
  }

  empty(): void {
    clear(this.store).catch(() => undefined);
  }

  /** Apart from `keep`, whose closures would hold on to the value. */
  private onDisk<Value>(key: number): Kept<Value> {
    return {
      take: async () => (await get<Value>(key, this.store))!,
      drop: () => void del(key, this.store).catch(() => undefined),
    };
  }
}

function inMemory<Value>(value: Value): Kept<Value> {
  return { take: () => Promise.resolve(value), drop: () => undefined };
}
