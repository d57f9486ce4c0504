import { expect, test } from 'vitest';
import { read } from './support/engine.js';
import { RESAVINGS, cornersOf } from './support/reading.js';

const FACETS = [
  ['0 0 0', '1.5 0 0', '1.5 2 0'],
  ['0 0 0', '1.5 2 0', '-0 2 0'],
];
const NUMBERS = FACETS.map((corners) => corners.join(' ').split(' ').map(Number));
const facetText = (corners) => [
  'facet normal 0 0 0',
  '\touter loop',
  ...corners.map((corner) => `\t\tvertex ${corner}`),
  '\tendloop',
  'endfacet',
];
const CLEAN = ['solid Été facet', ...FACETS.flatMap(facetText), 'endsolid Été facet', ''].join('\n');

function binary(title = '', facets = NUMBERS) {
  const header = Buffer.alloc(84);
  header.write(title);
  header.writeUInt32LE(facets.length, 80);
  const records = facets.map((numbers) => Buffer.from(new Float32Array([0, 0, 0, ...numbers]).buffer));
  return Buffer.concat([header, ...records.flatMap((record) => [record, Buffer.alloc(2)])]);
}

const character = async (contents) => (await read('SAIL.STL', contents)).character;

test('facets share their vertices again, and get smooth normals', async () => {
  const sail = await character(CLEAN);
  expect(cornersOf(sail)).toEqual(NUMBERS.flat().map(Math.abs));
  expect(sail.body.mesh.positions).toHaveLength(12);
  expect([...sail.appearance.parts[0].attributes[0].values.subarray(0, 3)]).toEqual([0, 0, 1]);
});

test.each([
  ...RESAVINGS,
  ['capitals', (text) => text.toUpperCase()],
  ['two solids', (text) => text.replace('endfacet\nfacet', 'endfacet\nendsolid\nsolid\nfacet')],
  ['binary numbers', () => binary()],
  ['binary numbers under the title "solid", and padding', () => Buffer.concat([binary('solid sail'), Buffer.alloc(7)])],
])('with %s it reads as the clean file does', async (_, resave) => {
  expect(await character(resave(CLEAN))).toEqual(await character(CLEAN));
});

test.each([
  [CLEAN.replaceAll('1.5', '1,5'), 'line 5 of the STL file has decimal commas'],
  [CLEAN.replace('vertex 0 0 0', 'vertex 0 nan 0'), 'line 4 of the STL file is not three numbers'],
  [CLEAN.replace('vertex 0 0 0', ''), 'does not have three vertices'],
  [CLEAN.slice(0, 150), 'truncated'],
  ['solid\nendsolid\n', 'no faces'],
  ['<html>Not found</html>', 'not an STL file'],
  [binary('solid').subarray(0, 150), 'it has 1 of its 2 triangles'],
  [binary('', [[NaN, 0, 0, 1, 0, 0, 0, 1, 0]]), 'not a number'],
])('refusal %# names its cause', async (contents, words) => {
  await expect(character(contents)).rejects.toThrow(words);
});
