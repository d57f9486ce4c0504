import { expect, test } from 'vitest';
import { expectClose, read } from './support/engine.js';
import { plainPng } from './support/models.js';
import { RESAVINGS, materialsOf, valuesOf } from './support/reading.js';

const HEADER = `ply
format ascii 1.0
comment Maison d'été
element vertex 5
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
`;
const POINTS = ['0 0 0', '1.5 0 0', '1.5 1 0', '1 2 0', '0 1 0'];
const CLEAN = `${HEADER}${POINTS.map((point) => `${point} 255 128 0\n`).join('')}5 0 1 2 3 4\n`;

function binary(order) {
  const inOrder = (words) => (order === 'big' ? Buffer.from(words.buffer).swap32() : Buffer.from(words.buffer));
  return Buffer.concat([
    Buffer.from(HEADER.replace('ascii', `binary_${order}_endian`)),
    ...POINTS.flatMap((point) => [inOrder(new Float32Array(point.split(' '))), Buffer.from([255, 128, 0])]),
    Buffer.from([5]),
    inOrder(new Int32Array([0, 1, 2, 3, 4])),
  ]);
}

const character = async (contents, sideFiles) => (await read('HOUSE.PLY', contents, sideFiles)).character;

test('a polygon becomes triangles, and colours become linear', async () => {
  const house = await character(CLEAN);
  expect([...house.body.mesh.positions]).toEqual(POINTS.join(' ').split(' ').map(Number));
  expect([...house.body.mesh.triangles]).toEqual([0, 1, 2, 0, 2, 3, 0, 3, 4]);
  expectClose(valuesOf(house, 'COLOR_0').subarray(0, 3), [1, 0.21586, 0], 1e-5);
});

test("a scan's texture is found, with the coordinates of each face's corners", async () => {
  const scan = CLEAN.replace('comment', 'comment TextureFile My Scan.png\ncomment')
    .replace('end_header', 'property list uchar float texcoord\nend_header')
    .replace('2 3 4', '2 3 4 10 0 0 1 0 1 0.25 0.5 1 0 0.25');
  const house = await character(scan, { 'my scan.png': plainPng(1, 2, 3) });
  expect(house.appearance.images).toHaveLength(1);
  expect([...valuesOf(house, 'TEXCOORD_0')]).toEqual([0, 1, 1, 1, 1, 0.75, 0.5, 0, 0, 0.75]);
});

test('each face takes the texture that it numbers', async () => {
  const scan = CLEAN.replace('comment', 'comment TextureFile a.png\ncomment TextureFile b.png\ncomment')
    .replace('face 1', 'face 2')
    .replace('end_header', 'property list uchar float texcoord\nproperty int texnumber\nend_header')
    .replace('5 0 1 2 3 4', '3 0 1 2 6 0 0 1 0 1 1 1\n4 0 2 3 4 8 0 0 1 0 1 1 0 1 0');
  const [a, b] = [plainPng(1, 2, 3), plainPng(4, 5, 6)];
  const house = await character(scan, { 'a.png': a, 'b.png': b });
  const { parts, images, materials } = house.appearance;
  const imageOf = ({ material }) => {
    const { index } = materialsOf(house)[material].pbrMetallicRoughness.baseColorTexture;
    return images[JSON.parse(materials).textures[index].source].bytes;
  };
  expect(parts.map((part) => [part.triangleCount, imageOf(part)])).toEqual([
    [1, b],
    [2, a],
  ]);
});

test.each([
  ...RESAVINGS,
  ['other spellings', (text) => text.replaceAll('float', 'float32').replace('vertex_indices', 'vertex_index')],
  [
    'a property that Sinew has no use for',
    (text) =>
      text
        .replace('element face', 'property list uchar float quality\nelement face')
        .replaceAll('128 0', '128 0 2 0.5 0.5'),
  ],
  ['little-endian numbers', () => binary('little')],
  ['big-endian numbers', () => binary('big')],
])('with %s it reads as the clean file does', async (_, resave) => {
  expect(await character(resave(CLEAN))).toEqual(await character(CLEAN));
});

test.each([
  [CLEAN.replaceAll('1.5', '1,5'), 'Line 15 of the PLY file has decimal commas'],
  [CLEAN.replace('1.5', 'nan'), 'not a number'],
  [CLEAN.replace('2 3 4', '2 3 9'), 'uses vertex 9, but it has only 5'],
  [CLEAN.replace('face 1', 'face 0'), 'point cloud'],
  [CLEAN.replace('face 1', 'face 2000000000'), 'Sinew takes at most'],
  [CLEAN.replace('float x', 'real x'), 'does not allow: "property real x"'],
  [CLEAN.replace('5 0 1', '-5 0 1'), 'a list of -5 values'],
  [CLEAN.replace('vertex 5', 'vertex 17000000'), 'truncated'],
  [CLEAN.slice(0, -4), 'truncated'],
  [CLEAN.slice(0, 60), 'ends inside its header'],
  [binary('little').subarray(0, -1), 'truncated'],
  ['v 0 0 0', 'not a PLY file'],
])('refusal %# names its cause', async (contents, words) => {
  await expect(character(contents)).rejects.toThrow(words);
});
