import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Matrix4, Vector3 } from 'three';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { damaged, moved } from '../quality/damage.ts';
import { scoreJoints } from '../quality/joints.ts';
import { SAMPLES_A_SECOND, scoreMotion } from '../quality/motion.ts';
import { fileOf, framesOf, io, rigOf } from '../quality/rig.ts';
import { scoreWeights } from '../quality/weights.ts';
import { Workspace } from './support/command.js';
import { figureObj } from './support/models.js';

const workspace = new Workspace();
let rig, frames;

beforeAll(async () => {
  workspace.write('figure.obj', figureObj());
  workspace.write('rigs/notes.txt', '');
  workspace.report('rig figure.obj -o rigs/figure.glb --motion walk');
  const open = () => io.read(join(workspace.folder, 'rigs/figure.glb'));
  [rig, frames] = [rigOf(await open()), framesOf(await open(), SAMPLES_A_SECOND)];
});
afterAll(() => workspace.remove());

const near = (figures) => Object.fromEntries(Object.entries(figures).map(([name, x]) => [name, expect.closeTo(x, 3)]));
const shifted = (joints, wanted, by) =>
  joints.map((joint) => (joint.name === wanted ? { ...joint, at: joint.at.clone().add(by) } : joint));

function score(...words) {
  const call = ['tests/quality/score.ts', join(workspace.folder, 'rigs'), '--json', ...words];
  return spawnSync(process.execPath, call, { encoding: 'utf8' });
}

test('a rig scores 0 against itself, written anew and with its vertices in another order', () => {
  const copy = rigOf(fileOf(rig));
  const reordered = { ...copy, points: copy.points.toReversed(), weights: copy.weights.toReversed() };
  expect(scoreWeights(rig, copy)).toEqual(near({ pose: 0, torn: 0, l1: 0, stray: 0, bare: 0 }));
  expect(scoreJoints(rig, reordered)).toMatchObject(near({ bones: 0, joint: 0, worst: 0 }));
  expect(scoreJoints(rig, reordered).pose).toBeLessThan(0.01);
});

test('weights on the wrong side are stray and tear, and none are bare', () => {
  const hand = rig.joints.findIndex(({ name }) => name === 'RightHand');
  const reweighted = (influences) => ({
    ...rig,
    weights: rig.weights.map((own, vertex) => (rig.points[vertex].x > 0 ? influences : own)),
  });
  const wrong = scoreWeights(rig, reweighted([[hand, 1]]));
  expect(Math.abs(wrong.stray - 50)).toBeLessThan(5);
  expect(wrong.l1).toBeCloseTo(wrong.stray / 50, 1);
  expect(wrong.torn).toBeGreaterThan(1);
  expect(wrong.pose).toBeGreaterThan(20);
  expect(Math.abs(scoreWeights(rig, reweighted([])).bare - 50)).toBeLessThan(5);
});

test('a result that moved the skeleton or the mesh is not scored', () => {
  const joints = shifted(rig.joints, 'Head', new Vector3(0, 0.01, 0));
  expect(() => scoreWeights(rig, { ...rig, joints })).toThrow('joint Head was dropped, moved');
  expect(() => scoreJoints(rig, moved(rig, new Matrix4().makeTranslation(5, 0, 0)))).toThrow('is not where');
});

test('one of 13 landmarks that is a tenth of the height off is the worst by 10', () => {
  const joints = shifted(rig.joints, 'LeftLowerArm', new Vector3(0, 0.18, 0));
  expect(scoreJoints(rig, { ...rig, joints })).toMatchObject(near({ worst: 10, joint: 10 / 13 }));
});

test('a clip scores 0 against itself, and one that drifts slides by its speed', () => {
  expect(scoreMotion(frames, frames, rig.joints)).toMatchObject(near({ aim: 0, torso: 0, travel: 0, slide: 0 }));
  const drifting = frames.map((frame, f) =>
    frame.map((joint) => ({ ...joint, at: joint.at.clone().add(new Vector3(f / SAMPLES_A_SECOND, 0, 0)) })),
  );
  const { aim, travel, slide } = scoreMotion(frames, drifting, rig.joints);
  expect(aim).toBeCloseTo(0, 3);
  expect(travel).toBeGreaterThan(30);
  expect(slide).toBeGreaterThan(100);
});

test('damage cuts holes and flips faces, the same each time', () => {
  const kept = new Set(damaged(rig).triangles.map(String));
  const share = rig.triangles.filter((corners) => kept.has(String(corners))).length / rig.triangles.length;
  expect(share).toBeGreaterThan(0.65);
  expect(share).toBeLessThan(0.8);
  expect(damaged(rig)).toEqual(damaged(rig));
});

test('the command scores a folder, and tells a good method from a poor one', () => {
  const { status, stdout } = score(
    '--trials',
    'heat$|nearest|turned|staff|retarget',
    '--motions',
    join(workspace.folder, 'rigs'),
  );
  const means = Object.fromEntries(JSON.parse(stdout).means.map(({ trial, score }) => [trial, score]));
  expect(status).toBe(0);
  expect(means['bind heat'].l1).toBeLessThan(0.05);
  expect(means['bind nearest'].l1).toBeGreaterThan(0.1);
  expect(means['fit, turned'].worst).toBeLessThan(2);
  expect(means.situations.joint).toBeLessThan(3);
  expect(means.retarget.aim).toBeLessThan(3);
});

test('a file that cannot be scored is named, and fails the run', async () => {
  await io.write(join(workspace.folder, 'rigs/bare.glb'), fileOf({ ...rig, joints: [] }));
  expect(score('--rigs', 'bare', '--trials', 'fit$')).toMatchObject({
    status: 1,
    stderr: 'bare, fit: the file has no skinned mesh\n',
  });
  expect(score('--rigs', 'nothing').status).toBe(2);
});
