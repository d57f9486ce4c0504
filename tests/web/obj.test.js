import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, read } from './support/engine.js';
import { plainPng } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const CLEAN = ['o Sail', 'v 0 0 0', 'v 1.5 0 0', 'v 1.5 2 0', 'v 0 2 0', 'f 1 2 3', 'f 1 3 4', ''].join('\n');
const character = async (text) => (await read('model.obj', text)).character;

test('shared vertices stay shared, and get normals', async () => {
  const { body, appearance } = await character(CLEAN);
  expect([...body.mesh.positions]).toEqual([0, 0, 0, 1.5, 0, 0, 1.5, 2, 0, 0, 2, 0]);
  expect([...body.mesh.triangles]).toEqual([0, 1, 2, 0, 2, 3]);
  expect(appearance.parts).toMatchObject([{ name: 'Sail', attributes: [{ semantic: 'NORMAL' }] }]);
  expect([...appearance.parts[0].attributes[0].values.subarray(0, 3)]).toEqual([0, 0, 1]);
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['tabs', CLEAN.replaceAll(' ', '\t')],
  ['indents and trailing spaces', CLEAN.replaceAll('\n', '  \n  ')],
  ['exponents', CLEAN.replaceAll('1.5', '+15E-1')],
  ['negative indices', CLEAN.replace('f 1 2 3', 'f -4 -3 -2')],
  ['a polygon', CLEAN.replace('f 1 2 3\nf 1 3 4', 'f 1 2 3 4')],
  ['a continued line', CLEAN.replace('f 1 2 3', 'f 1 2\\\n3')],
  ['comments', `# v 1,5\n${CLEAN.replace('f 1 2 3', 'f 1 2 3 # the first half')}`],
  ['a loose edge', `${CLEAN}l 1 3\n`],
  ['no final newline', CLEAN.trim()],
])('with %s it reads as the clean file does', async (_, text) => {
  expect(await character(text)).toEqual(await character(CLEAN));
});

test('each material makes a part, and V is counted from the top', async () => {
  const text =
    'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nusemtl Jupe\nf 1/1 2/1 3/1\nusemtl Été\nf 3/1 2/1 1/1\n';
  const { character, warnings } = await read('model.obj', text);
  expect(JSON.parse(character.appearance.materials).materials.map(({ name }) => name)).toEqual(['Jupe', 'Été']);
  expect(character.appearance.parts.map(({ material }) => material)).toEqual([0, 1]);
  expect(character.appearance.parts[0].attributes.find(({ semantic }) => semantic === 'TEXCOORD_0').values[1]).toBe(
    0.75,
  );
  expect(warnings).toMatchObject([{ code: 'side-files-missing', message: expect.stringContaining('without a.mtl') }]);
});

test('an MTL gives colours and textures, whatever the folders and case of its references', async () => {
  const obj = `mtllib My Sail.mtl\n${CLEAN.replace('f 1 2 3', 'usemtl Dyed\nf 1 2 3\nusemtl Printed')}usemtl Lost\nf 4 2 1\n`;
  const mtl = [
    'newmtl Dyed\r\nKd\t0.5 0.25 1\r\nd 0.5',
    'newmtl Printed\r\nKd 0.6 0.6 0.6\r\nmap_Kd -s 1 1 1 C:\\Art\\2 Stripes.PNG',
    'newmtl Lost\r\nmap_Kd lost.png',
  ].join('\r\n');
  const image = plainPng(1, 2, 3);
  const { character, warnings } = await read('sail.obj', obj, { 'my sail.mtl': mtl, '2 stripes.png': image });
  expect(JSON.parse(character.appearance.materials).materials).toMatchObject([
    { alphaMode: 'BLEND', pbrMetallicRoughness: { baseColorFactor: [0.5, 0.25, 1, 0.5] } },
    { pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1], baseColorTexture: { index: 0 } } },
    { name: 'Lost' },
  ]);
  expect(character.appearance.images).toEqual([{ mimeType: 'image/png', bytes: image }]);
  expect(warnings).toMatchObject([{ count: 1, message: expect.stringContaining('without lost.png') }]);
  expect(await gltfIssues(await writeModel(core, character, 'glb'))).toEqual([]);
});

test.each([
  ['', 'The file is empty.'],
  [CLEAN.replaceAll('1.5', '1,5'), 'line 3 of the OBJ file has decimal commas'],
  [CLEAN.replace('v 0 2 0', 'v 0 nan 0'), 'line 5 of the OBJ file is not three numbers'],
  [CLEAN.replace('f 1 3 4', 'f 1 3 9'), 'uses a vertex that the file does not have'],
  [CLEAN.replace(/f.*/g, ''), 'has no faces'],
])('refusal %# names its cause', async (text, words) => {
  await expect(character(text)).rejects.toThrow(words);
});
