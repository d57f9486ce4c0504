import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, read } from './support/engine.js';
import { FbxScene, property } from './support/fbx.js';
import { plainPng } from './support/models.js';
import { materialsOf } from './support/reading.js';
import { gltfIssues } from './support/validator.js';

const OBJ = 'mtllib a.mtl\nusemtl Hair\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';
const open = (statements, images) => read('a.obj', OBJ, { 'a.mtl': `newmtl Hair\n${statements}`, ...images });

/** One row of pixels. */
const pngOf = (width, channels, data, more) =>
  encodePng({ width, height: 1, channels, data: Uint8Array.from(data), ...more });
const BROWN = pngOf(1, 3, [90, 60, 30]);

function pixelsOf({ appearance }, { index }) {
  const { bytes } = appearance.images[JSON.parse(appearance.materials).textures[index].source];
  return [...PNG.sync.read(Buffer.from(bytes)).data];
}

test.each([
  ['a grey', pngOf(2, 1, [0, 255])],
  ['a colour', pngOf(2, 3, [0, 0, 0, 255, 255, 255])],
  ['an alpha', pngOf(2, 2, [255, 0, 7, 255])],
  ['one bit a pixel', pngOf(2, 1, [0b01000000], { depth: 1 })],
  ['sixteen bits', pngOf(2, 1, [], { depth: 16, data: Uint16Array.of(0, 65535) })],
  [
    'a palette',
    pngOf(2, 1, [1, 0], {
      palette: [
        [255, 255, 255],
        [0, 0, 0],
      ],
    }),
  ],
])('an opacity map of %s becomes the alpha of the colour', async (_, mask) => {
  const { character, warnings } = await open('map_Kd a.png\nmap_d b.png', { 'a.png': BROWN, 'b.png': mask });
  const [{ alphaMode, pbrMetallicRoughness }] = materialsOf(character);
  expect([alphaMode, warnings]).toEqual(['MASK', []]);
  expect(pixelsOf(character, pbrMetallicRoughness.baseColorTexture)).toEqual([90, 60, 30, 0, 90, 60, 30, 255]);
});

test('an opacity map in a JPEG cuts a plain colour', async () => {
  const grey = encodeJpeg({ width: 1, height: 1, data: [100, 100, 100, 255] }, 100).data;
  const { character } = await open('Kd 1 0 0\nmap_d b.jpg', { 'b.jpg': grey });
  const [{ baseColorFactor, baseColorTexture }] = materialsOf(character).map((one) => one.pbrMetallicRoughness);
  expect(baseColorFactor).toEqual([1, 0, 0, 1]);
  expectClose(pixelsOf(character, baseColorTexture), [255, 255, 255, 100], 2);
});

test('an image that is both colour and opacity is kept as it is', async () => {
  const { character } = await open('map_Kd a.png\nmap_d a.png', { 'a.png': BROWN });
  expect([materialsOf(character)[0].alphaMode, character.appearance.images]).toMatchObject([
    'MASK',
    [{ bytes: BROWN }],
  ]);
});

test('a damaged opacity map is named, and the colour is kept', async () => {
  const { character, warnings } = await open('map_Kd a.png\nmap_d b.png', {
    'a.png': BROWN,
    'b.png': BROWN.slice(0, 40),
  });
  expect(character.appearance.images).toMatchObject([{ bytes: BROWN }]);
  expect(warnings).toMatchObject([{ count: 1, message: expect.stringContaining('without b.png') }]);
});

