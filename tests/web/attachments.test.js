import { PlaneGeometry, Vector3 } from 'three';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportModel } from '../../web/formats/write.ts';
import { loadAvatar } from './support/avatar.js';
import { Workspace } from './support/command.js';
import { core, expectClose, made, read } from './support/engine.js';
import { documentOf, editedGlb, io, plainPng } from './support/models.js';
import { capedGlb } from './support/caped.js';
import { edited, filesOf, followed, opened, sharingOf, tasks } from './support/studio.js';
import { gltfIssues } from './support/validator.js';

const work = new Workspace();
const file = await capedGlb();
const caped = made('nothing', await read('caped.glb', file), { motions: ['run'] });
const jointNamed = ({ labels }, name) => labels.names.indexOf(name);

async function bibGlb(height) {
  const { document, node, primitive } = documentOf(new PlaneGeometry(0.2, 0.3, 4, 6).translate(0, height, 0.165));
  const texture = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(plainPng(0, 255, 0));
  node.setName('Bib');
  primitive.setMaterial(document.createMaterial('Linen').setBaseColorTexture(texture));
  return io.writeBinary(document);
}

beforeAll(async () => {
  work.write('caped.glb', file);
  work.write('rig.glb', (await exportModel(core, caped, 'glb')).bytes);
  work.write('bib.glb', await bibGlb(1.2));
  work.write('far.glb', await bibGlb(11.95));
});
afterAll(() => work.remove());

test('springs ride in a GLB, by the numbers that its joints carry, and are keys only if baked', async () => {
  const plain = (await exportModel(core, caped, 'glb')).bytes;
  const reordered = editedGlb(plain, ({ skins: [skin] }) => {
    skin.joints = [0, ...skin.joints.slice(1).reverse()];
  });
  const { character } = await read('a.glb', reordered);
  const namesIn = ({ springs, labels }) =>
    springs.chains.map(({ joints }) => joints.map(({ joint }) => labels.names[joint]));
  expect(character.labels.names).not.toEqual(caped.labels.names);
  expect(namesIn(character)).toEqual(namesIn(caped));
  expect(namesIn(caped).length).toBeGreaterThanOrEqual(3);

  const turnOfHem = async (format, options) => {
    const { bytes, warnings } = await exportModel(core, caped, format, options);
    const back = (await read(`a.${format}`, bytes)).character;
    const { rotations } = core.nodeTracks(back.body.skeleton, new Float64Array(), back.clips[0])[
      jointNamed(back, 'Cape2_2')
    ];
    return {
      turn: Math.max(...rotations.filter((_, i) => i % 4 === 0).map(Math.abs)),
      warnings,
      chains: back.springs.chains.length,
    };
  };
  expect(await turnOfHem('fbx')).toMatchObject({
    turn: expect.closeTo(0, 4),
    warnings: expect.arrayContaining([expect.objectContaining({ code: 'springs-dropped' })]),
  });
  for (const format of ['glb', 'fbx']) {
    const { turn, chains } = await turnOfHem(format, { bakeTissue: true });
    expect([turn > 0.02, chains]).toEqual([true, 0]);
  }
});

test("three-vrm swings a VRM's cape, keeps it out of a leg, and leaves it at rest as it was modelled", async () => {
  const { bytes } = await exportModel(core, caped, 'vrm');
  expect(await gltfIssues(bytes)).toEqual([]);
  const vrm = await loadAvatar(bytes);
  const hem = vrm.scene.getObjectByName(caped.labels.names[caped.springs.chains[1].joints.at(-1).joint] + 'End');
  const after = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      vrm.update(1 / 60);
      vrm.scene.updateMatrixWorld();
    }
    return hem.getWorldPosition(new Vector3());
  };
  const modelled = after(0);
  expect(after(120).distanceTo(modelled)).toBeLessThan(0.02);
  for (const side of ['left', 'right']) vrm.humanoid.getNormalizedBoneNode(`${side}UpperLeg`).rotation.x = 0.5;
  expect(after(60).z).toBeLessThan(modelled.z - 0.03);

  const back = (await read('a.vrm', bytes)).character.springs;
  const numbersOf = ({ chains }) =>
    chains
      .filter(({ name }) => name === 'Cape')
      .flatMap(({ joints }) => joints.flatMap((one) => [one.frequency, one.damping, one.radius]));
  expectClose(numbersOf(back), numbersOf(caped.springs), 1e-3);
  const radiiOf = ({ colliders }) => colliders.map(({ radius }) => radius);
  expectClose(radiiOf(back), radiiOf(caped.springs));
});

test("a VRM 0's springs are read, and written again with the numbers that they came with", async () => {
  const [first, hips] = ['Cape2_1', 'Hips'].map((name) => jointNamed(caped, name));
  const group = { comment: 'マント', stiffiness: 0.8, dragForce: 0.3, gravityPower: 0.2, hitRadius: 0.02 };
  const secondaryAnimation = {
    boneGroups: [{ ...group, gravityDir: { x: 0, y: -1, z: 0 }, bones: [first], colliderGroups: [0] }],
    colliderGroups: [{ node: hips, colliders: [{ offset: { x: 0, y: 0, z: 0.05 }, radius: 0.1 }] }],
  };
  const glb = (await exportModel(core, caped, 'glb')).bytes;
  const avatar = editedGlb(glb, (json) =>
    Object.assign(json, { extensionsUsed: ['VRM'], extensions: { VRM: { secondaryAnimation } } }),
  );
  const { springs, body } = (await read('old.vrm', avatar)).character;
  expect(springs.chains).toMatchObject([{ name: 'マント', colliders: [0] }]);
  expect(springs.chains[0].joints.map(({ joint }) => joint)).toEqual(
    caped.springs.chains[1].joints.map(({ joint }) => joint),
  );
  expect(springs.colliders[0].from[2]).toBeCloseTo(body.skeleton.positions[3 * hips + 2] - 0.05, 2);

  const vrm = await loadAvatar((await exportModel(core, { ...caped, anchors: [], springs }, 'vrm')).bytes);
  for (const { settings } of vrm.springBoneManager.joints)
    expectClose(
      [settings.stiffness, settings.dragForce, settings.gravityPower, settings.hitRadius],
      [0.8, 0.3, 0.2, 0.02],
      1e-4,
    );
});

