// A file goes in and comes out, and three.js must make the same of both.
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { Pipeline } from '../../web/engine/pipeline.ts';
import { recipeFor } from '../../web/engine/request.ts';
import { exportModel, writeModel } from '../../web/formats/write.ts';
import { gapBetween, jsonOf, loadScene, placesAt, treeOf } from './support/documents.js';
import { dressedCharacter } from './support/dressed.js';
import { core, made, read } from './support/engine.js';
import { accessor, editedGlb, io } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const HALF = Math.SQRT1_2;

/** The figure under a turned and scaled armature, with a prop, sockets, extras, and keys of every kind. */
async function authored() {
  const figure = { ...(await dressedCharacter()), anchors: [] };
  const document = await io.readBinary(await writeModel(core, figure, 'glb'));
  const root = document.getRoot();
  const named = (name) => root.listNodes().find((node) => node.getName() === name);
  const add = (name, parent, translation = [0, 0, 0]) => {
    parent.addChild(document.createNode(name).setTranslation(translation));
    return named(name);
  };
  const scene = root.getDefaultScene().setName('Stage').setExtras({ level: 3 });
  add('Rig', scene, [0.5, 0, 0])
    .setScale([2, 2, 2])
    .setRotation([0, HALF, 0, HALF])
    .addChild(named('Root'))
    .setExtras({ rig: true });
  add('Offset', named('Neck')).addChild(named('Head').setExtras({ hitbox: 'head' }));
  const grip = add('Grip', named('LeftHand'), [0, 0.05, 0.02]).setRotation([HALF, 0, 0, HALF]).setExtras({ slot: 1 });
  const corners = accessor(document, 'VEC3', Float32Array.of(0, 0, 0, 0.3, 0, 0, 0, 0.1, 0.02));
  const blade = document.createMesh('Blade').addPrimitive(document.createPrimitive().setAttribute('POSITION', corners));
  const sword = add('Sword', grip, [0.01, 0, 0])
    .setMesh(blade.setExtras({ damage: 7 }))
    .setScale([-1, 1, 1]);
  add('Tip', sword, [0.3, 0, 0]).setExtension(
    'KHR_lights_punctual',
    document.createExtension(KHRLightsPunctual).createLight('Glow'),
  );
  add('Spawn', scene, [1, 0, 2]).setCamera(document.createCamera('View'));

  const key = (animation, node, path, interpolation, times, values) => {
    const type = { weights: 'SCALAR', rotation: 'VEC4' }[path] ?? 'VEC3';
    const sampler = document.createAnimationSampler().setInterpolation(interpolation);
    sampler
      .setInput(accessor(document, 'SCALAR', Float32Array.from(times)))
      .setOutput(accessor(document, type, Float32Array.from(values)));
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
  };
  const wave = root
    .listAnimations()
    .find((animation) => animation.getName() === 'wave')
    .setExtras({ event: 0.5 });
  key(wave, named('Body'), 'weights', 'LINEAR', [0, 0.4, 1], [0, 0, 0, 1, 0.5, 0, 0, 1, 1]);
  key(wave, named('LeftUpperArm'), 'scale', 'LINEAR', [0, 1], [1, 1, 1, 1.5, 2, 1]);
  key(wave, sword, 'rotation', 'STEP', [0, 0.5], [0, 0, 0, 1, 0, 0, HALF, HALF]);
  key(wave, grip, 'translation', 'CUBICSPLINE', [0, 1], [0, 0, 0, 0, 0, 0, 0.2, 0, 0, 0, 0.1, 0, 0, 0, 0.1, 0, 0, 0]);
  key(document.createAnimation('smile'), named('Body'), 'weights', 'LINEAR', [0, 2], [0, 0, 0, 1, 0, 0]);
  return io.writeBinary(document);
}

const source = await authored();
const [model, scene] = [await read('hero.glb', source), await loadScene(source)];
const reopened = async (character) =>
  made('rig', await read('a.nxa', core.writeNxa(character)), { keepPlacement: true });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function exported(character, options) {
  const { bytes, warnings } = await exportModel(core, character, 'glb', options);
  expect(await gltfIssues(bytes)).toEqual([]);
  return { bytes, warnings, scene: await loadScene(bytes) };
}

/** Of all but the joints, which an export may rename. */
function gapAt(after, [clip, seconds], [ownClip, ownSeconds] = [clip, seconds], move) {
  const before = Object.entries(placesAt(scene, ownClip, ownSeconds)).filter(([name]) =>
    /Body|Sword|Tip|Spawn/.test(name),
  );
  expect(before).toHaveLength(4);
  return gapBetween(Object.fromEntries(before), placesAt(after.scene, clip, seconds), move);
}

test('retargeting keeps the nodes, their extras and every key, through an NXA too', async () => {
  const after = await exported(await reopened(made('rig', model, { keepPlacement: true, motions: ['jump'] })));
  expect([model.warnings, after.warnings]).toEqual([[], []]);
  expect(treeOf(after.bytes)).toEqual(treeOf(source));
  const { scenes, meshes, animations, cameras, extensions } = jsonOf(after.bytes);
  expect(scenes).toMatchObject([{ name: 'Stage', extras: { level: 3 } }]);
  expect(meshes.find(({ name }) => name === 'Blade').extras).toEqual({ damage: 7 });
  expect(animations.map(({ name, extras }) => [name, extras])).toEqual([
    ['jump', undefined],
    ['run', undefined],
    ['wave', { event: 0.5 }],
    ['smile', undefined],
  ]);
  expect([cameras, extensions]).toEqual([jsonOf(source).cameras, jsonOf(source).extensions]);
  for (const moment of [
    ['run', 0.2],
    ['wave', 0.3],
    ['wave', 0.8],
    ['smile', 1.5],
  ])
    expect(gapAt(after, moment)).toBeLessThan(1e-3);
});

