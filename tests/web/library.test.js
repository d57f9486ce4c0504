import { afterAll, beforeAll, expect, test } from 'vitest';
import { SinewError, loadSinew } from '../../web/library/index.ts';
import { Workspace } from './support/command.js';
import { figureObj, plainPng } from './support/models.js';

const work = new Workspace();
const sinew = await loadSinew();
const open = (name, options) => sinew.read(name, work.read(name), options);
let mesh, rig;

beforeAll(async () => {
  work.write(
    'turned.obj',
    figureObj((x, y, z) => [100 * x + 300, -100 * z, 100 * y + 20]),
  );
  work.report('sample person -o person.glb --motion walk --motion wave');
  mesh = await open('turned.obj');
  rig = await sinew.rig(mesh);
});
afterAll(() => work.remove());

const person = (options) => open('person.glb', options);

test.each([
  ['rig turned.obj', 'nxa', () => rig],
  ['rig turned.obj', 'fbx', () => rig],
  ['rig turned.obj', 'vrm', () => rig],
  ['rig turned.obj --names mixamo --t-pose', 'glb', () => rig, { names: 'mixamo', tPose: true }],
  [
    'rig turned.obj --body creature --motion none --method nearest --up z --forward -y --keep-placement',
    'nxa',
    async () =>
      sinew.rig(await open('turned.obj', { up: 'z', forward: '-y', keepPlacement: true }), {
        body: 'creature',
        motions: [],
        method: 'nearest',
      }),
  ],
  [
    'rig turned.obj --max-influences 2 --bake-tissue',
    'glb',
    () => sinew.rig(mesh, { maxInfluences: 2 }),
    { bakeTissue: true },
  ],
  [
    'bind person.glb --method geodesic --resolution 32',
    'glb',
    async () => sinew.bind(await person(), { method: 'geodesic', resolution: 32 }),
  ],
  [
    'retarget person.glb --from person.glb --clip walk --mirror --in-place',
    'glb',
    async () => sinew.retarget(await person(), await person({ clips: ['walk'] }), { mirror: true, inPlace: true }),
  ],
  [
    'rig turned.obj --pin LeftHand=0.6,1.3,0.1 --method envelope --envelope Head=linear:0.3',
    'nxa',
    () =>
      sinew.rig(mesh, {
        pins: { LeftHand: [0.6, 1.3, 0.1] },
        method: 'envelope',
        envelopes: [{ joint: 'Head', falloff: 'linear', strength: 0.3 }],
      }),
  ],
  [
    'retarget person.glb --from person.glb --map Head=LeftHand --map Neck=',
    'glb',
    async () => sinew.retarget(await person(), await person(), { map: { Head: 'LeftHand', Neck: null } }),
  ],
  [
    'dyna person.glb --keep --add 0,1.1,0.12 --set 3:radius=0.2 --remove 1 --firmness 2',
    'nxa',
    async () => {
      const edits = { add: [[0, 1.1, 0.12]], set: [{ anchor: 2, radius: 0.2 }], remove: [0], firmness: 2 };
      return sinew.dyna(await person(), { start: 'own', ...edits });
    },
  ],
  [
    'convert person.glb --body creature --role Neck=left-wing',
    'glb',
    async () => sinew.describe(await person(), { body: 'creature', roles: { Neck: 'left-wing' } }),
  ],
  ['convert turned.obj --unit in', 'glb', () => open('turned.obj', { unit: 'in' })],
])('it gives the bytes of "sinew %s"', async (line, format, make, options = {}) => {
  work.report(`${line} -o out.${format}`);
  const { bytes } = await sinew.write(await make(), format, options);
  expect(work.read(`out.${format}`).equals(bytes)).toBe(true);
});

test('a model says what it holds, and a step leaves it as it was', async () => {
  expect(mesh).toMatchObject({ triangles: 4320, joints: [], bound: false, clips: [], warnings: [] });
  expect(rig.joints.slice(0, 2)).toEqual([
    { name: 'Root', parent: -1 },
    { name: 'Hips', parent: 0 },
  ]);
  expect((await sinew.retarget(rig, 'run')).clips.map(({ name }) => name)).toEqual(['run', 'walk']);
  expect(rig.clips).toMatchObject([{ name: 'walk', loops: true }]);
  expect(() => rig.clips.pop()).toThrow(TypeError);
});

test("a file's axes and unit are applied once, however many steps follow", async () => {
  const once = await sinew.rig(await open('turned.obj', { up: 'z', forward: '-y', unit: 'cm' }));
  expect(await sinew.write(await sinew.bind(once), 'nxa')).toEqual(await sinew.write(rig, 'nxa'));
});

test('side files may be any kind of bytes, and a missing one is warned of', async () => {
  const obj = new Blob([`mtllib a.mtl\nusemtl Paint\n${figureObj()}`]);
  const mtl = new TextEncoder().encode('newmtl Paint\nmap_Kd maps/a.png').buffer;
  const warningsWith = async (sideFiles) => (await sinew.read('a.obj', obj, { sideFiles })).warnings;
  expect(await warningsWith({ 'a.mtl': mtl, 'maps/a.png': plainPng(0, 0, 0) })).toEqual([]);
  expect(await warningsWith({ 'a.mtl': mtl })).toMatchObject([{ code: 'side-files-missing' }]);
});

test('progress is told, and a listener that throws fails only its own call', async () => {
  const stages = new Set();
  await sinew.rig(mesh, { onProgress: (stage) => stages.add(stage) });
  expect([...stages]).toEqual(['fitting', 'binding', 'animating']);
  const onProgress = (_, fraction) => {
    if (fraction > 0) throw new RangeError('Enough.');
  };
  await expect(sinew.bind(rig, { onProgress })).rejects.toThrow('Enough.');
  expect((await sinew.bind(rig)).bound).toBe(true);
});

test.each([
  ['truncated', 'The file is empty', () => sinew.read('a.obj', new Uint8Array())],
  ['bad-input', 'no clip "run"', () => person({ clips: ['run'] })],
  ['unsupported', 'no skeleton', () => sinew.bind(mesh)],
  ['unsupported', 'has no clips', () => sinew.retarget(rig, mesh)],
  ['unsupported', 'cannot be given the motion fly', () => sinew.retarget(rig, 'fly')],
])('a refusal is a SinewError: %s, "%s"', async (code, words, call) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SinewError);
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
});

test.each([
  ['options.threads', () => loadSinew({ threads: 0 })],
  ['bytes', () => sinew.read('a.obj', 'v 0 0 0')],
  ['different axes', () => open('turned.obj', { up: 'y', forward: '-y' })],
  ['options.motion: No such option', () => sinew.rig(mesh, { motion: 'walk' })],
  ['options.method', () => sinew.bind(rig, { method: 'magic' })],
  ['format', () => sinew.write(rig, 'obj')],
  ['Expected a model', () => sinew.write({ ...rig }, 'glb')],
])('a wrong call is a TypeError that says "%s"', async (words, call) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toContain(words);
});
