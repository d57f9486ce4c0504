import { describe, expect, test } from 'vitest';
import { Pipeline } from '../../web/engine/pipeline.ts';
import { exportModel } from '../../web/formats/write.ts';
import { core, expectClose } from './support/engine.js';
import { figureObj } from './support/models.js';
import {
  edited,
  filesOf,
  isNormalised,
  jointAt,
  moving,
  opened,
  painting,
  parentOf,
  tasks,
  weightAt,
  weightsOn,
} from './support/studio.js';

const figure = await opened('figure.obj', figureObj());
const SHIN = [0.1, 0.3, 0.06];
const bytesOf = ({ character }) => Buffer.from(core.writeNxa(character));
const on = (joint, kind, more) => ({ kind, joint, mirrored: true, ...more });

describe('joints', () => {
  test('a move is mirrored, and the weights follow it', () => {
    const { character } = edited(figure, moving('LeftLowerArm', [0.33, 1.41, 0]));
    expectClose(jointAt(character, 'RightLowerArm'), [-0.33, 1.41, jointAt(character, 'LeftLowerArm')[2]], 0.005);
    expect(weightAt(figure.character, 'RightLowerArm', [-0.4, 1.455, 0])).toBeLessThan(0.4);
    expect(weightAt(character, 'RightLowerArm', [-0.4, 1.455, 0])).toBeGreaterThan(0.7);
  });

  test('one that is seen from the front is centred in depth, and can be put back', () => {
    const [, , depth] = jointAt(figure.character, 'LeftLowerArm');
    const work = edited(figure, moving('LeftLowerArm', [0.4, 1.41, depth + 0.04], { sight: [0, 0, -1] }));
    expectClose(jointAt(work.character, 'LeftLowerArm'), [0.4, 1.41, depth], 0.012);
    expect(bytesOf(edited(work, on('LeftLowerArm', 'unpin-joint'))).equals(bytesOf(figure))).toBe(true);
  });

  test('the rigid tool is offered only where there is a loose part', () => {
    const onePiece = tasks.openSample('person');
    expect([figure, onePiece.work].map((work) => tasks.preview(work, {}).preview.hasLooseParts)).toEqual([true, false]);
  });

  test('a renamed joint keeps its painting and its mirror image', () => {
    const painted = edited(figure, painting('add', 'LeftHand', SHIN));
    const { character } = edited(
      painted,
      on('LeftHand', 'rename-joint', { name: 'Paw' }),
      moving('LeftHand', [0.7, 1.41, 0]),
    );
    expect(weightAt(character, 'Paw', SHIN)).toBeGreaterThan(0.9);
    expect(jointAt(character, 'RightHand')[0]).toBeCloseTo(-0.7, 2);
  });

  test.each([
    ['LeftLowerArm', 'add-joint'],
    ['LeftHand', 'add-joint'],
    ['LeftLowerArm', 'remove-joint'],
    ['LeftHand', 'remove-joint'],
    ['RightLowerArm', 'add-joint'],
    ['RightHand', 'remove-joint'],
  ])('mirrored painting stays on each side that has its joint, after %s alone has %s', (joint, kind) => {
    const painted = edited(figure, painting('add', 'LeftHand', SHIN, { mirrored: true }));
    const { character } = edited(painted, { kind, joint, place: 'before', mirrored: false });
    for (const [hand, shin] of [
      ['LeftHand', SHIN],
      ['RightHand', SHIN.with(0, -SHIN[0])],
    ])
      if (kind === 'add-joint' || hand !== joint) expect(weightAt(character, hand, shin), hand).toBeGreaterThan(0.9);
  });

  test('smoothing outlasts the joint that was selected for it', () => {
    const strokes = [painting('add', 'Head', SHIN), painting('smooth', 'LeftHand', SHIN, { radius: 0.3 })];
    const smoothed = edited(figure, ...strokes);
    const { character } = edited(smoothed, on('LeftHand', 'remove-joint'));
    expect(weightAt(smoothed.character, 'Head', SHIN)).toBeLessThan(0.9);
    expect(weightAt(character, 'Head', SHIN)).toBeCloseTo(weightAt(smoothed.character, 'Head', SHIN), 2);
  });

  test("a deleted joint's children and weights go to its parent, and the clip still plays", () => {
    const { character } = edited(figure, on('LeftLowerArm', 'remove-joint'));
    expect([parentOf(character, 'LeftHand'), parentOf(character, 'RightHand')]).toEqual([
      'LeftUpperArm',
      'RightUpperArm',
    ]);
    expect(weightAt(character, 'LeftUpperArm', [0.55, 1.455, 0])).toBeGreaterThan(0.8);
    expect(character.clips.map(({ name }) => name)).toEqual(['walk']);
    core.validate(character);
  });

  test.each([
    ['a name that is taken', on('Head', 'rename-joint', { name: 'Neck' }), 'already named "Neck"'],
    ['an empty name', on('Head', 'rename-joint', { name: ' ' }), 'needs a name'],
    ['a cycle', on('Spine', 'reparent-joint', { parent: 'Head' }), 'from one below it'],
    ['a joint that has gone', on('Tail', 'remove-joint'), 'no longer in the skeleton'],
  ])('%s is refused', (_, edit, words) => {
    expect(() => edited(figure, edit)).toThrow(words);
  });
});

