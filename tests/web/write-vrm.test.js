import { VRMRequiredHumanBoneName } from '@pixiv/three-vrm';
import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { exportModel } from '../../web/formats/write.ts';
import { loadAvatar } from './support/avatar.js';
import { dressedCharacter } from './support/dressed.js';
import { core, expectClose, read, sample } from './support/engine.js';
import { figureGlb } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const figure = await dressedCharacter(0.8);

async function loaded(character, options) {
  const { bytes } = await exportModel(core, character, 'vrm', options);
  const vrm = await loadAvatar(bytes);
  const placeOf = (bone) => vrm.humanoid.getRawBoneNode(bone).getWorldPosition(new Vector3());
  return { vrm, placeOf };
}

test('the file is valid glTF, and its clips are left out with a warning', async () => {
  const { bytes, warnings } = await exportModel(core, figure, 'vrm');
  expect(await gltfIssues(bytes)).toEqual([]);
  expect(warnings).toMatchObject([{ code: 'clips-dropped', count: 2 }]);
});

test('three-vrm finds every bone by its role, whatever the names, and terms that grant nothing', async () => {
  const { vrm } = await loaded(figure, { names: 'unreal' });
  for (const bone of Object.values(VRMRequiredHumanBoneName)) expect(vrm.humanoid.getRawBoneNode(bone)).not.toBeNull();
  const names = ['hips', 'neck', 'head', 'leftLowerArm', 'rightToes'].map(
    (bone) => vrm.humanoid.getRawBoneNode(bone).name,
  );
  expect(names).toEqual(['pelvis', 'neck_01', 'head', 'lowerarm_l', 'ball_r']);
  expect(vrm.meta).toMatchObject({ metaVersion: '1', avatarPermission: 'onlyAuthor', allowRedistribution: false });
});

test('it stands in a T on the floor, facing +Z, however it was placed', async () => {
  const lying = core.standUpright(figure, { frame: { up: '-z', forward: 'y' }, metresPerUnit: 1 });
  lying.body.anatomy.upright = { up: 'z', forward: '-y' };
  const { vrm, placeOf } = await loaded(lying);
  const direction = (from, to) => placeOf(to).sub(placeOf(from)).normalize().toArray();
  expectClose(direction('leftUpperArm', 'leftHand'), [1, 0, 0], 1e-5);
  expectClose(direction('rightUpperArm', 'rightHand'), [-1, 0, 0], 1e-5);
  expectClose(direction('leftUpperLeg', 'leftFoot'), [0, -1, 0], 1e-5);
  expect(direction('leftFoot', 'leftToes')[2]).toBeGreaterThan(0.5);
  expect(new Box3().setFromObject(vrm.scene, true).min.y).toBeCloseTo(0, 4);
});

test('morph targets become expressions, but for one that shows by default', async () => {
  const { vrm } = await loaded(figure);
  expect(Object.keys(vrm.expressionManager.presetExpressionMap)).toEqual(['happy']);
  expect(Object.keys(vrm.expressionManager.customExpressionMap)).toEqual(['Réach']);
  vrm.expressionManager.setValue('happy', 1);
  vrm.update(0);
  expect(vrm.scene.getObjectByName('Body').morphTargetInfluences).toEqual([1, 0, 0.25]);
});

/** The height of the skin at the anchor, against the hips, in each frame after they drop by a centimetre. */
async function ringing(anchor) {
  const { vrm } = await loaded({ ...figure, anchors: [anchor] });
  const mesh = vrm.scene.getObjectByName('Body');
  const vertexAt = (vertex) => mesh.getVertexPosition(vertex, new Vector3());
  const gaps = Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
    vertexAt(vertex).distanceTo(new Vector3(...anchor.position)),
  );
  const nearest = gaps.indexOf(Math.min(...gaps));
  const atRest = vertexAt(nearest).y - 0.01;
  vrm.humanoid.getNormalizedBoneNode('hips').position.y -= 0.01;
  return Array.from({ length: 120 }, () => {
    vrm.update(1 / 60);
    vrm.scene.updateMatrixWorld();
    return vertexAt(nearest).y - atRest;
  });
}

test.each([0, 3])("at firmness %d the skin rings at the anchor's frequency, and settles", async (firmness) => {
  const anchor = core.atFirmness(figure.anchors[0], firmness);
  const heights = await ringing(anchor);
  const crossings = heights.flatMap((y, frame) =>
    y * heights[frame + 1] < 0 ? [frame + y / (y - heights[frame + 1])] : [],
  );
  const [{ frequency }] = core.measureTissue(figure.body, [anchor], []).anchors;
  expect(heights[0]).toBeGreaterThan(0.005);
  expect(60 / (crossings[2] - crossings[0]) / frequency).toBeCloseTo(1, 1);
  expect(Math.abs(heights.at(-1))).toBeLessThan(1e-5);
});

test('tissue with half the travel moves half as far, and tissue with none gets no spring', async () => {
  const [anchor] = figure.anchors;
  const [[full], [half]] = [await ringing(anchor), await ringing({ ...anchor, maxDisplacement: 0.016 })];
  expect(half / full).toBeCloseTo(0.5, 2);
  const { vrm } = await loaded({ ...figure, anchors: [{ ...anchor, maxDisplacement: 0 }] });
  expect(vrm.springBoneManager).toBeFalsy();
});

test('a creature and a bare mesh are refused', async () => {
  const shark = sample('shark');
  await expect(exportModel(core, shark, 'vrm')).rejects.toThrow('only humanoids, and this is a creature');
  await expect(exportModel(core, (await read('a.glb', await figureGlb())).character, 'vrm')).rejects.toThrow(
    'rig it first',
  );
});
