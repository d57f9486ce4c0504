// What three-vrm makes of an avatar before and after it has been through Sinew, in each version.
import { SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { presetsAmong } from '../../web/formats/gltf/vrm-presets.ts';
import { exportModel } from '../../web/formats/write.ts';
import { joined } from '../../web/formats/join.ts';
import { behaviourOf, loadAvatar } from './support/avatar.js';
import { jsonOf } from './support/documents.js';
import { dressedCharacter } from './support/dressed.js';
import { core, made, read } from './support/engine.js';
import { documentOf, editedGlb, io } from './support/models.js';
import { jointAt } from './support/posing.js';
import { gltfIssues } from './support/validator.js';

const figure = { ...(await dressedCharacter()), anchors: [], clips: [] };
const written = (character, avatar) => exportModel(core, character, 'vrm', { avatar });
const loaded = async (character, avatar) => loadAvatar((await written(character, avatar)).bytes);
const opened = async (bytes) =>
  made('rig', await read('a.nxa', core.writeNxa(made('rig', await read('a.vrm', bytes)))));

/** The figure's file with eyes, a jaw and a braid that are in no skin, and with the extensions that `describe` gives. */
async function authored(version, describe) {
  return editedGlb((await written(figure, { version })).bytes, (json) => {
    const node = (name) => json.nodes.findIndex((one) => one.name === name);
    const ahead = version === 0 ? -1 : 1;
    const add = (name, parent, [x, y, z]) =>
      (json.nodes[node(parent)].children ??= []).push(
        json.nodes.push({ name, translation: [ahead * x, y, ahead * z] }) - 1,
      );
    add('eye_l', 'Head', [0.03, 0.1, 0.08]);
    add('eye_r', 'Head', [-0.03, 0.1, 0.08]);
    add('chin', 'Head', [0, 0.03, 0.02]);
    add('braid', 'Head', [0, 0.1, -0.1]);
    add('braid_end', 'braid', [0, -0.2, -0.02]);
    describe(json, node, {
      leftEye: node('eye_l'),
      rightEye: node('eye_r'),
      jaw: node('chin'),
      chest: node('UpperChest'),
    });
  });
}

const range = (xRange, yRange) => ({ curve: [0, 0, 0, 1, 1, 1, 1, 0], xRange, yRange });

// At the shade's green, sRGB agrees with the gamma of 2.2 by which three-vrm reads version 0.
const VERSION_0 = await authored(0, ({ extensions: { VRM } }, node, bones) => {
  const others = VRM.humanoid.humanBones.filter(({ bone }) => !/chest/i.test(bone));
  VRM.humanoid.humanBones = [...others, ...Object.entries(bones).map(([bone, node]) => ({ bone, node }))];
  VRM.meta = {
    title: 'Zero',
    author: 'A studio',
    allowedUserName: 'Everyone',
    violentUssageName: 'Allow',
    sexualUssageName: 'Disallow',
    commercialUssageName: 'Allow',
    licenseName: 'CC0',
    texture: 0,
  };
  VRM.blendShapeMaster.blendShapeGroups = [
    { name: 'Grin', presetName: 'joy', binds: [{ mesh: 0, index: 1, weight: 60 }], isBinary: true },
    {
      name: 'Blush',
      presetName: 'unknown',
      binds: [],
      materialValues: [{ materialName: 'Paint', propertyName: '_Color', targetValue: [1, 0, 0, 1] }],
    },
  ];
  Object.assign(VRM.firstPerson, {
    firstPersonBoneOffset: { x: 0, y: 0.1, z: 0.07 },
    lookAtHorizontalOuter: range(60, 14),
    meshAnnotations: [{ mesh: 0, firstPersonFlag: 'ThirdPersonOnly' }],
  });
  VRM.secondaryAnimation = {
    colliderGroups: [{ node: node('Neck'), colliders: [{ offset: { x: 0.01, y: 0, z: -0.03 }, radius: 0.05 }] }],
    boneGroups: [
      {
        stiffiness: 0.7,
        gravityPower: 0.2,
        gravityDir: { x: 0, y: -1, z: 0 },
        dragForce: 0.3,
        center: -1,
        hitRadius: 0.02,
        bones: [node('braid')],
        colliderGroups: [0],
      },
    ],
  };
  VRM.materialProperties = [
    {
      name: 'Paint',
      shader: 'VRM/MToon',
      renderQueue: 2450,
      keywordMap: { _ALPHATEST_ON: true },
      tagMap: {},
      floatProperties: {
        _BlendMode: 1,
        _Cutoff: 0.3,
        _ShadeShift: -0.2,
        _ShadeToony: 0.6,
        _OutlineWidthMode: 1,
        _OutlineWidth: 0.4,
      },
      vectorProperties: { _Color: [1, 1, 1, 1], _ShadeColor: [1, 0.389, 0, 1] },
      textureProperties: { _MainTex: 0, _ShadeTexture: 0 },
    },
  ];
});

const VERSION_1 = await authored(1, (json, node, bones) => {
  const { VRMC_vrm: vrm } = json.extensions;
  delete vrm.humanoid.humanBones.upperChest;
  for (const [bone, node] of Object.entries(bones)) vrm.humanoid.humanBones[bone] = { node };
  Object.assign(vrm.meta, { name: 'One', allowRedistribution: true, thumbnailImage: 0 });
  vrm.expressions = {
    preset: { blink: { morphTargetBinds: [{ node: node('Body'), index: 1, weight: 0.8 }], overrideMouth: 'block' } },
    custom: { Shift: { textureTransformBinds: [{ material: 0, scale: [2, 0.5], offset: [0.25, 0.125] }] } },
  };
  vrm.lookAt = {
    type: 'bone',
    offsetFromHeadBone: [0, 0.1, 0.07],
    rangeMapVerticalUp: { inputMaxValue: 45, outputScale: 8 },
  };
  const link = { stiffness: 0.7, gravityPower: 0.2, dragForce: 0.3, hitRadius: 0.02, gravityDir: [0, -1, 0] };
  json.extensions.VRMC_springBone = {
    specVersion: '1.0',
    springs: [{ center: node('Hips'), joints: [{ node: node('braid'), ...link }, { node: node('braid_end') }] }],
  };
  json.nodes[node('chin')].extensions = {
    VRMC_node_constraint: { specVersion: '1.0', constraint: { rotation: { source: node('eye_l') } } },
  };
  const mtoon = {
    specVersion: '1.0',
    shadeColorFactor: [1, 0.125, 0],
    shadingShiftFactor: -0.1,
    shadingToonyFactor: 0.8,
    shadeMultiplyTexture: { index: 0 },
  };
  json.materials[0].extensions = { VRMC_materials_mtoon: mtoon };
  json.extensionsUsed.push('VRMC_springBone', 'VRMC_node_constraint', 'VRMC_materials_mtoon');
});

describe.each([
  [0, VERSION_0],
  [1, VERSION_1],
])('an avatar of version %d', async (own, source) => {
  const [character, before] = [await opened(source), behaviourOf(await loadAvatar(source))];

  test.each([0, 1])('behaves the same in version %d, after an NXA', async (version) => {
    const { bytes, warnings } = await written(character, { version });
    const after = behaviourOf(await loadAvatar(bytes));
    expect([Object.keys(before.expressions).length, Object.keys(before.toon), before.bones.jaw[0]]).toEqual([
      2,
      ['Paint'],
      'chin',
    ]);
    // Version 0 swings a chain's last node too.
    expect({ ...after, springs: after.springs.braid }).toEqual({ ...before, springs: before.springs.braid });
    expect(before.springs.braid.stiffness).toBe(0.7);
    expect(warnings.map(({ code }) => code)).toEqual(own > version ? ['vrm-0-lacks'] : []);
    // The validator objects to the name "VRM", and to MToon's beside its unlit stand-in.
    expect(
      (await gltfIssues(bytes)).filter((issue) => !/^(INVALID_EXTENSION_NAME_FORMAT|MULTIPLE_EXTENSIONS)/.test(issue)),
    ).toEqual([]);
  });

  test('keeps its terms and its picture word for word in that version, and a GLB says that it does not', async () => {
    const metaOf = (bytes) => (({ VRM, VRMC_vrm }) => (VRM ?? VRMC_vrm).meta)(jsonOf(bytes).extensions);
    expect(metaOf((await written(character, { version: own })).bytes)).toEqual(metaOf(source));
    expect((await exportModel(core, character, 'glb')).warnings).toMatchObject([{ code: 'vrm-data-dropped' }]);
  });
});

test('a constraint keeps its source', async () => {
  const [constraint] = (await loaded(await opened(VERSION_1))).nodeConstraintManager.constraints;
  expect([constraint.destination.name, constraint.source.name]).toEqual(['chin', 'eye_l']);
});

test("version 0's CC0 grants as much in version 1, but for what its author ruled out", async () => {
  expect((await loaded(await opened(VERSION_0))).meta).toMatchObject({
    name: 'Zero',
    authors: ['A studio'],
    avatarPermission: 'everyone',
    commercialUsage: 'corporation',
    creditNotation: 'unnecessary',
    allowRedistribution: true,
    modification: 'allowModificationRedistribution',
    allowExcessivelyViolentUsage: true,
    allowExcessivelySexualUsage: false,
  });
});

test('a title, an author and a licence can be set in either version', async () => {
  const chosen = { title: 'Héro', author: 'Our team', licence: 'cc-by-nc-nd' };
  expect((await loaded(figure, chosen)).meta).toMatchObject({
    name: 'Héro',
    authors: ['Our team'],
    commercialUsage: 'personalNonProfit',
    modification: 'prohibited',
    allowRedistribution: true,
    otherLicenseUrl: 'https://creativecommons.org/licenses/by-nc-nd/4.0/',
  });
  const { meta } = await loaded(await opened(VERSION_0), { ...chosen, version: 0 });
  expect(meta).toMatchObject({
    title: 'Héro',
    author: 'Our team',
    licenseName: 'CC_BY_NC_ND',
    commercialUssageName: 'Disallow',
  });
  await expect(written(figure, { licence: 'mine' })).rejects.toThrow('licence is one of');
});

test('version 0 faces -Z, and none of its joints is turned', async () => {
  const { nodes, skins } = jsonOf((await written(figure, { version: 0 })).bytes);
  expect(new Set(skins[0].joints.map((joint) => nodes[joint].rotation.map(Math.abs).join()))).toEqual(
    new Set(['0,0,0,1']),
  );
  expect(nodes.find(({ name }) => name === 'LeftHand').translation[0]).toBeLessThan(-0.1);
});

test.each([0, 1])('in version %d, eyeballs turn to what the avatar looks at', async (version) => {
  const head = figure.labels.names.indexOf('Head');
  let character = figure;
  for (const x of [0.035, -0.035]) {
    const ball = new SphereGeometry(0.015, 8, 6).translate(...jointAt(figure, 'Head')).translate(x, 0.08, 0.09);
    const eye = (await read('eye.glb', await io.writeBinary(documentOf(ball).document))).character;
    eye.body.weights = Uint16Array.from(
      { length: 8 * ball.attributes.position.count },
      (_, i) => [head, 0, 0, 0, 4096, 0, 0, 0][i % 8],
    );
    character = joined(character, eye);
  }
  const vrm = await loaded(character, { version });
  const eye = vrm.humanoid.getRawBoneNode('leftEye');
  const [ahead, between] = [version === 0 ? -1 : 1, vrm.lookAt.getLookAtWorldPosition(new Vector3())];
  expect(
    eye
      .getWorldPosition(new Vector3())
      .sub(between)
      .distanceTo(new Vector3(0.035 * ahead, 0, 0)),
  ).toBeLessThan(1e-3);
  vrm.lookAt.lookAt(between.clone().add(new Vector3(ahead, 0, ahead)));
  vrm.update(0);
  expect(eye.getWorldDirection(new Vector3()).x).toBeCloseTo(Math.sin((5 * Math.PI) / 180), 2);
  const joints = figure.labels.names.length;
  expect(
    jsonOf((await exportModel(core, character, 'vrm', { avatar: { version }, maxJoints: joints })).bytes).skins[0]
      .joints,
  ).toHaveLength(joints);
});

test.each([
  [
    'VRoid',
    ['Face.M_F00_000_00_Fcl_ALL_Joy', 'Fcl_MTH_A', 'Fcl_EYE_Close', 'Fcl_EYE_Close_L', 'Fcl_EYE_Joy'],
    { happy: [0], aa: [1], blink: [2], blinkLeft: [3] },
  ],
  [
    'VRChat',
    ['vrc.v_aa', 'body:blendShape1.vrc_v_ee', 'vrc.blink_left', 'vrc.blink_right', 'vrc.v_sil'],
    { aa: [0], ee: [1], blink: [2, 3], blinkLeft: [2], blinkRight: [3] },
  ],
  [
    'ARKit',
    ['jawOpen', 'eyeBlink_L', 'EyeBlinkRight', 'eyeLookOutLeft', 'eyeLookInRight', 'mouthFunnel'],
    { aa: [0], oh: [5, 0], blink: [1, 2], blinkLeft: [1], blinkRight: [2], lookLeft: [3, 4] },
  ],
  ['no', ['A', 'E', 'Bulge'], {}],
])('targets with %s names make their presets', (_, names, expected) => {
  const found = presetsAmong(names).map(([preset, mix]) => [preset, mix.map(([name]) => names.indexOf(name))]);
  expect(Object.fromEntries(found)).toEqual(expected);
});
