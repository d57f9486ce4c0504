import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { daeOf } from '../tests/web/support/dae.js';
import { FbxScene } from '../tests/web/support/fbx.js';
import { figureGeometry, figureGltf, plainPng } from '../tests/web/support/models.js';
import { isMagenta } from './support/pixels.js';
import { test } from './support/test.js';

const MAGENTA = plainPng(255, 0, 255);

const { attributes, index } = figureGeometry();
const positions = [...attributes.position.array];
const triangles = Array.from({ length: index.count / 3 }, (_, t) => [...index.array.subarray(3 * t, 3 * t + 3)]);

/** The page shows it in its texture, and rigs it as the command rigs `input`. */
async function expectRigged(app, name, input) {
  await app.shows(name);
  expect((await app.pixels()).filter(isMagenta).length).toBeGreaterThan(5000);
  app.work.report(`rig ${input} -o command.nxa`);
  const download = await app.download('NXA');
  expect(download.name).toBe(`${name}.nxa`);
  expect(download.bytes.equals(app.work.read('command.nxa'))).toBe(true);
}

test('a dropped folder gives its glTF, with side files from its subfolders', async ({ app, page }) => {
  const { gltf, bin, png } = await figureGltf('figure.bin', 'maps/Skin.png');
  const files = { 'source/figure.gltf': gltf, 'source/figure.bin': bin, 'Textures/skin.PNG': png, '._a.glb': 'x' };
  for (const [path, contents] of Object.entries(files)) app.work.write(`hero/${path}`, contents);

  const data = { items: [], files: [`${app.work.folder}/hero`], dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
  }
  await expectRigged(app, 'figure', 'hero');
});

test('a ZIP of a DAE and its texture opens', async ({ app }) => {
  const dae = Buffer.from(daeOf({ positions, polygons: triangles }));
  await app.drop('packed.zip', zipSync({ 'figure.dae': dae, 'textures/Sail Cloth.png': MAGENTA }));
  await expectRigged(app, 'packed', 'packed.zip');
});

test('an FBX in centimetres opens, with the texture that is inside it', async ({ app }) => {
  const scene = new FbxScene();
  const mesh = scene.model('Body', 'Mesh', 0, { scale: 100 });
  scene.polygon(
    mesh,
    positions,
    triangles.flatMap(([a, b, c]) => [a, b, ~c]),
  );
  scene.paint(mesh, 'skin.png', MAGENTA);
  scene.add('NodeAttribute', '', 'Camera', [['Version', [100]]], scene.model('Camera', 'Camera'));
  await app.drop('figure.fbx', scene.binary());
  await expectRigged(app, 'figure', 'figure.fbx');
});

test("a PLY and an STL of over 64 kB open, on a worker's small stack", async ({ app }) => {
  const dense = figureGeometry(2);
  const points = Array.from({ length: dense.attributes.position.count }, (_, v) =>
    dense.attributes.position.array.subarray(3 * v, 3 * v + 3).join(' '),
  );
  const faces = Array.from({ length: dense.index.count / 3 }, (_, t) => [
    ...dense.index.array.subarray(3 * t, 3 * t + 3),
  ]);
  const ply = [
    `ply\nformat ascii 1.0\nelement vertex ${points.length}`,
    'property float x\nproperty float y\nproperty float z',
    `element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header`,
    ...points,
    ...faces.map((face) => `3 ${face.join(' ')}`),
  ];
  const facet = (face) =>
    `facet normal 0 0 0\nouter loop\n${face.map((v) => `vertex ${points[v]}\n`).join('')}endloop\nendfacet`;
  const stl = ['solid figure', ...faces.map(facet), 'endsolid figure'];
  for (const [format, lines] of Object.entries({ ply, stl })) {
    const text = `${lines.join('\n')}\n`;
    expect(text.length).toBeGreaterThan(65_536);
    await app.drop(`as-${format}.${format}`, text);
    await app.shows(`as-${format}`);
    await app.expectAsCommand(`rig as-${format}.${format}`);
  }
});