test('scale, offset, clamping and a normal map are kept, in a valid GLB', async () => {
  const statements = 'map_Kd -s 2 4 1 -o 0.5 0.25 -clamp on a.png\nmap_Bump -bm 0.5 n.png\nmap_Ka a.png';
  const { character, warnings } = await open(statements, { 'a.png': BROWN, 'n.png': plainPng(128, 128, 255) });
  const [{ pbrMetallicRoughness, normalTexture }] = materialsOf(character);
  // The bottom of the image, at V = 1 in glTF, goes to 1 - 0.25.
  expect(pbrMetallicRoughness.baseColorTexture.extensions).toEqual({
    KHR_texture_transform: { scale: [2, 4], offset: [0.5, -3.25] },
  });
  expect(JSON.parse(character.appearance.materials).samplers).toEqual([{ wrapS: 33071, wrapT: 33071 }]);
  expect([normalTexture, warnings]).toEqual([{ index: 1, scale: 0.5 }, []]);
  const issues = await gltfIssues(await writeModel(core, character, 'glb'));
  // Without tangents, a viewer makes its own.
  expect(issues.filter((issue) => !JSON.stringify(issue).includes('GENERATED_TANGENT_SPACE'))).toEqual([]);
});

test('a height map and a specular map are said to be left out', async () => {
  const { character, warnings } = await open('bump h.png\nmap_Ks s.png', {
    'h.png': plainPng(9, 9, 9),
    's.png': BROWN,
  });
  expect(character.appearance.images).toEqual([]);
  expect(warnings).toMatchObject([{ code: 'maps-dropped', message: expect.stringContaining('without h.png, s.png') }]);
});

test.each([
  [
    "Maya's Standard Surface",
    ['Maya|baseColor', 'Maya|specularRoughness', 'Maya|metalness'],
    (scene, material) => {
      const shader = scene.add('Implementation', '', '', [
        ['Properties70', [], [property('RenderAPI', 'KString', 'OSL')]],
      ]);
      scene.connect(material, shader);
      const names = { base_color: 'baseColor', specular_roughness: 'specularRoughness', metalness: 'metalness' };
      const entries = Object.entries(names).map(([semantic, name]) => [
        'Entry',
        [`Maya|${name}`, 'FbxPropertyEntry', semantic, 'FbxSemanticEntry'],
      ]);
      scene.add('BindingTable', '', '', entries, shader);
    },
  ],
  [
    "3ds Max's Physical Material",
    ['base_color', 'roughness', 'metalness'].map((name) => `3dsMax|Parameters|${name}_map`),
    () => {},
  ],
])('%s keeps its colour, roughness and metalness', async (_, slots, addShader) => {
  const scene = new FbxScene();
  const mesh = scene.model('Body', 'Mesh');
  scene.polygon(mesh, [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
  const classId = [property('3dsMax|ClassIDa', 'int', 0x3d6b1cec), property('3dsMax|ClassIDb', 'int', 0xdeadc001)];
  const material = scene.add(
    'Material',
    'Armour',
    '',
    [
      ['ShadingModel', ['unknown']],
      ['Properties70', [], classId],
    ],
    mesh,
  );
  addShader(scene, material);
  [BROWN, pngOf(1, 1, [70]), pngOf(1, 1, [200])].forEach((image, i) =>
    scene.map(material, slots[i], `${i}.png`, image),
  );
  const { character, warnings } = await read('a.fbx', scene.text());
  const [{ baseColorTexture, metallicRoughnessTexture }] = materialsOf(character).map(
    (one) => one.pbrMetallicRoughness,
  );
  expect(pixelsOf(character, baseColorTexture)).toEqual([90, 60, 30, 255]);
  expect([pixelsOf(character, metallicRoughnessTexture).slice(1, 3), warnings]).toEqual([[70, 200], []]);
});

test.each([
  [0, []],
  [30, [{ code: 'map-rotation-dropped', message: expect.stringContaining('skin.png') }]],
])('a texture that is turned by %d degrees says what is left out', async (degrees, expected) => {
  const scene = new FbxScene();
  const mesh = scene.model('Body', 'Mesh');
  scene.polygon(mesh, [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
  const material = scene.add('Material', 'Skin', '', [['ShadingModel', ['lambert']]], mesh);
  scene.map(material, 'DiffuseColor', 'skin.png', BROWN, [property('Rotation', 'Vector', 0, 0, degrees)]);
  expect((await read('a.fbx', scene.text())).warnings).toMatchObject(expected);
});