describe('painting', () => {
  test('survives a rebind by another method, and a moved joint', () => {
    const painted = edited(figure, painting('add', 'Head', SHIN, { mirrored: true }));
    const { character } = edited(
      painted,
      { kind: 'rebind', binding: { method: 'geodesic' } },
      moving('LeftLowerLeg', [0.1, 0.45, 0]),
    );
    for (const x of [0.1, -0.1]) expect(weightAt(character, 'Head', SHIN.with(0, x))).toBeGreaterThan(0.9);
    expect(isNormalised(character)).toBe(true);
  });

  test('leaves a locked bone exactly as it is', () => {
    const locked = { ...figure, recipe: { ...figure.recipe, locked: ['LeftLowerLeg'] } };
    const knee = jointAt(figure.character, 'LeftLowerLeg').with(2, 0.06);
    const { character } = edited(locked, painting('add', 'Head', knee));
    expect(weightsOn(character, 'LeftLowerLeg')).toEqual(weightsOn(figure.character, 'LeftLowerLeg'));
    expect(weightAt(character, 'Head', knee)).toBeGreaterThan(0.2);
    expect(() => edited(locked, painting('add', 'LeftLowerLeg', knee))).toThrow('locked');
  });
});

describe('a rigged file', async () => {
  const authored = edited(figure, on('Head', 'rename-joint', { name: 'Noggin' }), painting('add', 'Head', SHIN));
  const rigged = await opened('rigged.glb', (await exportModel(core, authored.character, 'glb')).bytes);

  test.each([
    ['rig', true, true],
    ['skeleton', true, false],
    ['nothing', false, false],
  ])('with keep set to %s', (keep, joints, weights) => {
    const { character } = edited(rigged, { kind: 'refit', choices: { keep } });
    expect(character.labels.names.includes('Noggin')).toBe(joints);
    expect(weightAt(character, joints ? 'Noggin' : 'Head', SHIN) > 0.9).toBe(weights);
  });

  test('keeps its own weights through an edit of its skeleton', () => {
    const { character } = edited(
      rigged,
      { kind: 'refit', choices: { keep: 'rig' } },
      on('LeftHand', 'add-joint', { place: 'beyond' }),
    );
    expect(parentOf(character, 'RightHandTip')).toBe('RightHand');
    expect(weightAt(character, 'Noggin', SHIN)).toBeGreaterThan(0.9);
  });
});

test('a revised mesh, in the units and axes of the first, takes over its skeleton, clips, painting and tissue', async () => {
  const filed = (depth) => figureObj((x, y, z) => [100 * x + 40, -100 * depth * z, 100 * y]);
  const first = await opened('first.obj', filed(1));
  const shin = SHIN.with(0, 0.5);
  const belly = { kind: 'place-anchor', point: [0.4, 1.1, 0.15] };
  const before = edited(first, moving('LeftLowerArm', [0.8, 1.41, 0]), painting('add', 'Head', shin), belly, {
    kind: 'add-motion',
    motion: 'wave',
    options: {},
  });
  const { character, base } = (await tasks.replaceMesh(before, filesOf('second.obj', filed(1.1)), {})).work;
  const coordinates = ({ body }, axis) => body.mesh.positions.filter((_, i) => i % 3 === axis);
  for (const axis of [0, 1]) expectClose(coordinates(character, axis), coordinates(before.character, axis), 1e-4);
  expect(coordinates(character, 2)).not.toEqual(coordinates(before.character, 2));
  expect(character.body.skeleton).toEqual(before.character.body.skeleton);
  expect(character.anchors).toEqual(before.character.anchors);
  expect(character.clips.map(({ name }) => name)).toEqual(['wave', 'walk']);
  expect(weightAt(character, 'Head', shin)).toBeGreaterThan(0.9);
  expect(base.warnings).toEqual([]);
});

test.each([1, 2, 3])('random edits, with seed %i, come to what their recipe alone makes', (seed) => {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = (items) => items[Math.floor(random() * 1e6) % items.length];
  let [work, made] = [figure, 0];
  for (let step = 0; step < 10; step++) {
    const { keys } = work.rig;
    const [joint, mirrored] = [pick(keys), random() < 0.5];
    const near = jointAt({ ...work.character, labels: { names: keys } }, joint).map((x) => x + 0.1 * (random() - 0.5));
    const edit = pick([
      moving(joint, near, { mirrored, neighboursFollow: random() < 0.5 }),
      on(joint, 'add-joint', { mirrored, place: pick(['beyond', 'before']) }),
      on(joint, 'remove-joint', { mirrored }),
      on(joint, 'reparent-joint', { mirrored, parent: pick([null, ...keys]) }),
      painting(pick(['add', 'subtract', 'smooth', 'rigid']), pick(keys), near, { mirrored }),
      { kind: 'add-motion', motion: pick(work.repertoire), options: {} },
      { kind: 'set-tissue', tissue: { firmness: pick([-2, 1]) } },
    ]);
    try {
      work = edited(work, edit);
      made++;
    } catch (error) {
      expect(error.message).toContain('from one below it');
    }
    core.validate(work.character);
  }
  expect(made).toBeGreaterThan(6);
  expect(isNormalised(work.character)).toBe(true);
  expect(bytesOf(new Pipeline(core).run(work.original, work.recipe)).equals(bytesOf(work))).toBe(true);
});
