import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, read } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { plainPng } from './support/models.js';
import { RESAVINGS, jointUnder, jointsAt } from './support/reading.js';
import { gltfIssues } from './support/validator.js';

const SLEEVE = [
  [0, 0, 0],
  [1.5, 0, 0],
  [1.5, 200, 0],
  [0, 200, 0],
];

/** An arm that points up, 100 units to the elbow and 100 more to the hand. */
function arm({ shoulderDegrees = [0, 0, 0], elbowName = 'rig:Épaule 2', ...settings } = {}) {
  const scene = new FbxScene(settings);
  const shoulder = scene.model('rig:Shoulder', 'LimbNode', 0, { degrees: shoulderDegrees });
  const elbow = scene.model(elbowName, 'LimbNode', shoulder, { at: [0, 100, 0] });
  const hand = scene.model('Hand', 'LimbNode', elbow, { at: [0, 100, 0] });
  const addSleeve = () => {
    const mesh = scene.model('Sleeve', 'Mesh');
    scene.skin(scene.polygon(mesh, SLEEVE), [
      { bone: elbow, boundAt: [0, 100, 0], vertices: [2, 3] },
      { bone: shoulder, boundAt: [0, 0, 0], vertices: [0, 1] },
    ]);
    return mesh;
  };
  return { scene, shoulder, elbow, hand, addSleeve };
}

function wavingArm() {
  const { scene, elbow, addSleeve } = arm();
  addSleeve();
  scene.turn('Wave', [elbow], [2, 2.5, 3.25], [0, 30, 90]);
  return scene;
}

