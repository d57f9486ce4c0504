import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Workspace } from './support/command.js';
import { core } from './support/engine.js';
import { figureGlb } from './support/models.js';

const RUN_STAGE = resolve('build/native/tests/run_stage');
const work = new Workspace();
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

function natively(name, stage, threads = 1) {
  const options = { input: work.read(name), cwd: work.folder, maxBuffer: 1e8 };
  return execFileSync(RUN_STAGE, [threads, ...stage.split(' ')], options);
}

/** One thread is the single-threaded build, and more are the threaded one. */
function byCommand(line, threads = 1) {
  work.report(`${line} -o out.nxa --threads ${threads}`);
  return work.read('out.nxa');
}

beforeAll(async () => {
  work.write('figure.glb', await figureGlb());
  work.report('rig figure.glb --motion none -o figure.nxa');
  for (const sample of ['person', 'dog', 'shark']) work.report(`sample ${sample} --motion none -o ${sample}.nxa`);
  work.report('dyna person.nxa --off -o firm.nxa');
  work.report('retarget person.nxa --from run -o running.nxa');
});
afterAll(() => work.remove());

describe('natively and in WebAssembly', () => {
  test.each([
    ...['heat', 'geodesic', 'surface', 'envelope', 'nearest'].map((method) => [method, 'figure.nxa']),
    ['heat', 'person.nxa'],
    ['geodesic', 'person.nxa'],
  ])('%s gives %s the same bytes, at any thread count', (method, name) => {
    const native = [1, 3].map((threads) => natively(name, `bind ${method}`, threads));
    const wasm = [1, 2, 5].map((threads) => byCommand(`bind ${name} --method ${method} --keep-placement`, threads));
    expect([...native, ...wasm].map(digest)).toEqual(Array(5).fill(digest(wasm[0])));
    expect(digest(wasm[0])).not.toBe(digest(natively(name, `bind ${method === 'nearest' ? 'envelope' : 'nearest'}`)));
  });

  test.each(['figure.nxa', 'dog.nxa', 'shark.nxa'])('%s is fitted with the same skeleton', (name) => {
    const [native, wasm] = [natively(name, 'fit', 2), byCommand(`rig ${name} --keep-placement --up y --forward z`)]
      .map((bytes) => core.readNxa(bytes).character)
      .map(({ body, labels }) => ({ ...body.skeleton, names: labels.names }));
    expect(native.names.length).toBeGreaterThan(5);
    expect(native).toEqual(wasm);
  });

  test.each(['figure.nxa', 'dog.nxa', 'shark.nxa'])('every motion of %s has the same bytes', (name) => {
    const { motions } = work.report(`inspect ${name}`);
    expect(motions.length).toBeGreaterThan(1);
    const sources = motions.map((motion) => `--from ${motion}`).join(' ');
    const wasm = byCommand(`retarget ${name} ${sources} --keep-placement`);
    expect(digest(natively(name, `motion ${motions.join()}`))).toBe(digest(wasm));
  });

  test.each([
    ['chest', 'firm.nxa', 'dyna firm.nxa'],
    ['bake', 'running.nxa', 'convert running.nxa --bake-tissue'],
    ['retarget running.nxa', 'figure.nxa', 'retarget figure.nxa --from running.nxa'],
  ])('%s gives %s the same bytes', (stage, name, line) => {
    const native = digest(natively(name, stage));
    expect(native).toBe(digest(byCommand(`${line} --keep-placement`)));
    expect(native).not.toBe(digest(work.read(name)));
  });
});

test('a whole rig is the same at any thread count', () => {
  const [alone, ...threaded] = [1, 3, 8].map((threads) => digest(byCommand('rig figure.glb', threads)));
  expect(threaded).toEqual([alone, alone]);
});