test("the page's corrections and presets survive a joint's drag, and are in a link", async () => {
  const start = await opened('caped.glb', file);
  const changed = edited(
    start,
    { kind: 'set-spring', choice: { name: 'Cape', preset: 'floppy' } },
    { kind: 'declare', declared: { kind: 'prop', dabs: [0, 1.7, 0.1], radius: 0 } },
    { kind: 'remove-joint', joint: 'Cape1_2', mirrored: false },
    { kind: 'move-joint', joint: 'LeftLowerArm', to: [0.45, 1.41, 0], mirrored: true },
  );
  const { springs, labels, body } = changed.character;
  expect(springs.chains.map(({ joints }) => joints[0].frequency)).toEqual(
    springs.chains.map(() => core.springPreset('floppy').frequency),
  );
  expect(springs.chains[0].joints).toHaveLength(start.character.springs.chains[0].joints.length - 1);
  expect(labels.names[body.anatomy.roles.indexOf('socket')]).toMatch(/Socket$/);

  const served = {
    ...changed,
    original: { ...changed.original, origin: { url: 'http://127.0.0.1/caped.glb', bytes: file.length } },
  };
  const { recipe } = await tasks.readLink(
    (await tasks.writeLink(served, sharingOf(served), 'http://127.0.0.1/')).address.split('#')[1],
  );
  expect(recipe).toMatchObject({ attachments: changed.recipe.attachments, springs: changed.recipe.springs });
  const copy = await followed((await tasks.writeLink(changed, sharingOf(changed), 'http://127.0.0.1/')).address);
  const { rotations } = copy.preview.playback.tracks[jointNamed(copy.work.character, 'Cape2_2')];
  expect(Math.max(...rotations.filter((_, i) => i % 4 === 0).map(Math.abs))).toBeGreaterThan(0.01);

  const outfitted = (await tasks.transfer(changed, filesOf('bib.glb', await bibGlb(1.2)), false, {})).work.character;
  expect(outfitted.appearance.parts.map(({ name }) => name)).toEqual(['Body', 'Cape', 'Bib']);
  expect(outfitted.body.weights.subarray(0, body.weights.length)).toEqual(body.weights);
});

test('the command corrects a part, and meets a budget with the joints that an export adds', () => {
  const report = work.report(
    'rig caped.glb -o a.glb --attach Cape=armour:Chest --twist --names unreal --max-joints 30 --spring Head=stiff --spring Head:frequency=9',
  );
  expect(report.attachments).toEqual([{ kind: 'armour', carrier: 'Chest', joints: [], chains: 0 }]);
  expect(report.springs).toMatchObject([{ name: 'Head', joints: ['head'], frequency: 9 }]);
  expect(report.joints).toBeOneOf([29, 30]);
  expect(work.report('inspect a.glb').skeleton.map(({ name }) => name)).toContain('thigh_twist_01_l');
  work.report('convert rig.glb -o a.vrm --max-joints 32');
  expect(work.report('inspect a.vrm').joints).toBeLessThanOrEqual(32);
  expect(work.run('dyna rig.glb -o a.glb --spring Hair=cloth')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('its chains are Cape'),
  });
});

test('twist joints are driven in a clip that is added later', async () => {
  const twisted = await read('a.glb', (await exportModel(core, caped, 'glb', { twist: true })).bytes);
  const rig = made('rig', twisted, { motions: ['range-of-motion'] });
  const { rotations } = core.nodeTracks(rig.body.skeleton, new Float64Array(), rig.clips[0])[
    jointNamed(rig, 'LeftUpperArmTwist1')
  ];
  expect(Math.max(...rotations.filter((_, i) => i % 4 === 0).map(Math.abs))).toBeGreaterThan(0.01);
});

test("transfer keeps the rig's joints, axes and bind poses, and each mesh's own texture", async () => {
  expect(work.report('transfer rig.glb caped.glb bib.glb -o outfit.glb').transferred).toMatchObject([
    { input: 'caped.glb', matched: expect.closeTo(1, 1) },
    { input: 'bib.glb' },
  ]);
  expect(await gltfIssues(work.read('outfit.glb'))).toEqual([]);
  const [rig, outfit] = await Promise.all(
    ['rig.glb', 'outfit.glb'].map(async (name) => (await io.readBinary(work.read(name))).getRoot()),
  );
  const [own, theirs] = [rig, outfit].map((root) => root.listSkins()[0]);
  expect(theirs.listJoints().map((joint) => joint.getName())).toEqual(own.listJoints().map((joint) => joint.getName()));
  expectClose(theirs.getInverseBindMatrices().getArray(), own.getInverseBindMatrices().getArray(), 1e-5);
  const bib = outfit
    .listMeshes()
    .find((mesh) => mesh.getName() === 'Bib')
    .listPrimitives()[0];
  expect(new Uint8Array(bib.getMaterial().getBaseColorTexture().getImage())).toEqual(plainPng(0, 255, 0));
  expect(work.run('transfer rig.glb bib.glb far.glb -o none.glb')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/far\.glb: The mesh lies 10 m from the rig/),
  });
});
