// A second reader, written from docs/nxa.md alone. If it stops agreeing with the core, one of the three is wrong.
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { core } from './support/engine.js';

const file = readFileSync('tests/fixtures/version-1.nxa');

function sectionsOf(bytes) {
  expect(bytes.toString('latin1', 0, 8)).toBe('\x89NXA\r\n\x1a\n');
  expect(bytes.readUInt32LE(8)).toBe(1);
  expect(Number(bytes.readBigUInt64LE(16))).toBe(bytes.length);
  expect(bytes.readUInt32LE(28)).toBe(crc32(bytes.subarray(0, 28)));
  const table = bytes.subarray(32, 32 + 24 * bytes.readUInt32LE(12));
  expect(bytes.readUInt32LE(24)).toBe(crc32(table));

  const sections = {};
  for (let entry = table; entry.length > 0; entry = entry.subarray(24)) {
    const payload = bytes.subarray(Number(entry.readBigUInt64LE(8))).subarray(0, Number(entry.readBigUInt64LE(16)));
    expect(entry.readUInt32LE(4)).toBe(crc32(payload));
    sections[entry.toString('latin1', 0, 4)] = cursorOver(payload);
  }
  return sections;
}

function cursorOver(payload) {
  let at = 0;
  const word = () => Number(payload.readBigInt64LE((at += 8) - 8));
  const list = (item) => Array.from({ length: word() }, item);
  const blob = () => {
    const length = word();
    const bytes = new Uint8Array(payload.subarray(at, at + length));
    at += 8 * Math.ceil(length / 8);
    return bytes;
  };
  const table = () => {
    const [count, stride] = [word(), word()];
    return Array.from({ length: count }, () => Array.from({ length: stride }, word));
  };
  return { word, list, blob, table, text: () => new TextDecoder().decode(blob()) };
}

test('the documented layout reads the version 1 fixture as the core does', () => {
  const { FRAM, VERT, TRIS, SKEL, WGHT, POSE, CLIP, DYNA, NAME, AXES, PART, MATL, IMAG, XTRA } = sectionsOf(file);
  const metres = (words) => words.map((word) => word / 1e5);
  const rotation = (words) => words.map((word) => word / 2 ** 30);
  const axis = () => ['x', '-x', 'y', '-y', 'z', '-z'][FRAM.word()];
  const joints = SKEL.table();
  const library = POSE.table().map((record) => [...rotation(record.slice(0, 4)), ...metres(record.slice(4))]);

  const clips = CLIP.list(() => {
    const [name, flags, times] = [CLIP.text(), CLIP.word(), CLIP.list(() => CLIP.word() / 1e6)];
    const poses = library.splice(0, times.length * joints.length).flat();
    return { name, loops: flags === 1, times: new Float64Array(times), poses: new Float64Array(poses) };
  });
  const attribute = () => ({
    semantic: PART.text(),
    width: PART.word(),
    values: new Float32Array(PART.list(() => PART.word() / 2 ** 24)),
  });
  const anchor = ([side, x, y, z, stiffness, damping, most, radius, falloff, axisMask, stiffnessStep, dampingStep]) => {
    const lengths = { position: metres([x, y, z]), maxDisplacement: most / 1e5, radius: radius / 1e5 };
    return { side, stiffness, damping, falloff, axisMask, stiffnessStep, dampingStep, ...lengths };
  };

  expect(core.readNxa(new Uint8Array(file)).character).toEqual({
    body: {
      anatomy: expect.objectContaining({ upright: { up: axis(), forward: axis() } }),
      mesh: {
        positions: new Float64Array(metres(VERT.table().flat())),
        triangles: new Uint32Array(TRIS.table().flat()),
      },
      skeleton: {
        parents: joints.map(([parent]) => parent),
        positions: new Float64Array(joints.flatMap((joint) => metres(joint.slice(1, 4)))),
      },
      weights: new Uint16Array(WGHT.table().flat()),
    },
    appearance: {
      parts: PART.list(() => ({
        name: PART.text(),
        material: PART.word(),
        vertexCount: PART.word(),
        triangleCount: PART.word(),
        attributes: PART.list(attribute),
        morphs: [],
      })),
      materials: MATL.text(),
      images: IMAG.list(() => ({ mimeType: IMAG.text(), bytes: IMAG.blob() })),
    },
    labels: { names: NAME.list(NAME.text), axes: new Float64Array(rotation(AXES.table().flat())) },
    anchors: DYNA.table().map(anchor),
    clips,
    loosePoses: new Float64Array(library.flat()),
    springs: { chains: [], colliders: [] },
    foreignSections: [{ tag: 'XTRA', payload: new Uint8Array([9, 8, 7, 6, 5, 4, 3, 2]) }],
  });
  expect(XTRA).toBeDefined();
});

test('the documented layout reads the anatomy that the core writes', () => {
  const dog = core.sculptDog();
  const { ANAT } = sectionsOf(Buffer.from(core.writeNxa(dog)));
  expect(['humanoid', 'quadruped', 'creature'][ANAT.word()]).toBe('quadruped');
  expect(ANAT.list(() => [ANAT.word(), ANAT.text()])).toEqual(
    dog.body.skeleton.parents.map((parent, joint) => [parent, dog.body.anatomy.roles[joint]]),
  );
});
