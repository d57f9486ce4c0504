import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, read } from './support/engine.js';
import { plainPng } from './support/models.js';
import { materialsOf, valuesOf } from './support/reading.js';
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
  ['a continued line and CRLF', CLEAN.replace('f 1 2 3', 'f 1 2 \\\n3').replaceAll('\n', '\r\n')],
  ['a comment that ends in a backslash', CLEAN.replace('v 0 0 0', '# From C:\\Art\\\nv 0 0 0')],
  ['faces before their vertices', `o Sail\nf 1 2 3\nf 1 3 4\n${CLEAN.replace(/^[of].*/gm, '')}`],
  ['faces of two corners', `${CLEAN.replace('f 1 3 4', 'f 2 4\nf 1 3 4')}f 2 4\n`],
  ['a fourth coordinate', CLEAN.replace('v 0 2 0', 'v 0 2 0 1')],
  ['a closing zero byte', `${CLEAN.trim()}\0`],
  ['no final newline', CLEAN.trim()],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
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

test('each object is a part, and keeps the material of the one before', async () => {
  const text = `${CLEAN.replace('f 1 3 4', 'usemtl Red #2\ng empty\ng Jib\tno. 2\nf 1 3 4')}usemtl Blue\nf 1 2 4\nusemtl Red #2\nf 2 3 4`;
  const { parts, materials } = (await character(text)).appearance;
  const names = JSON.parse(materials).materials.map(({ name }) => name);
  expect(parts.map(({ name, material, triangleCount }) => [name, names[material], triangleCount])).toEqual([
    ['Sail', '', 1],
    ['Jib no. 2', 'Red #2', 2],
    ['Jib no. 2', 'Blue', 1],
  ]);
});

test('corners take their own normals and coordinates, and a face with no normal is flat', async () => {
  const sail = await character(CLEAN.replace('f 1 2 3', 'vt 0.5 0.25\nvt nan nan\nvn 0 2 0\nf 1/1/1 2/-1/-1 3//1'));
  expect([...valuesOf(sail, 'NORMAL')]).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
  expect([...valuesOf(sail, 'TEXCOORD_0').subarray(0, 6)]).toEqual([0.5, 0.75, 0, 1, 0, 1]);
});

test('vertex colours become linear, if every vertex of the object has one', async () => {
  const coloured = CLEAN.replace(/^v .*/gm, '$& 1 0.5 0');
  expectClose(valuesOf(await character(coloured), 'COLOR_0').subarray(0, 3), [1, 0.21404, 0], 1e-5);
  expect(await character(coloured.replace(' 1 0.5 0', ''))).toEqual(await character(CLEAN));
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

test('each material is from the last library before it that has one of its name', async () => {
  const obj = CLEAN.replace('f 1 2 3', 'mtllib a.mtl\nusemtl Dye\nf 1 2 3\nmtllib b c.mtl d.mtl\nusemtl Dye');
  const libraries = {
    'a.mtl': 'newmtl Dye\nTr 0.25',
    'b c.mtl': 'newmtl Dye\nTr 0.5',
    'd.mtl': 'newmtl Dye\nnewmtl Tar\nKd 0',
  };
  const { character, warnings } = await read('sail.obj', `${obj}usemtl Tar\nf 4 2 1\n`, libraries);
  expect(materialsOf(character).map((material) => material.pbrMetallicRoughness.baseColorFactor)).toEqual([
    [0.5, 0.5, 0.5, 0.75],
    [0.5, 0.5, 0.5, 0.5],
    [0, 0, 0, 1],
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  [`${CLEAN}l 1 3\n`, 'lines-dropped'],
  [`${CLEAN}v 5 5 5\n`, 'points-dropped'],
])('what is no face is said to be left out', async (text, code) => {
  expect((await read('sail.obj', text)).warnings).toMatchObject([{ code, count: 1 }]);
});

test('a file that is cut anywhere inside a face is refused as truncated', async () => {
  const quads = Array.from(
    { length: 5 },
    (_, quad) => `f ${[1, 2, 3, 4].map((i) => `${4 * quad + i}/1/1`).join(' ')}\n`,
  );
  const whole = `${'v 0 0 0\n'.repeat(20)}vt 0 0\nvn 0 0 1\n${quads.join('')}`;
  const first = whole.indexOf(quads[2]);
  for (let end = first + 1; end < first + quads[2].length; end++) {
    await expect(character(whole.slice(0, end))).rejects.toMatchObject({ code: 'truncated' });
  }
});

test.each([
  ['', 'The file is empty.'],
  [CLEAN.slice(0, -3), 'truncated: it ends inside a face'],
  [`${CLEAN}v 1 2`, 'truncated: it ends inside a vertex'],
  [Buffer.from(Uint32Array.from(`\ufeff${CLEAN}`, (letter) => letter.codePointAt(0)).buffer), 'UTF-32'],
  [CLEAN.replaceAll('1.5', '1,5'), 'line 3 of the OBJ file has decimal commas'],
  [CLEAN.replace('v 0 2 0', 'v 0 nan 0'), 'line 5 of the OBJ file is not three numbers'],
  [CLEAN.replace('f 1 3 4', 'f 1 3 9'), 'uses a vertex that the file does not have'],
  [CLEAN.replace('f 1 3 4', 'f 0 3 4'), 'The face on line 7 of the OBJ file uses a vertex'],
  [CLEAN.replace('f 1 3 4', 'f 1 3 -5').replaceAll('\n', '\r\n'), 'The face on line 7 of the OBJ file uses a vertex'],
  [`${CLEAN}vt 0,5 0,5`, 'Line 8 of the OBJ file has decimal commas'],
  [CLEAN.replace(/f.*/g, ''), 'has no faces'],
])('refusal %# names its cause', async (text, words) => {
  await expect(character(text)).rejects.toThrow(words);
});