test('they go with a character that is stood upright in another unit', async () => {
  const after = await exported(made('rig', model, { stance: { up: 'y', forward: 'x', metresPerUnit: 0.5 } }));
  const turned = (point) => point.set(-point.z, point.y, point.x).multiplyScalar(0.5);
  const shift = placesAt(after.scene)['mesh Body'][0].sub(turned(placesAt(scene)['mesh Body'][0]));
  expect(gapAt(after, ['wave', 0.8], undefined, (point) => turned(point).add(shift))).toBeLessThan(1e-3);
});

test.each([
  [[{ kind: 'rename', name: 'hello' }], ['hello', 0.8], 0.8],
  [[{ kind: 'copy', name: 'again' }, { kind: 'remove' }], ['again', 0.8], 0.8],
  [
    [
      { kind: 'trim', from: 0.2, to: 0.9 },
      { kind: 'speed', factor: 2 },
    ],
    ['wave', 0.05],
    0.3,
  ],
  [[{ kind: 'trim', from: 0.1, to: 0.9 }, { kind: 'reverse' }], ['wave', 0.2], 0.7],
])('keys follow the edits %j', async (edits, moment, ownSeconds) => {
  const clipEdits = edits.map((edit) => ({ ...edit, clip: 'wave' }));
  const after = await exported(await reopened(made('rig', model, { keepPlacement: true, clipEdits })));
  expect(gapAt(after, moment, ['wave', ownSeconds])).toBeLessThan(1e-3);
});

test('a clip that is named after its file keeps its keys', async () => {
  const unnamed = editedGlb(
    source,
    ({ animations }) => (animations.find(({ name }) => name === 'wave').name = 'Take 001'),
  );
  const after = await exported(made('rig', await read('hero.glb', unnamed), { keepPlacement: true }));
  expect(gapAt(after, ['hero', 0.8], ['wave', 0.8])).toBeLessThan(1e-3);
});

test("a new clip with a removed one's name does not get its keys", async () => {
  const clipEdits = [
    { kind: 'remove', clip: 'wave' },
    { kind: 'rename', clip: 'run', name: 'wave' },
  ];
  const after = await exported(made('rig', model, { keepPlacement: true, clipEdits }));
  expect(gapAt(after, ['wave', 0.3], ['run', 0.3])).toBeLessThan(1e-3);
});

test('sockets and keys follow joints that are renamed in the page and in an export', async () => {
  const joints = [{ key: 'LeftHand', name: 'Paw' }];
  const recipe = { ...recipeFor('rig', { keepPlacement: true }), joints };
  const edited = await exported(new Pipeline(core).run({ ...model, placed: false }, recipe).character);
  const renamed = await exported(made('rig', model, { keepPlacement: true }), { names: 'unreal', twist: false });
  expect(treeOf(edited.bytes)).toContain('Grip < Paw {"slot":1}');
  expect(treeOf(renamed.bytes)).toContain('Grip < hand_l {"slot":1}');
  for (const after of [edited, renamed]) expect(gapAt(after, ['wave', 0.8])).toBeLessThan(1e-3);
});

test.each(['unreal', 'mixamo'])("they stay in the hand when it is given %s's axes and pose", async (skeleton) => {
  const after = await exported(made('rig', model, { keepPlacement: true }), { skeleton });
  const tipIn = (loaded) => placesAt(loaded, 'run', 0.2)['node Tip'][0];
  expect(treeOf(after.bytes).find((line) => line.startsWith('Grip'))).toMatch(/< (hand_l|mixamorig:LeftHand)/);
  expect(tipIn(after.scene).distanceTo(tipIn(scene))).toBeLessThan(1e-3);
});

test('a socket whose joint is merged away stays where it was, on the joint above', async () => {
  const after = await exported(made('rig', model, { keepPlacement: true }), { maxJoints: 1 });
  expect(treeOf(after.bytes).find((line) => line.startsWith('Grip'))).toMatch(/< (Root|Hips)/);
  expect(gapAt(after, [undefined, 0])).toBeLessThan(1e-3);
  expect(codesOf(after)).toContain('keys-dropped');
});

test('what cannot be held is said, and only then', async () => {
  const character = made('rig', model);
  expect(codesOf(await exportModel(core, character, 'fbx'))).toEqual(['keys-dropped', 'nodes-dropped']);
  expect(codesOf(await exportModel(core, character, 'fbx', { clips: [0] }))).toEqual(['nodes-dropped']);
  expect(codesOf(await exportModel(core, character, 'glb', { animationOnly: true }))).toEqual(['keys-dropped']);
  const faded = made('rig', model, { clipEdits: [{ kind: 'fade', clip: 'run', other: 'wave' }] });
  expect(codesOf(await exportModel(core, faded, 'glb'))).toEqual(['keys-cut']);
});

test('a section that has been spoiled is refused', async () => {
  const foreignSections = [{ tag: 'KEPT', payload: new TextEncoder().encode('{"a": 1}') }];
  await expect(reopened({ ...model.character, foreignSections })).rejects.toThrow('KEPT section is malformed');
});
