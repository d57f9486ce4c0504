import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { PlaneGeometry } from 'three';
import { afterAll, describe, expect, test } from 'vitest';
import { readModel } from '../../web/formats/read.ts';
import { writeModel } from '../../web/formats/write.ts';
import { COMMAND, Workspace } from './support/command.js';
import { daeOf } from './support/dae.js';
import { core, read } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { documentOf, editedGlb, figureGeometry, figureGlb, io } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const work = new Workspace();
const limits = core.limits();
afterAll(() => work.remove());

const rowsOf = (array) => Array.from({ length: array.length / 3 }, (_, i) => array.subarray(3 * i, 3 * i + 3));
const plyHeader = (encoding, vertices, faces, countType = 'uchar') =>
  `ply\nformat ${encoding} 1.0\nelement vertex ${vertices}\nproperty float x\nproperty float y\nproperty float z\n` +
  `element face ${faces}\nproperty list ${countType} uint vertex_indices\nend_header\n`;
const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

// Node's heap is limited by default, to as little as 2 GB, and typed arrays lie outside it.
describe("a dense mesh is read outside JavaScript's heap", () => {
  const { attributes, index } = figureGeometry(10);
  const [points, faces] = [rowsOf(attributes.position.array), rowsOf(new Uint32Array(index.array))];
  const words = points.map((point) => Array.from(point, (x) => x.toFixed(6)).join(' '));
  const lines = (...groups) => groups.flat().join('\n');

  test.each([
    [
      'dense.obj',
      () =>
        lines(
          words.map((point) => `v ${point}`),
          faces.map((face) => `f ${face.map((vertex) => vertex + 1).join(' ')}`),
        ),
    ],
    [
      'dense.stl',
      () =>
        lines(
          'solid',
          faces.map(([a, b, c]) => `facet vertex ${words[a]} vertex ${words[b]} vertex ${words[c]} endfacet`),
          'endsolid',
        ),
    ],
    [
      'text.ply',
      () =>
        lines(
          plyHeader('ascii', points.length, faces.length),
          words,
          faces.map((face) => `3 ${face.join(' ')}`),
        ),
    ],
    [
      'binary.ply',
      () =>
        Buffer.concat([
          Buffer.from(plyHeader('binary_little_endian', points.length, faces.length)),
          bytesOf(attributes.position.array),
          ...faces.flatMap((face) => [Buffer.of(3), bytesOf(face)]),
        ]),
    ],
  ])('%s', (name, contents) => {
    work.write(name, contents());
    const call = ['--max-old-space-size=24', COMMAND, 'inspect', name, '--json'];
    const { status, stdout } = spawnSync(process.execPath, call, { cwd: work.folder, encoding: 'utf8' });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).triangles).toBe(432_000);
  });
});

describe('a file just past a limit is refused by its count', () => {
  const sides = limits.triangles + 3;
  const binaryStl = () => {
    const file = Buffer.alloc(84 + 50 * (limits.triangles + 1));
    file.writeUInt32LE(limits.triangles + 1, 80);
    return file;
  };

  test.each([
    ['triangles', 'one polygon.obj', () => `v 0 0 0\nf${' 1'.repeat(sides)}\n`],
    ['vertices', 'points.obj', () => `${'v\n'.repeat(limits.vertices + 1)}f 1 2 3\n`],
    ['triangles', 'one polygon.ply', () => `${plyHeader('ascii', 1, 1, 'uint')}0 0 0\n${sides}${' 0'.repeat(sides)}\n`],
    ['vertices', 'points.ply', () => plyHeader('ascii', limits.vertices + 1, 1)],
    ['triangles', 'text.stl', () => `solid\n${'endfacet\n'.repeat(limits.triangles + 1)}endsolid\n`],
    ['triangles', 'binary.stl', binaryStl],
  ])('of %s, in %s', async (things, name, contents) => {
    const message = `This needs ${limits[things] + 1} ${things}, and Sinew takes at most ${limits[things]}.`;
    await expect(read(name, contents())).rejects.toMatchObject({ code: 'over-limit', message });
  });
});

