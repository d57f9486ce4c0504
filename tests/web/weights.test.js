import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from './support/command.js';
import { read } from './support/engine.js';

const work = new Workspace();
beforeAll(() => work.report('sample person -o person.nxa'));
afterAll(() => work.remove());

async function verticesLedBy(name, flags) {
  work.report(`bind person.nxa -o out.nxa ${flags}`);
  const { body, labels } = (await read('out.nxa', work.read('out.nxa'))).character;
  return body.weights.filter((joint, i) => i % 8 === 0 && labels.names[joint] === name).length;
}

test('an envelope for one joint outranks an earlier one for all', async () => {
  const even = await verticesLedBy('Head', '--method envelope --envelope linear:0.2');
  expect(
    await verticesLedBy('Head', '--method envelope --envelope linear:0.2 --envelope Head=parabolic:1'),
  ).toBeGreaterThan(even + 500);
  expect(await verticesLedBy('Head', '--method envelope --envelope Head=parabolic:1 --envelope linear:0.2')).toBe(even);
});

test.each([
  ['--method envelope --envelope Tail=linear', 1, 'no joint "Tail"'],
  ['--method envelope --envelope linear:0,5', 2, 'not "linear:0,5"'],
  ['--method envelope --envelope cubic', 2, 'fixed, flexible, linear, or parabolic'],
  ['--envelope linear', 2, 'needs --method envelope'],
])('bind %s is refused', (flags, status, cause) => {
  expect(work.run(`bind person.nxa -o never.nxa ${flags}`)).toMatchObject({
    status,
    stderr: expect.stringContaining(cause),
  });
  expect(work.list()).not.toContain('never.nxa');
});

test("inspect gives each joint's girth and determinant under both blends", () => {
  const { deformation, skeleton } = work.report('inspect person.nxa');
  const { twisted, inClips } = deformation.find(({ joint }) => skeleton[joint].name === 'LeftLowerLeg');
  expect(twisted.linear.girth).toBeLessThan(0.7);
  expect(twisted.linear.determinant).toBeLessThan(0.1);
  expect(twisted.dualQuaternion.girth).toBeGreaterThan(0.85);
  expect(inClips.linear.determinant).toBeLessThan(0.9);
  expect(inClips.dualQuaternion.determinant).toBeCloseTo(1, 6);
  expect(work.run('inspect person.nxa').stdout).toMatch(/ 1\.00 +LeftLowerLeg\n/);
});
