// What an FBX's transforms and takes mean. Each expected place is worked out from the format's rules.
import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, read } from './support/engine.js';
import { FbxScene, KEYS, TICKS_PER_SECOND } from './support/fbx.js';
import { io } from './support/models.js';
import { posedAt } from './support/posing.js';
import { cornersOf, jointUnder, jointsAtTime } from './support/reading.js';

const TRIANGLE = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const ALONG_X = ['Translation', 'X'];
const inMetres = () => new FbxScene({ centimetresPerUnit: 100 });
const open = (scene) => read('a.fbx', scene.binary());
const firstCorner = async (scene) => cornersOf((await open(scene)).character).slice(0, 3);

test.each([
  ['a rotation pivot', { degrees: [0, 0, 90], RotationPivot: [1, 1, 0] }, [2, 1, 0]],
  [
    'a scaling pivot and both offsets',
    { scale: 2, ScalingPivot: [3, 0, 0], ScalingOffset: [0, 1, 0], RotationOffset: [0, 0, 1] },
    [-1, 1, 1],
  ],
  ['X, then Z', { degrees: [90, 0, 90] }, [0, 1, 0]],
  ['Z, then X', { degrees: [90, 0, 90], RotationOrder: 5 }, [0, 0, 1]],
  ['an order that is not active', { degrees: [90, 0, 90], RotationOrder: 5, RotationActive: 0 }, [0, 1, 0]],
  ['rotations before and after', { PreRotation: [90, 0, 0], PostRotation: [0, 0, 90] }, [0, 0, -1]],
  [
    'a geometric transform',
    { degrees: [0, 0, 90], GeometricTranslation: [1, 0, 0], GeometricScaling: [3, 1, 1] },
    [0, 4, 0],
  ],
])('with %s, a point at X = 1 goes where it should', async (_, transform, point) => {
  const scene = inMetres();
  scene.polygon(scene.model('Shape', 'Mesh', 0, transform), TRIANGLE);
  expectClose(await firstCorner(scene), point);
});

test.each([
  ["along the child's own axes", 0, [2, 2, 0]],
  ["along the parent's axes", 1, [2, 3, 0]],
  ['not at all', 2, [2, 1, 0]],
])("a parent's scale is inherited %s, and its geometric transform never", async (_, InheritType, point) => {
  const scene = inMetres();
  const parent = scene.model('Parent', 'Null', 0, { scale: [2, 3, 1], GeometricTranslation: [9, 9, 9] });
  scene.polygon(scene.model('Child', 'Mesh', parent, { at: [1, 0, 0], degrees: [0, 0, 90], InheritType }), TRIANGLE);
  expectClose(await firstCorner(scene), point);
});

test("with no takes a skin is as it was posed, by its clusters' transforms, and a point with no weight stays", async () => {
  const scene = inMetres();
  const bone = scene.model('Bone', 'LimbNode', 0, { degrees: [0, 0, 90] });
  const geometry = scene.polygon(scene.model('Shape', 'Mesh', 0, { at: [0, 0, 5] }), TRIANGLE);
  scene.skin(geometry, [{ bone, boundAt: [0, 0, 0], meshAt: [2, 0, 0], vertices: [0, 1] }]);
  expectClose(cornersOf((await open(scene)).character), [0, 3, 0, -1, 2, 0, 0, 0, 6]);
});

/** One bone, and a take of one layer. */
function boneInTake(range) {
  const scene = inMetres();
  const [bone, stack] = [scene.model('Bone', 'LimbNode'), scene.take('Take', range)];
  return { scene, bone, stack, layer: scene.take('Base', {}, stack) };
}

test.each([
  ['linear', 0.2],
  ['cubic', 0.104],
  ['stepped', 0],
])('a %s curve is baked between its keys', async (kind, x) => {
  const { scene, bone, layer } = boneInTake();
  scene.key(layer, bone, ALONG_X, [0, 1], [0, 1], KEYS[kind]);
  const { character } = await open(scene);
  expectClose(
    [0.2, 1].map((time) => jointsAtTime(character, time)[0]),
    [x, 1],
    1e-5,
  );
});

