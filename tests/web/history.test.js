import { expect, test } from 'vitest';
import { arraysIn } from '../../web/engine/arrays.ts';
import { History } from '../../web/project/history.ts';
import { ArrayCache } from '../../web/worker/array-cache.ts';

function recorded(steps) {
  const history = new History();
  steps.slice(1).forEach((step, i) => history.record(steps[i], step));
  return history;
}

test('a new step ends what could be redone', () => {
  const [a, b, c] = [1, 2, 3].map((number) => ({ id: 'one', number }));
  const history = recorded([a, b]);
  expect([history.travel('undo', b), history.travel('undo', a), history.travel('redo', a)]).toEqual([a, undefined, b]);
  history.record(history.travel('undo', b), c);
  expect([history.travel('redo', c), history.travel('undo', c)]).toEqual([undefined, a]);
});

test('the history reaches into the last model, and no further', () => {
  expect(recorded([...'aabbcc'].map((id) => ({ id }))).past.value.map(({ id }) => id)).toEqual([...'bbc']);
});

test('the history is bounded by what its steps do not share', () => {
  const large = () => new Uint8Array(200e6);
  const shared = large();
  const stepsKept = (array) =>
    recorded(Array.from({ length: 6 }, () => ({ id: 'one', array: array() }))).past.value.length;
  expect([stepsKept(() => shared), stepsKept(large)]).toEqual([5, 2]);
});

test('an array crosses to the worker once, and comes back as itself', () => {
  const [page, worker] = [new ArrayCache(), new ArrayCache()];
  const crossed = [];
  const send = (from, to, message) => {
    const packed = structuredClone(from.pack(message));
    crossed.push(JSON.stringify(packed).includes('"0":') ? 'arrays' : 'numbers');
    return to.unpack(packed);
  };
  const mesh = Float64Array.of(1, 2, 3);
  const returned = send(worker, page, { same: send(page, worker, { mesh }).mesh });
  expect(returned.same).toBe(mesh);
  expect([...arraysIn(send(page, worker, returned))]).toEqual([mesh]);
  expect(crossed).toEqual(['arrays', 'numbers', 'numbers']);
});
