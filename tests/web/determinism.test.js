import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from './support/command.js';
import { figureGlb } from './support/models.js';

const work = new Workspace();
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** One thread is the single-threaded build, and more are the threaded one. */
function digestAt(threads, line) {
  work.report(`${line} -o out.nxa --threads ${threads}`);
  return digest(work.read('out.nxa'));
}

beforeAll(async () => {
  work.write('figure.glb', await figureGlb());
  work.report('rig figure.glb -o figure.nxa');
  work.report('sample person -o person.nxa');
});
afterAll(() => work.remove());

test.each(['figure.nxa', 'person.nxa'])(
  'geodesic gives %s the same bytes natively, in WebAssembly and at any thread count',
  (name) => {
    const input = work.read(name);
    const native = [1, 3].map((threads) =>
      digest(execFileSync('build/native/tests/bind_geodesic', [threads], { input, maxBuffer: 1e8 })),
    );
    const wasm = [1, 2, 5].map((threads) => digestAt(threads, `bind ${name} --method geodesic --keep-placement`));
    expect(new Set([...native, ...wasm]).size).toBe(1);
    expect(wasm[0]).not.toBe(digest(input));
  },
);

test('a whole rig is the same at any thread count', () => {
  expect([1, 3, 8].map((threads) => digestAt(threads, 'rig figure.glb'))).toEqual(
    Array(3).fill(digest(work.read('figure.nxa'))),
  );
});
