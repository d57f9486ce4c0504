import { signal } from '@preact/signals';
import { arraysIn } from '../engine/arrays.ts';

const MOST_STEPS = 200;
/** Of arrays that only earlier steps need. The last step is kept whatever it weighs. */
const MOST_BYTES = 500_000_000;

/** The steps that undo and redo go through. They reach back into the last model that was open, and no further. */
export class History<Step extends { id: string }> {
  readonly past = signal<Step[]>([]);
  readonly future = signal<Step[]>([]);

  /** `present` is taking the place of `previous`. */
  record(previous: Step, present: Step): void {
    const counted = arraysIn(present);
    let bytes = 0;
    const past = [...this.past.value, previous].filter(({ id }) => present.id === previous.id || id === previous.id);
    const tooOld = past.findLastIndex((step, i) => {
      for (const array of arraysIn(step)) bytes += counted.has(array) ? 0 : (counted.add(array), array.byteLength);
      return past.length - i > MOST_STEPS || (bytes > MOST_BYTES && step !== previous);
    });
    this.past.value = past.slice(tooOld + 1);
    this.future.value = [];
  }

  /** The step to put in the place of `present`, if there is one that way. */
  travel(way: 'undo' | 'redo', present: Step): Step | undefined {
    const [from, to] = way === 'undo' ? [this.past, this.future] : [this.future, this.past];
    const step = from.value.at(-1);
    if (!step) return undefined;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
    return step;
  }
}