describe.each(['text', 'binary'])('as %s', (encoding) => {
  const open = (scene, sideFiles) => read('ARM.FBX', scene[encoding](), sideFiles);

  test('a rig in centimetres comes in metres, with its names, weights and clip', async () => {
    const { character, warnings } = await open(wavingArm());
    expect(character.labels.names).toEqual(['rig:Shoulder', 'rig:Épaule 2', 'Hand']);
    expect(character.body.skeleton.parents).toEqual([-1, 0, 1]);
    expectClose(character.body.skeleton.positions, [0, 0, 0, 0, 1, 0, 0, 2, 0]);
    expect(character.body.mesh.triangles).toHaveLength(6);
    expect(jointUnder(character, [0.015, 0, 0])).toBe('rig:Shoulder');
    expect(jointUnder(character, [0.015, 2, 0])).toBe('rig:Épaule 2');
    expect(character.clips).toMatchObject([{ name: 'Wave' }]);
    expect([0, 15, -1].map((key) => character.clips[0].times.at(key))).toEqual([0, 0.5, 1.25]);
    expectClose(jointsAt(character, -1), [0, 0, 0, 0, 1, 0, -1, 1, 0]);
    expect(warnings).toEqual([]);
    expect(await gltfIssues(await writeModel(core, character, 'glb'))).toEqual([]);
  });

  test('a clip needs no mesh', async () => {
    const { scene, shoulder } = arm();
    scene.turn('Swing', [shoulder], [0, 1], [0, -90]);
    expectClose(jointsAt((await open(scene)).character, -1), [0, 0, 0, 1, 0, 0, 2, 0, 0]);
  });

  test('a clip on plain nodes makes joints of them', async () => {
    const scene = new FbxScene();
    const hips = scene.model('Hips', 'Null');
    scene.model('Head', 'Null', hips, { at: [0, 100, 0] });
    scene.turn('Bow', [hips], [0, 1], [0, 90]);
    expectClose(jointsAt((await open(scene)).character, -1).slice(-3), [-1, 0, 0]);
  });

  test('a rig saved in a pose is read as it was bound, and keeps that pose in its clips', async () => {
    const { scene, elbow, addSleeve } = arm({ shoulderDegrees: [0, 0, 90] });
    addSleeve();
    scene.turn('Hold', [elbow], [0, 1], [0, 0]);
    const { character } = await open(scene);
    expectClose(character.body.skeleton.positions, [0, 0, 0, 0, 1, 0, 0, 2, 0]);
    expect(jointUnder(character, [0, 2, 0])).toBe('rig:Épaule 2');
    expectClose(jointsAt(character, 0), [0, 0, 0, -1, 0, 0, -2, 0, 0]);
  });

  test('several skins share one skeleton, a prop rides on its hand, and a camera is no joint', async () => {
    const { scene, hand, addSleeve } = arm();
    addSleeve();
    addSleeve();
    scene.polygon(scene.model('Sword', 'Mesh', hand, { at: [50, 0, 0] }), SLEEVE);
    scene.add('NodeAttribute', '', 'Camera', [['Version', [100]]], scene.model('Camera', 'Camera'));
    const { character } = await open(scene);
    expect(character.labels.names).toHaveLength(3);
    expect(character.appearance.parts.map(({ name }) => name).sort()).toEqual(['Sleeve', 'Sleeve', 'Sword']);
    expect(jointUnder(character, [0.5, 4, 0])).toBe('Hand');
  });

  test('Z-up in metres is stood up, under an armature that is turned and scaled', async () => {
    const scene = new FbxScene({ upAxis: 2, centimetresPerUnit: 100 });
    const armature = scene.model('Armature', 'Null', 0, { degrees: [0, 0, 90], scale: 0.01 });
    scene.model('Hips', 'LimbNode', armature, { at: [50, 0, 100] });
    expectClose((await open(scene)).character.body.skeleton.positions, [0, 1, -0.5]);
  });

  test('two joints with one name are both kept, each with its own keys', async () => {
    const { scene, shoulder, elbow } = arm({ elbowName: 'Hand' });
    scene.turn('Swing', [shoulder, elbow], [0, 1], [0, -90]);
    const { character, warnings } = await open(scene);
    expect(character.labels.names).toEqual(['rig:Shoulder', 'Hand', 'Hand']);
    expectClose(jointsAt(character, -1), [0, 0, 0, 1, 0, 0, 1, -1, 0]);
    expect(warnings).toEqual([]);
  });

  test('textures come from inside the file or beside it, and a lost one is named', async () => {
    const { scene, addSleeve } = arm();
    const [inside, beside] = [plainPng(1, 2, 3), plainPng(4, 5, 6)];
    scene.paint(addSleeve(), 'inside.png', inside);
    scene.paint(addSleeve(), 'C:\\Art\\Beside.PNG');
    scene.paint(addSleeve(), 'lost.png');
    const { character, warnings } = await open(scene, { 'beside.png': beside });
    expect(character.appearance.images.map(({ bytes }) => bytes)).toEqual([inside, beside]);
    expect(warnings).toMatchObject([{ count: 1, message: expect.stringContaining('without lost.png') }]);
    expect(await gltfIssues(await writeModel(core, character, 'glb'))).toEqual([]);
  });

  test.each([
    ['Sinew reads versions 6 and 7', () => arm({ version: 5800 }).scene],
    ['no faces and no skeleton', (scene) => scene.polygon(scene.model('Cloud', 'Mesh'), SLEEVE, [0])],
    ['missing or is not a number', (scene) => scene.polygon(scene.model('Torn', 'Mesh'), SLEEVE, [0, 1, ~9])],
    [
      'form a cycle',
      () => {
        const { scene, shoulder, hand, addSleeve } = arm();
        addSleeve();
        scene.connect(shoulder, hand);
        return scene;
      },
    ],
  ])('a refusal says "%s"', async (words, build) => {
    const blank = new FbxScene();
    const built = build(blank);
    await expect(open(built instanceof FbxScene ? built : blank)).rejects.toThrow(words);
  });

  test.each([0.05, 0.5, 0.85])('cut at %f of its length, it is refused as truncated', async (share) => {
    const file = Buffer.from(wavingArm()[encoding]());
    await expect(read('a.fbx', file.subarray(0, share * file.length))).rejects.toThrow('FBX file is truncated');
  });
});

test.each([...RESAVINGS, ['another first comment', (text) => `;a rig\n${text}`]])(
  'with %s a text file reads as the clean one does',
  async (_, resave) => {
    const clean = wavingArm().text();
    expect(await read('a.fbx', resave(clean))).toEqual(await read('a.fbx', clean));
  },
);

test('a signature outranks a name, and a name alone is not believed', async () => {
  expect((await read('arm.obj', wavingArm().binary())).format).toBe('fbx');
  expect((await read('arm.fbx', readFileSync('tests/fixtures/version-1.nxa'))).format).toBe('nxa');
  const edited = wavingArm()
    .binary()
    .map((byte) => byte || 32);
  await expect(read('a.fbx', edited)).rejects.toThrow('saved or sent as text');
  await expect(read('a.fbx', '<html>Not found</html>')).rejects.toThrow('not an FBX file');
});
