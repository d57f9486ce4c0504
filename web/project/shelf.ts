// Motion files that the browser keeps for the next character, in a database of their own:
//   about/ID  a Shelved
//   files/ID  the file as it came, and its buffers, so that it is read afresh by whichever version takes it down
import { signal } from '@preact/signals';
import { createStore, delMany, get, promisifyRequest, setMany } from 'idb-keyval';
import { SinewError } from '../engine/errors.ts';
import type { Flipbook } from '../engine/flipbook.ts';
import { formatNamedBy } from '../formats/kinds.ts';
import type { Files } from '../worker/models.ts';

export interface Shelved {
  id: string;
  name: string;
  /** Their names. */
  clips: string[];
  /** Of the first, on the file's own skeleton. */
  flipbook: Flipbook;
}

export class Shelf {
  /** By name. */
  readonly items = signal<Shelved[]>([]);
  /** Whether the browser refused the last change, as it does when its storage is full. */
  readonly refused = signal(false);

  private readonly store = createStore('sinew-shelf', 'motions');

  /** Another tab may have changed it. */
  relist(): Promise<void> {
    return this.change(() => Promise.resolve());
  }

  /** It takes the place of one with the same name and size. */
  put({ file, sideFiles }: Files, about: Omit<Shelved, 'id' | 'name'>): Promise<void> {
    const id = `${file.name}/${file.size}`;
    return this.change(async () => {
      const buffers = sideFiles.filter(
        ({ name }) => formatNamedBy(file.name, ['gltf']) && formatNamedBy(name, ['bin']),
      );
      // A dropped File only points at the disk, where it may be changed or deleted.
      const copies = [file, ...buffers].map(async (one) => ({ name: one.name, bytes: await one.arrayBuffer() }));
      const records: [string, unknown][] = [
        [`about/${id}`, { ...about, id, name: file.name }],
        [`files/${id}`, await Promise.all(copies)],
      ];
      await setMany(records, this.store);
      this.refused.value = false;
    });
  }

  async take({ id }: Shelved): Promise<Files> {
    const copies = await get<{ name: string; bytes: ArrayBuffer }[]>(`files/${id}`, this.store);
    if (!copies) throw new SinewError('bad-input', 'It is no longer kept in this browser.');
    const [file, ...sideFiles] = copies.map(({ name, bytes }) => new File([bytes], name));
    return { file: file!, sideFiles };
  }

  remove({ id }: Shelved): Promise<void> {
    return this.change(() => delMany([`about/${id}`, `files/${id}`], this.store));
  }

  private async change(act: () => Promise<void>): Promise<void> {
    try {
      await act();
      const abouts = IDBKeyRange.bound('about/', 'about/\uffff');
      this.items.value = await this.store('readonly', (store) => promisifyRequest<Shelved[]>(store.getAll(abouts)));
    } catch {
      this.refused.value = true;
    }
  }
}
