import { Matrix4, Quaternion, Vector3 } from 'three';
import { afterAll, describe, expect, test } from 'vitest';
import { OUTPUT_FORMATS } from '../../web/formats/kinds.ts';
import { exportModel } from '../../web/formats/write.ts';
import { Workspace } from './support/command.js';
import { daeOf } from './support/dae.js';
import { dressedCharacter, dressedDocument } from './support/dressed.js';
import { core, expectClose, made, read, sample } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { editedGlb, io } from './support/models.js';
import { jointAt, jointsWhen } from './support/posing.js';
import { gltfIssues } from './support/validator.js';

const figure = await dressedCharacter(0.8);
const dog = sample('dog');

async function exported(character, options, format = 'glb') {
  const { bytes, warnings } = await exportModel(core, character, format, options);
  return { bytes, codes: warnings.map(({ code }) => code), ...(await read(`again.${format}`, bytes)) };
}

test('NXA to GLB to NXA keeps the geometry, the look, the skeleton, the weights and the soft tissue', async () => {
  const saved = core.readNxa(core.writeNxa(figure)).character;
  const { bytes, character } = await exported(saved);
  expect(await gltfIssues(bytes)).toEqual([]);
  const again = core.readNxa(core.writeNxa(character)).character;
  expect(again.body).toEqual(saved.body);
  expect(again.anchors).toEqual(saved.anchors);
  expect(again.labels.names).toEqual(saved.labels.names);
  expect(again.appearance.images).toEqual(saved.appearance.images);
  expect(JSON.parse(again.appearance.materials)).toEqual(JSON.parse(saved.appearance.materials));

  const [[before], [after]] = [saved, again].map(({ appearance }) => appearance.parts);
  expect(after.attributes.map(({ semantic }) => semantic)).toEqual(['NORMAL', 'TEXCOORD_0', 'TEXCOORD_1', 'COLOR_0']);
  after.attributes.forEach(({ values }, i) => expectClose(values, before.attributes[i].values));
  const labelsOf = ({ name, morphs }) => [name, morphs.map((morph) => [morph.name, morph.weight, morph.vertices])];
  expect(labelsOf(after)).toEqual(labelsOf(before));
  after.morphs.forEach(({ positions }, i) => expectClose(positions, before.morphs[i].positions));
});

describe('what a file says of itself', () => {
  const jsonOf = (glb) => JSON.parse(Buffer.from(glb.buffer, 20, new DataView(glb.buffer).getUint32(12, true)));
  /** The dressed figure's file, edited, rigged afresh and saved as an NXA. */
  async function rigged(edit) {
    const glb = editedGlb(await io.writeBinary(dressedDocument().document), edit);
    const character = made('nothing', await read('a.glb', glb), { binding: { method: 'nearest' }, motions: [] });
    return core.readNxa(core.writeNxa(character)).character;
  }

  test('its credits, and the names of its meshes and images, come back', async () => {
    const asset = { version: '2.0', copyright: '© Zoë', extras: { license: 'CC-BY-4.0' } };
    const character = await rigged((json) => {
      json.asset = asset;
      json.meshes[0].name = 'Cube.003';
      json.images[0].name = '../peau/été.png';
    });
    const json = jsonOf((await exported(character)).bytes);
    expect(json).toMatchObject({ asset, meshes: [{ name: 'Cube.003' }], images: [{ name: '../peau/été.png' }] });
    expect(json.nodes.at(-1)).toMatchObject({ name: 'Body', mesh: 0 });
    expect(Buffer.from((await exported(character, {}, 'fbx')).bytes).includes('___peau_été.png')).toBe(true);
  });

  test.each([
    ['VRMC_vrm', { name: 'Mia', authors: ['Zoë'], allowRedistribution: true, thumbnailImage: 7 }, true],
    ['VRM', { title: 'Mia', author: 'Zoë', licenseName: 'CC0' }, true],
  ])('an avatar with the %s extension keeps its name and author', async (name, meta, allowRedistribution) => {
    const character = await rigged((json) => (json.extensions = { [name]: { meta } }));
    const again = jsonOf((await exported(character, {}, 'vrm')).bytes).extensions.VRMC_vrm.meta;
    expect(again).toMatchObject({ name: 'Mia', authors: ['Zoë'], allowRedistribution });
    expect(again).not.toHaveProperty('thumbnailImage');
  });

  test('what is spoiled is left out', async () => {
    const extras = { copyright: 7, imageNames: 'no', meshNames: [3] };
    const materials = JSON.stringify({ ...JSON.parse(figure.appearance.materials), extras });
    const { bytes } = await exported({ ...figure, appearance: { ...figure.appearance, materials } });
    expect(await gltfIssues(bytes)).toEqual([]);
  });

  test('a WebP texture keeps its bytes, and does not stop a program that has no WebP', async () => {
    const webp = { mimeType: 'image/webp', bytes: new TextEncoder().encode('RIFF....WEBPVP8 ') };
    const materials = JSON.stringify({
      ...JSON.parse(figure.appearance.materials),
      textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
      extensionsUsed: ['EXT_texture_webp'],
      extensionsRequired: ['EXT_texture_webp'],
    });
    const appearance = { ...figure.appearance, materials, images: [webp] };
    const { bytes, codes, character } = await exported({ ...figure, appearance });
    expect([codes, character.appearance.images]).toEqual([['unusual-textures'], [webp]]);
    const { extensionsUsed, extensionsRequired } = jsonOf(bytes);
    expect([extensionsUsed, extensionsRequired]).toEqual([['EXT_texture_webp'], undefined]);
  });
});

