import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { PLAIN_SAIL, RIGGED_SAIL, daeOf } from './support/dae.js';
import { core, expectClose, read } from './support/engine.js';
import { plainPng } from './support/models.js';
import { RESAVINGS, cornersOf, jointUnder, jointsAt } from './support/reading.js';
import { gltfIssues } from './support/validator.js';

const CLEAN = daeOf();
const CLOTH = plainPng(1, 2, 3);
const character = async (text) => (await read('SAIL.DAE', text, { 'sail cloth.PNG': CLOTH })).character;

test('a mesh comes with its name and texture, and a lost texture is named', async () => {
  const sail = await character(CLEAN);
  expect(sail.appearance).toMatchObject({ parts: [{ name: "Voile d'été", material: 0 }], images: [{ bytes: CLOTH }] });
  expect(await gltfIssues(await writeModel(core, sail, 'glb'))).toEqual([]);
  expect((await read('sail.dae', CLEAN)).warnings).toMatchObject([
    { code: 'side-files-missing', message: expect.stringContaining('Sail Cloth.png') },
  ]);
});

test.each([
  ['', [1.5, 2, 0]],
  ['<unit meter="0.01"/>', [0.015, 0.02, 0]],
  ['<up_axis> Z_UP </up_axis>', [1.5, 0, -2]],
  ['<unit meter="2"/><up_axis>X_UP</up_axis>', [-4, 3, 0]],
])('the asset "%s" is applied', async (asset, corner) => {
  expectClose(cornersOf(await character(daeOf({ asset }))).slice(12, 15), corner);
});

test('one mesh used twice is there twice, and its mirrored copy still faces outward', async () => {
  const nodes = `${PLAIN_SAIL}<node><translate>0 0 5</translate><scale>-1 2 1</scale>${PLAIN_SAIL}</node>`;
  const corners = cornersOf(await character(daeOf({ nodes })));
  expectClose(corners.slice(0, 9), [0, 0, 0, 1.5, 0, 0, 1.5, 2, 0]);
  expectClose(corners.slice(18, 27), [0, 0, 5, -1.5, 4, 5, -1.5, 0, 5]);
});

test('a skin keeps its joints, their names, its bind shape and its clip', async () => {
  const sail = await character(daeOf({ nodes: RIGGED_SAIL, asset: '<unit meter="2"/>' }));
  expect(sail.labels.names).toEqual(['mast', 'top.L']);
  expect([jointUnder(sail, [3, 1, 0]), jointUnder(sail, [3, 5, 0])]).toEqual(['mast', 'top.L']);
  expect([...sail.clips[0].times]).toEqual([0, 2]);
  expectClose(jointsAt(sail, -1), [0, 0, 0, 0, 6, 0]);
});

test.each([...RESAVINGS, ['no symbol for its one material', (text) => text.replace(' material="paint"', '')]])(
  'with %s it reads as the clean file does',
  async (_, resave) => expect(await character(resave(CLEAN))).toEqual(await character(CLEAN)),
);

test.each([
  [CLEAN.replaceAll('1.5', '1,5'), 'Line 11 of the DAE file has decimal commas'],
  [daeOf({ asset: '<unit meter="0,01"/>' }), 'Line 3 of the DAE file has decimal commas'],
  [CLEAN.replace('1.5', 'NaN'), 'not a number'],
  [daeOf({ polygons: [[0, 1, 9]] }), 'vertex that is missing'],
  [daeOf({ nodes: '' }), 'no faces'],
  [CLEAN.replace('</mesh>', ''), 'The DAE file is malformed'],
  [CLEAN.slice(0, 900), 'truncated'],
  ['<html>Not found</html>', 'not a DAE file'],
])('refusal %# names its cause', async (text, words) => {
  await expect(character(text)).rejects.toThrow(words);
});
