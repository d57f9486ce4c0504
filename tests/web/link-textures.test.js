import { PNG } from 'pngjs';
import { describe, expect, test, vi } from 'vitest';
import { splitIntoParts } from '../../web/engine/layout.ts';
import { joined } from '../../web/formats/join.ts';
import { exportModel } from '../../web/formats/write.ts';
import { originalOfCopy } from '../../web/share/open-link.ts';
import { coatsOf } from '../../web/share/packed-coats.ts';
import { packMesh } from '../../web/share/packed-mesh.ts';
import { packRig } from '../../web/share/packed-rig.ts';
import { Reducer } from '../../web/share/reducer.ts';
import { surfacesOf } from '../../web/share/surfaces.ts';
import { core } from './support/engine.js';
import { figureGeometry } from './support/models.js';
import { opened } from './support/studio.js';
import { stripedPng, texturedGlb } from './support/textured.js';
import { gltfIssues } from './support/validator.js';

// Shrinking a texture needs a canvas, and is tested in a browser. Opening one only needs to know that it decodes.
const decode = vi.fn(async (blob) => ({ ...PNG.sync.read(Buffer.from(await blob.arrayBuffer())), close() {} }));
vi.stubGlobal('createImageBitmap', decode);

const png = stripedPng(32);
const geometry = figureGeometry();
const { position, uv } = geometry.attributes;
// Tiled, and on both sides of 0.
for (let i = 0; i < uv.count; i++) uv.setXY(i, 3 * position.getX(i), position.getY(i));
const work = await opened('figure.glb', await texturedGlb(png, geometry));

/** The textured figure, with a plain one behind it. */
const { body } = work.character;
const behind = { ...body.mesh, positions: body.mesh.positions.map((x, i) => (i % 3 === 2 ? x - 1 : x)) };
const character = joined(work.character, { ...core.emptyCharacter(), body: { ...body, mesh: behind } });
const surfaces = surfacesOf(character);
const { coats, numbers } = coatsOf(surfaces, character.appearance.images);
const mesh = await packMesh((await Reducer.of(character, surfaces, numbers)).downTo(4000));
const copy = { ...packRig(work.rig), anchors: [], mesh, coats, images: [png] };

test('a copy has a part for each coat and one for plain colours, with its UVs in their places', async () => {
  const copied = (await originalOfCopy(core, copy)).character;
  const [plain, coated] = surfacesOf(copied);
  expect([splitIntoParts(copied).length, plain.map, coated.map.image.bytes]).toEqual([2, undefined, png]);
  const { positions } = coated.part;
  const errors = coated.map.uvs.map((t, i) => Math.abs(t - (i % 2 ? 1 : 3) * positions[3 * (i >> 1) + (i % 2)]));
  expect(Math.max(...errors)).toBeLessThan(0.003);
  expect(await gltfIssues((await exportModel(core, copied, 'glb')).bytes)).toEqual([]);
});

describe('a damaged texture', () => {
  test.each([
    ['cut short', { images: [png.slice(0, 40)] }],
    ['empty', { images: [new Uint8Array()] }],
    ['markup', { images: [new TextEncoder().encode('<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>')] }],
    ['missing', { images: [] }],
    ['worn by vertices, with no coat', { coats: [] }],
    ['without UVs', { mesh: { ...mesh, uvs: undefined } }],
    ['with too few UVs', { mesh: { ...mesh, uvs: { ...mesh.uvs, vertices: mesh.uvs.vertices.slice(0, 99) } } }],
  ])('is refused if it is %s', async (_, damage) => {
    await expect(originalOfCopy(core, { ...copy, ...damage })).rejects.toMatchObject({ code: 'corrupted' });
  });

  test('that claims to be huge is refused before it is decoded', async () => {
    const huge = png.slice();
    for (const at of [16, 20]) new DataView(huge.buffer).setUint32(at, 30_000);
    decode.mockClear();
    await expect(originalOfCopy(core, { ...copy, images: [huge] })).rejects.toThrow('texture in it has been altered');
    expect(decode).not.toHaveBeenCalled();
  });
});