test.each(OUTPUT_FORMATS)('one character always gives the same %s', async (format) => {
  const [first, second] = await Promise.all([1, 2].map(() => exportModel(core, figure, format)));
  expect(Buffer.compare(first.bytes, second.bytes)).toBe(0);
});

describe('axes', () => {
  test('a fitted rig has a Root at the floor, +Y along its bones, and rests as it is bound', async () => {
    const [skin] = (await io.readBinary((await exported(figure)).bytes)).getRoot().listSkins();
    const [root, ...others] = skin.listJoints();
    expect([root.getName(), root.getTranslation()[1], root.getRotation()]).toEqual(['Root', 0, [0, 0, 0, 1]]);
    const links = others.filter((joint) => joint.listChildren().length === 1);
    expect(links.length).toBeGreaterThan(10);
    for (const joint of links) {
      expectClose(new Vector3(...joint.listChildren()[0].getTranslation()).normalize().toArray(), [0, 1, 0]);
    }
    skin.listJoints().forEach((joint, j) => {
      const inverse = new Matrix4().fromArray(skin.getInverseBindMatrices().getArray(), 16 * j);
      expectClose(inverse.invert().elements, joint.getWorldMatrix(), 1e-5);
    });
  });

  test('an NXA is given none, and a rig that has its own keeps them', async () => {
    expect((await exported(figure, {}, 'nxa')).character.labels.axes).toHaveLength(0);
    const turn = new Quaternion(0.5, 0.5, 0.5, 0.5).toArray();
    const axes = new Float64Array(figure.labels.names.flatMap(() => turn));
    expectClose((await exported({ ...figure, labels: { ...figure.labels, axes } })).character.labels.axes, axes);
  });
});

describe('names', () => {
  test.each([
    ['godot', ['Root', 'Chest', 'LeftLowerArm', 'RightToes']],
    ['mixamo', ['Root', 'mixamorig:Spine1', 'mixamorig:LeftForeArm', 'mixamorig:RightToeBase']],
    ['unreal', ['root', 'spine_02', 'lowerarm_l', 'ball_r']],
  ])('%s', async (names, expected) => {
    const joints = ['Root', 'Chest', 'LeftLowerArm', 'RightToes'].map((name) => figure.labels.names.indexOf(name));
    // Sinew's own GLB is still known for a fitted rig.
    for (const character of [figure, (await exported(figure)).character]) {
      const { labels } = (await exported(character, { names })).character;
      expect(joints.map((joint) => labels.names[joint])).toEqual(expected);
      expect(new Set(labels.names).size).toBe(labels.names.length);
    }
  });

  test('fingers are renamed, and a joint that the user has named is not', async () => {
    const names = figure.labels.names.with(1, 'Belt').with(2, 'LeftLittleDistal').with(3, 'RightThumbMetacarpal');
    const edited = { ...figure, labels: { ...figure.labels, names } };
    const namesFor = async (scheme) => (await exported(edited, { names: scheme })).character.labels.names.slice(1, 4);
    expect(await namesFor('unreal')).toEqual(['Belt', 'pinky_03_l', 'thumb_01_r']);
    expect(await namesFor('mixamo')).toEqual(['Belt', 'mixamorig:LeftHandPinky3', 'mixamorig:RightHandThumb1']);
  });

  test("a user's own rig and an animal keep theirs, with a warning", async () => {
    const own = (await exported(figure)).character;
    own.labels.names[2] = 'Waist';
    for (const character of [own, dog]) {
      const { codes, character: again } = await exported(character, { names: 'unreal' });
      expect([codes, again.labels.names]).toEqual([['names-kept'], character.labels.names]);
    }
  });
});

