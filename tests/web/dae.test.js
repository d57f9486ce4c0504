import { expect, test } from 'vitest';
import { keptIn, keptOfClips } from '../../web/engine/kept.ts';
import { writeModel } from '../../web/formats/write.ts';
import { PLAIN_SAIL, RIGGED_SAIL, daeOf, source } from './support/dae.js';
import { core, expectClose, read } from './support/engine.js';
import { plainPng } from './support/models.js';
import { RESAVINGS, areasOf, cornersOf, jointUnder, jointsAt, jointsAtTime } from './support/reading.js';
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

/** The sail, with its polygon replaced by a primitive of that kind. */
const withFaces = (kind, lists, positions) =>
  daeOf({ positions }).replace(
    /<polylist[^]*<\/polylist>/,
    `<${kind} count="1"><input semantic="VERTEX" source="#vertices" offset="0"/>${lists}</${kind}>`,
  );

test.each([
  ['tristrips', '<p>3 0 2 1</p>'],
  ['trifans', '<p>0 1 2 3</p>'],
  ['triangles', '<p>0 1 2 0 2 3</p>'],
  ['polygons', '<p>0 1 2</p><p>0 2 3</p>'],
])('%s fill the sail, all facing one way', async (kind, lists) => {
  expect(areasOf(await character(withFaces(kind, lists)))).toEqual([1.5, 1.5]);
});

test("a polygon's hole stays open", async () => {
  const squares = [0, 0, 0, 3, 0, 0, 3, 3, 0, 0, 3, 0, 1, 1, 0, 1, 2, 0, 2, 2, 0, 2, 1, 0];
  const areas = areasOf(await character(withFaces('polygons', '<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph>', squares)));
  expect([Math.min(...areas) > 0, areas.reduce((sum, area) => sum + area)]).toEqual([true, 8]);
});

test.each([
  ['NORMALIZED', [0, 0, 0, 1.5, 0, 0, 1.5, 2, 1, 0, 2, 0]],
  ['RELATIVE', [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]],
])('a %s morph is kept, with its name, weight and keys, beneath a skin', async (method, target) => {
  const libraries = `<library_geometries><geometry id="full" name="Full wind"><mesh>${source('positions', 3, target)}
<vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices></mesh></geometry></library_geometries>
<library_controllers><controller id="wind"><morph source="#sail" method="${method}">
${source('targets', 1, ['full'], 'IDREF_array')}${source('weights', 1, [0.25])}
<targets><input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#weights"/></targets>
</morph></controller></library_controllers>
<library_animations><animation>${source('times', 1, [1, 3])}${source('gusts', 1, [0, 1])}
<sampler id="gust"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#gusts"/></sampler>
<channel source="#gust" target="weights(0)"/></animation></library_animations>`;
  const sail = await character(
    daeOf({ nodes: RIGGED_SAIL, libraries }).replace('<skin source="#sail"', '<skin source="#wind"'),
  );
  const morph = { name: 'Full wind', weight: 0.25, vertices: Uint32Array.of(2), positions: Float32Array.of(0, 0, 1) };
  expect(sail.appearance.parts).toMatchObject([{ morphs: [morph] }]);
  expect(jointUnder(sail, [1.5, 2.5, 0])).toBe('top.L');
  const [{ values }] = keptOfClips(keptIn(sail), sail.clips)[0].tracks;
  expect([values[0], values.at(-1)]).toEqual([0, 1]);
});

test('separate curves for each angle are combined, and a Bézier eases', async () => {
  const nodes = `<node id="mast" type="JOINT"><rotate sid="z">0 0 1 0</rotate><rotate sid="x">1 0 0 0</rotate>
<node id="top" type="JOINT"><translate>0 1 0</translate></node></node>`;
  const curve = (axis, interpolation) => `<animation>
${source('times', 1, [0, 1])}${source('angles', 1, [0, 90])}${source('how', 1, [interpolation, interpolation], 'Name_array')}
${source('in', 2, [-1 / 3, 0, 2 / 3, 90])}${source('out', 2, [1 / 3, 0, 4 / 3, 90])}
<sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#angles"/>
<input semantic="INTERPOLATION" source="#how"/><input semantic="IN_TANGENT" source="#in"/>
<input semantic="OUT_TANGENT" source="#out"/></sampler><channel source="#keys" target="mast/${axis}.ANGLE"/></animation>`;
  const libraries = `<library_animations>${curve('z', 'LINEAR')}${curve('x', 'BEZIER')}</library_animations>`;
  const [z, x] = [0.2, 0.104].map((share) => (share * Math.PI) / 2);
  const top = [-Math.sin(z) * Math.cos(x), Math.cos(z) * Math.cos(x), Math.sin(x)];
  expectClose(jointsAtTime(await character(daeOf({ nodes, libraries })), 0.2), [0, 0, 0, ...top], 1e-5);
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
  [withFaces('lines', '<p>0 1</p>'), 'Points and lines were left out'],
  [daeOf({ nodes: '<node id="a"><instance_node url="#a"/></node>' }), 'form a cycle'],
  [daeOf({ nodes: RIGGED_SAIL }).replace('top_L mast', 'boom mast'), 'the joint boom, which the scene does not have'],
  [CLEAN.replace('</mesh>', ''), 'The DAE file is malformed'],
  [CLEAN.slice(0, 900), 'truncated'],
  ['<html>Not found</html>', 'not a DAE file'],
])('refusal %# names its cause', async (text, words) => {
  await expect(character(text)).rejects.toThrow(words);
});
