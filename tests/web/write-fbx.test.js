import { KHRTextureTransform } from '@gltf-transform/extensions';
import { Euler, MathUtils, PlaneGeometry, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { spread } from '../../web/formats/morphs.ts';
import { exportModel } from '../../web/formats/write.ts';
import { PAINT, dressedCharacter } from './support/dressed.js';
import { core, expectClose, read } from './support/engine.js';
import { documentOf, io } from './support/models.js';
import { atCorners, posedAt } from './support/posing.js';
import { cornersOf, valuesOf } from './support/reading.js';

async function throughFbx(character, options) {
  return (await read('again.fbx', (await exportModel(core, character, 'fbx', options)).bytes)).character;
}

const figure = await dressedCharacter();

describe('a rig that is read back', async () => {
  const again = await throughFbx(figure);

  test('has its mesh, its joints and its clips', () => {
    expectClose(cornersOf(again), cornersOf(figure));
    const parentsByName = ({ labels: { names }, body }) =>
      new Map(names.map((name, j) => [name, names[body.skeleton.parents[j]]]));
    expect(parentsByName(again)).toEqual(parentsByName(figure));
    expect(again.clips.map(({ name }) => name)).toEqual(['run', 'wave']);
  });

  test('deforms as it did, at every key', () => {
    figure.clips[0].times.forEach((time, key) => {
      const same = again.clips[0].times.findIndex((other) => Math.abs(other - time) < 1e-5);
      expectClose(atCorners(again, posedAt(again, same), 3), atCorners(figure, posedAt(figure, key), 3), 1e-4);
    });
  });

  test('has its UV sets, colours, material and texture bytes', () => {
    for (const [semantic, width] of Object.entries({ NORMAL: 3, TEXCOORD_0: 2, TEXCOORD_1: 2, COLOR_0: 3 })) {
      const [after, before] = [again, figure].map((one) => atCorners(one, valuesOf(one, semantic), width));
      expectClose(after, before, 1e-4);
    }
    expect(JSON.parse(again.appearance.materials).materials).toMatchObject([{ name: 'Paint' }]);
    expect(again.appearance.images).toEqual([{ mimeType: 'image/png', bytes: PAINT }]);
  });

  test('has its morph targets', () => {
    const [[after], [before]] = [again, figure].map(({ appearance }) => appearance.parts);
    expect(after.morphs).toMatchObject(before.morphs.map(({ name, weight }) => ({ name, weight })));
    const offsets = (character, { morphs, vertexCount }) =>
      morphs.flatMap(({ positions, vertices }) => atCorners(character, spread(positions, vertices, vertexCount), 3));
    expectClose(offsets(again, after), offsets(figure, before));
  });
});

test('two joints with one name both keep their keys', async () => {
  const names = figure.labels.names.map((name) => name.replace('Right', 'Left'));
  const model = await read(
    'twins.fbx',
    (await exportModel(core, { ...figure, labels: { ...figure.labels, names } }, 'fbx')).bytes,
  );
  expect(model.warnings).toEqual([]);
  expect(model.character.labels.names).toEqual(expect.arrayContaining(['LeftHand', 'LeftHand_2']));
});

test('a skeleton with no mesh keeps its clips', async () => {
  const empty = core.emptyCharacter();
  const motion = {
    ...empty,
    body: { ...empty.body, skeleton: figure.body.skeleton },
    labels: figure.labels,
    clips: figure.clips,
  };
  const again = await throughFbx(motion);
  expect([again.labels.names.length, again.clips.length]).toEqual([figure.labels.names.length, 2]);
});

test("a mesh with no rig keeps each part's colour, and has its texture's transform in its UVs", async () => {
  const { document, node, primitive } = documentOf(new PlaneGeometry(2, 2));
  const texture = document.createTexture().setMimeType('image/png').setImage(PAINT);
  const tiled = document.createMaterial('Tiled').setBaseColorTexture(texture);
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  transform
    .setOffset([0.5, 0])
    .setRotation(Math.PI / 2)
    .setScale([2, 3]);
  tiled.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
  const red = document.createMaterial('Red').setBaseColorFactor([0.5, 0.1, 0, 1]);
  node.getMesh().addPrimitive(primitive.clone().setMaterial(red));
  primitive.setMaterial(tiled);

  const again = await throughFbx((await read('square.glb', await io.writeBinary(document))).character);
  expect(again.appearance.parts).toMatchObject([
    { name: 'Body', material: 0 },
    { name: 'Body', material: 1 },
  ]);
  expectClose(
    JSON.parse(again.appearance.materials).materials[1].pbrMetallicRoughness.baseColorFactor,
    [0.5, 0.1, 0, 1],
    1e-4,
  );
  // The first corners were at (0, 1), (0, 0) and (1, 1).
  expectClose(valuesOf(again, 'TEXCOORD_0').subarray(0, 6), [3.5, 0, 0.5, 0, 3.5, -2]);
});

test.each([
  ['Sinew', 0.5],
  ['Other', 0.214],
])('a colour of 0.5 in a file by %s is %d in linear light', async (creator, red) => {
  const materials = JSON.stringify({ materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.5, 0, 0, 1] } }] });
  const { bytes } = await exportModel(core, { ...figure, appearance: { ...figure.appearance, materials } }, 'fbx');
  const signed = Buffer.from(Buffer.from(bytes).toString('latin1').replaceAll('Sinew', creator), 'latin1');
  const [material] = JSON.parse((await read('signed.fbx', signed)).character.appearance.materials).materials;
  expect(material.pbrMetallicRoughness.baseColorFactor[0]).toBeCloseTo(red, 3);
});

test.each([0, 0.02, 0.5])('angles follow a turn that passes %d radians from their pole', (miss) => {
  const axis = new Vector3(Math.sin(miss), Math.cos(miss), 0);
  const turned = (seconds) => new Quaternion().setFromAxisAngle(axis, 2 * seconds);
  const rotations = new Float64Array([0, 1, 2, 3].flatMap((seconds) => turned(seconds).toArray()));
  const { times, angles: keys } = core.eulerCurves(new Float64Array([0, 1, 2, 3]), rotations);
  for (let seconds = 0.005; seconds < 3; seconds += 0.01) {
    const key = times.findLastIndex((time) => time <= seconds);
    const t = MathUtils.inverseLerp(times[key], times[key + 1], seconds);
    const angles = [0, 1, 2].map((i) => MathUtils.lerp(keys[3 * key + i], keys[3 * key + 3 + i], t));
    const error = new Quaternion().setFromEuler(new Euler(...angles, 'ZYX')).angleTo(turned(seconds));
    expect(MathUtils.radToDeg(error)).toBeLessThan(0.5);
  }
});