describe('T-pose', () => {
  test('the arms are level, and the clips put every joint where they did', async () => {
    const { bytes, character } = await exported(figure, { tPose: true });
    expect(await gltfIssues(bytes)).toEqual([]);
    const drop = (rig) => jointAt(rig, 'LeftUpperArm')[1] - jointAt(rig, 'LeftHand')[1];
    expect(drop(figure)).toBeGreaterThan(0.25);
    expect(drop(character)).toBeCloseTo(0, 5);
    figure.clips.forEach(({ times }, clip) => {
      // The root is keyed anew.
      const belowRoot = (rig, time) => jointsWhen(rig, clip, time).subarray(3);
      for (const time of times) expectClose(belowRoot(character, time), belowRoot(figure, time), 1e-4);
    });
  });

  test('an animal keeps its pose, with a warning', async () => {
    const { codes, character } = await exported(dog, { tPose: true });
    expect(codes).toEqual(['pose-kept']);
    expectClose(character.body.skeleton.positions, dog.body.skeleton.positions);
  });
});

test('only the chosen clips are written', async () => {
  const namesOf = async (clips) => (await exported(figure, { clips })).character.clips.map(({ name }) => name);
  expect(await namesOf(undefined)).toEqual(['run', 'wave']);
  expect(await namesOf([1])).toEqual(['wave']);
  expect(await namesOf([])).toEqual([]);
  await expect(namesOf([2])).rejects.toThrow('There is no clip 2');
});

test('baked tissue is a joint in place of the anchor, and turns no other', async () => {
  const [plain, baked] = await Promise.all([{}, { bakeTissue: true }].map((options) => exported(figure, options)));
  expect([baked.character.anchors, baked.character.labels.names.at(-1)]).toEqual([[], 'SoftTissue1']);
  expectClose(baked.character.labels.axes.subarray(0, -4), plain.character.labels.axes);
});

describe('the command', () => {
  const work = new Workspace();
  afterAll(() => work.remove());
  work.write('figure.nxa', core.writeNxa(figure));

  test('takes --names and --t-pose, and reports what a format cannot hold', async () => {
    const report = work.report('convert figure.nxa -o figure.FBX --names unreal --t-pose');
    expect(report).toMatchObject({ anchors: [], warnings: [{ code: 'tissue-dropped' }] });
    const { character } = await read('figure.fbx', work.read('figure.FBX'));
    expect(jointAt(character, 'hand_r')[1]).toBeCloseTo(jointAt(character, 'upperarm_r')[1], 4);
  });

  test('writes no VRM of an animal', () => {
    work.write('dog.nxa', core.writeNxa(dog));
    const { status, stderr } = work.run('convert dog.nxa -o dog.vrm');
    expect([status, stderr]).toEqual([1, expect.stringContaining('VRM holds only humanoids, and this is a quadruped')]);
    expect(work.list()).not.toContain('dog.vrm');
  });

  const sail = new FbxScene({ centimetresPerUnit: 10 });
  sail.polygon(sail.model('Sail', 'Mesh'), [
    [0, 0, 0],
    [20, 0, 0],
    [0, 20, 0],
  ]);

  test.each([
    ['', 2],
    ['--unit cm', 0.2],
    ['--unit in', 0.508],
  ])('with "%s", 20 of an FBX\'s decimetres are %d m', async (flag, metres) => {
    work.write('sail.fbx', sail.binary());
    work.report(`convert sail.fbx -o sail.nxa --up y --forward z ${flag}`);
    const { positions } = (await read('sail.nxa', work.read('sail.nxa'))).character.body.mesh;
    expect(Math.max(...positions)).toBeCloseTo(metres, 5);
  });

  test.each([
    ['', 0.2],
    ['--unit m', 2],
  ])('with "%s", 2 of a DAE\'s decimetres are %d m', async (flag, metres) => {
    work.write('sail.dae', daeOf({ asset: '<unit meter="0.1"/>' }));
    work.report(`convert sail.dae -o sail.nxa --up y --forward z ${flag}`);
    const { positions } = (await read('sail.nxa', work.read('sail.nxa'))).character.body.mesh;
    expect(Math.max(...positions)).toBeCloseTo(metres, 5);
  });
});