test('a whole turn between two keys is kept', async () => {
  const { scene, bone, layer } = boneInTake();
  scene.model('Tip', 'LimbNode', bone, { at: [1, 0, 0] });
  scene.key(layer, bone, ['Rotation', 'Z'], [0, 2], [0, 360]);
  expectClose(jointsAtTime((await open(scene)).character, 1.5), [0, 0, 0, 0, -1, 0]);
});

test.each([
  ['adds', 0, 4.5],
  ['overrides', 2, 3.5],
])('a layer at half weight %s', async (_, BlendMode, x) => {
  const { scene, bone, stack, layer } = boneInTake();
  scene.key(layer, bone, ALONG_X, [0, 1], [0, 2]);
  scene.key(scene.take('Upper', { Weight: 50, BlendMode }, stack), bone, ALONG_X, [0, 1], [5, 5]);
  expectClose(jointsAtTime((await open(scene)).character, 1), [x, 0, 0]);
});

test.each([
  ['its own range', [1, 3], [1, 3]],
  ['its keys, if its range is endless', [0, 1e8], [0, 4]],
  ['its keys, if its range misses them', [8, 9], [0, 4]],
])('a take runs over %s', async (_, range, [from, to]) => {
  const [LocalStart, LocalStop] = range.map((seconds) => seconds * TICKS_PER_SECOND);
  const { scene, bone, layer } = boneInTake({ LocalStart, LocalStop, ReferenceStart: 0, ReferenceStop: 2 * LocalStop });
  scene.key(layer, bone, ALONG_X, [0, 4], [0, 4]);
  const { character } = await open(scene);
  expect(character.clips[0].times.at(-1)).toBe(to - from);
  expectClose(
    [0, to - from].map((time) => jointsAtTime(character, time)[0]),
    [from, to],
  );
});

test('a part that a take moves gets a joint, and one that it only keys stays behind', async () => {
  const scene = inMetres();
  const [lid, box] = [scene.model('Lid', 'Mesh', 0, { at: [0, 5, 0] }), scene.model('Box', 'Mesh')];
  const layer = scene.take('Base', {}, scene.take('Open'));
  for (const mesh of [lid, box]) scene.polygon(mesh, TRIANGLE);
  scene.key(layer, lid, ALONG_X, [0, 1], [0, 2]);
  scene.key(layer, box, ALONG_X, [0, 1], [0, 0]);
  const { character, warnings } = await open(scene);
  expect([jointUnder(character, [1, 5, 0]), jointUnder(character, [1, 0, 0]), warnings]).toEqual(['Lid', 'Root', []]);
  expectClose(jointsAtTime(character, 1), [0, 0, 0, 2, 5, 0]);
});

/** The last key of each channel with that path, in the GLB that it makes. */
async function lastKeys(character, path) {
  const [animation] = (await io.readBinary(await writeModel(core, character, 'glb'))).getRoot().listAnimations();
  const channels = animation.listChannels().filter((channel) => channel.getTargetPath() === path);
  return channels.map((channel) => {
    const [times, values] = [channel.getSampler().getInput(), channel.getSampler().getOutput().getArray()];
    return [...values.slice(-values.length / times.getCount())];
  });
}

test('a bone keeps its keys on scale, and a child that compensates undoes them', async () => {
  const { scene, bone, layer } = boneInTake();
  scene.model('Tip', 'LimbNode', bone, { at: [1, 0, 0], InheritType: 2 });
  scene.key(layer, bone, ['Scaling', 'X'], [0, 1], [1, 4]);
  const { character, warnings } = await open(scene);
  expectClose((await lastKeys(character, 'scale')).flat(), [4, 1, 1, 0.25, 1, 1]);
  expect(warnings).toEqual([]);
});