describe('a small file that would expand past a limit is refused from what it declares', () => {
  const glbWith = async (edit, geometry = new PlaneGeometry()) =>
    editedGlb(await io.writeBinary(documentOf(geometry).document), edit);
  const addNodes = (json, count, node) =>
    Array.from({ length: count }, () => {
      json.scenes[0].nodes.push(json.nodes.length);
      return json.nodes.push(node) - 1;
    });
  const instanced = () => glbWith((json) => addNodes(json, 300, { mesh: 0 }), new PlaneGeometry(1, 1, 100, 100));
  const jointed = () => glbWith((json) => (json.skins = [{ joints: addNodes(json, limits.joints + 1, {}) }]));
  const nested = () =>
    glbWith((json) => {
      while (json.nodes.length < 100_000) json.nodes.push({ children: [json.nodes.length - 1] });
    });
  const zeros = { componentType: 5126, type: 'MAT4', count: 1e7 };
  const packed = { buffer: 0, byteLength: 4, mode: 'ATTRIBUTES', byteStride: 256, count: 1e7 };

  /** Of one triangle, which is said to be one polygon with that many corners. */
  const fbxOf = (encoding, corners) => {
    const scene = new FbxScene();
    scene.polygon(scene.model('Body', 'Mesh'), [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ]);
    if (encoding === 'text') return scene.text().replace('PolygonVertexIndex: *3', `PolygonVertexIndex: *${corners}`);
    const file = scene.binary();
    const array = file.indexOf('PolygonVertexIndex') + 'PolygonVertexIndex'.length;
    file.writeUInt32LE(corners, array + 1);
    return file;
  };
  const daeWith = (sides) => daeOf().replace('<vcount>4', `<vcount>${sides}`);

  test.each([
    ['6020000 triangles', 'instances.glb', instanced],
    ['2049 joints', 'joints.glb', jointed],
    ['100000 levels of nested nodes', 'nested.glb', nested],
    ['bytes unpacked', 'sparse.glb', () => glbWith((json) => json.accessors.push(...Array(4).fill(zeros)))],
    [
      'bytes unpacked',
      'meshopt.glb',
      () => glbWith((json) => (json.bufferViews[0].extensions = { EXT_meshopt_compression: packed })),
    ],
    ['6000001 triangles', 'text.fbx', () => fbxOf('text', 6_000_003)],
    ['6000001 triangles', 'binary.fbx', () => fbxOf('binary', 6_000_003)],
    ['numbers unpacked', 'binary.fbx', () => fbxOf('binary', 4e9)],
    ['6000001 triangles', 'polygon.dae', () => daeWith(6_000_003)],
    [
      '6000001 triangles',
      'triangles.dae',
      () => daeOf().replaceAll('polylist', 'triangles').replace('count="1"', 'count="6000001"'),
    ],
  ])('%s, in %s', async (words, name, contents) => {
    await expect(read(name, await contents())).rejects.toMatchObject({
      code: 'over-limit',
      message: expect.stringContaining(words),
    });
  });
});

describe('a file of too many bytes', () => {
  const message = `This needs ${limits.fileBytes + 1} bytes, and Sinew takes at most ${limits.fileBytes}.`;
  const unreadable = (size) => ({ size, arrayBuffer: () => Promise.reject(new Error('It was read.')) });

  test('is not read', async () => {
    await expect(readModel(core, 'a.glb', unreadable(limits.fileBytes + 1))).rejects.toThrow(message);
  });

  test('is not read as a side file', async () => {
    const findSideFile = () => Promise.resolve(unreadable(limits.fileBytes));
    await expect(
      readModel(core, 'a.obj', new Blob(['mtllib a.mtl\nv 0 0 0\nf 1 1 1\n']), { findSideFile }),
    ).rejects.toThrow('bytes with its side files');
  });

  test.each([limits.fileBytes + 1, 2 ** 32 + 100])('is refused by the command, at %i', (size) => {
    work.write('huge.glb', 'glTF');
    truncateSync(join(work.folder, 'huge.glb'), size);
    expect(work.run('inspect huge.glb')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`This needs ${size} bytes`),
    });
  });
});

test('a rig of the most joints is bound, animated and written', async () => {
  work.write('figure.glb', await figureGlb());
  work.report('rig figure.glb -o rig.nxa --motion none');
  const { character } = await read('rig.nxa', work.read('rig.nxa'));
  const parents = [...character.body.skeleton.parents];
  const positions = [...character.body.skeleton.positions];
  const head = character.labels.names.indexOf('Head');
  // A face rig: leaves all over the head.
  while (parents.length < limits.joints) {
    const [turn, height] = [2.4 * parents.length, 1.6 + (0.16 * parents.length) / limits.joints];
    parents.push(head);
    positions.push(0.07 * Math.cos(turn), height, 0.07 * Math.sin(turn));
  }
  const body = { ...character.body, skeleton: { parents, positions: new Float64Array(positions) } };
  body.anatomy = core.readAnatomy(body, undefined);
  const labels = { names: [], axes: new Float64Array() };
  work.write('many.glb', await writeModel(core, { ...character, body, labels }, 'glb'));

  work.report('bind many.glb -o bound.glb');
  expect(work.report('retarget bound.glb --from walk -o walking.glb')).toMatchObject({
    joints: limits.joints,
    bound: true,
    clips: [{ name: 'walk' }],
  });
  expect(await gltfIssues(work.read('walking.glb'))).toEqual([]);
});