test("a blend shape keeps its in-between, and its slider's keys", async () => {
  const scene = inMetres();
  const geometry = scene.polygon(scene.model('Face', 'Mesh'), TRIANGLE);
  const channel = scene.add(
    'Deformer',
    'Smile',
    'BlendShapeChannel',
    [
      ['DeformPercent', [20]],
      ['FullWeights', [[40, 100]]],
    ],
    scene.add('Deformer', '', 'BlendShape', [], geometry),
  );
  for (const offsets of [
    [1, 0, 0],
    [0, 1, 0],
  ])
    scene.add(
      'Geometry',
      '',
      'Shape',
      [
        ['Indexes', [[0]]],
        ['Vertices', [offsets]],
      ],
      channel,
    );
  const layer = scene.take('Base', {}, scene.take('Grin'));
  const curves = scene.add('AnimationCurveNode', 'DeformPercent', '', [], layer, [channel, 'DeformPercent']);
  const keys = [
    ['KeyTime', [[0, TICKS_PER_SECOND]]],
    ['KeyValueFloat', [[0, 85]]],
  ];
  scene.add('AnimationCurve', '', '', keys, [curves, 'd|DeformPercent']);
  const { character, warnings } = await open(scene);
  expect(character.appearance.parts[0].morphs).toMatchObject([
    { name: 'Smile 40%', weight: 0.5 },
    { name: 'Smile', weight: 0 },
  ]);
  expect([await lastKeys(character, 'weights'), warnings]).toEqual([[[0.25, 0.75]], []]);
});

test.each([
  ['shears', 2],
  ['grows from flat', 1e-12],
])('a part that %s keeps its shape', async (_, width) => {
  const scene = inMetres();
  const parent = scene.model('Parent', 'Null', 0, { scale: [width, 1, 1] });
  const part = scene.model('Part', 'Mesh', parent, { scale: Math.SQRT2 });
  scene.polygon(part, TRIANGLE);
  const layer = scene.take('Base', {}, scene.take('Stretch'));
  scene.key(layer, parent, ['Scaling', 'X'], [0, 1], [width, 3]);
  scene.key(layer, part, ['Rotation', 'Z'], [0, 1], [0, 45]);
  const { character, warnings } = await open(scene);
  expectClose(posedAt(character, character.clips[0].times.length - 1), [3, 1, 0, -3, 1, 0, 0, 0, Math.SQRT2], 3e-3);
  expect(warnings).toEqual([]);
});

test.each([
  [
    'shear-dropped',
    ({ scene, bone, layer }) => {
      scene.model('Tip', 'LimbNode', bone, { degrees: [0, 0, 45], InheritType: 2 });
      scene.key(layer, bone, ['Scaling', 'X'], [0, 1], [1, 3]);
    },
  ],
  [
    'surfaces-dropped',
    ({ scene }) => scene.add('Geometry', '', 'NurbsSurface', [], scene.model('Ball', 'NurbsSurface')),
  ],
  ['lines-dropped', ({ scene }) => scene.add('Geometry', '', 'Line', [], scene.model('Wire', 'Line'))],
  ['caches-dropped', ({ scene }) => scene.add('Deformer', '', 'VertexCacheDeformer', [])],
  [
    'levels-dropped',
    ({ scene }) => {
      const group = scene.model('Levels', 'LodGroup');
      for (const name of ['Near', 'Far']) scene.polygon(scene.model(name, 'Mesh', group), TRIANGLE);
    },
  ],
  [
    'keys-dropped',
    ({ scene, bone, layer }) => {
      const mesh = scene.model('Shape', 'Mesh');
      scene.skin(scene.polygon(mesh, TRIANGLE), [{ bone, boundAt: [0, 0, 0], vertices: [0, 1, 2] }]);
      scene.key(layer, mesh, ALONG_X, [0, 1], [0, 1]);
    },
  ],
])('what is left out is said, and only that: %s', async (code, add) => {
  const built = boneInTake();
  add(built);
  expect((await open(built.scene)).warnings).toMatchObject([{ code, count: 1 }]);
});
