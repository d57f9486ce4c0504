import { unzipSync } from 'fflate';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { describe, expect, test } from 'vitest';
import { parseCall } from '../../web/cli/arguments.ts';
import { FbxFile, numbersIn, typeOf } from '../../web/formats/fbx/file.ts';
import { prepareForExport } from '../../web/formats/prepare.ts';
import { exportDownload, exportFiles, exportModel } from '../../web/formats/write.ts';
import { dressedCharacter } from './support/dressed.js';
import { core, expectClose, made, read } from './support/engine.js';
import { importFaults, imported } from './support/import-rules.js';
import { jointsWhen, posedAt } from './support/posing.js';
import { gltfIssues } from './support/validator.js';

const dressed = await dressedCharacter(0.8);
const parts = dressed.appearance.parts.map((part) => ({ ...part, name: 'Head' }));
const figure = { ...dressed, anchors: [], appearance: { ...dressed.appearance, parts } };
const bytesOf = async (character, format, options) => (await exportModel(core, character, format, options)).bytes;
const through = async (character, format, options) =>
  (await read(`again.${format}`, await bytesOf(character, format, options))).character;

/** As another program would have it: other axes, and the root that carries the hips' bob. */
const unturned = Float64Array.from({ length: 4 * figure.labels.names.length }, (_, i) => Number(i % 4 === 3));
const bought = { ...figure, labels: { ...figure.labels, axes: unturned } };

describe.each(['glb', 'fbx'])('a %s', (format) => {
  test.each([
    {},
    { tPose: true, fps: 24, animationOnly: true },
    { skeleton: 'unreal', fps: 30 },
    { skeleton: 'mixamo' },
    { skeleton: 'godot' },
  ])('with %o keeps the import rules', async (options) => {
    expect(await importFaults(await bytesOf(figure, format, options), format, { fps: 30, ...options })).toEqual([]);
  });

  test("of another program's rig keeps its root's keys, which the rules then find off the floor", async () => {
    const faults = await importFaults(await bytesOf(bought, format), format);
    expect(faults).toContain('the root leaves the floor in run');
  });

  test('that is read back and given another motion still has its root on the floor', async () => {
    const again = made('rig', { character: await through(figure, format) }, { motions: ['jump'] });
    expect(await importFaults(await bytesOf(again, 'glb'), 'glb')).toEqual([]);
  });
});

test("a bought rig takes an engine's skeleton, and another's after that", async () => {
  const mannequin = await through(bought, 'fbx', { skeleton: 'unreal' });
  const { bytes, warnings } = await exportModel(core, mannequin, 'glb', { skeleton: 'mixamo' });
  expect(await importFaults(bytes, 'glb', { skeleton: 'mixamo' })).toEqual([]);
  expect(warnings.map(({ code }) => code)).toEqual(['joints-merged']);
});

describe('root motion', () => {
  test('moves no vertex', () => {
    const { character } = prepareForExport(core, figure, 'glb', {});
    expectClose(posedAt(character, 9), posedAt(figure, 9), 0);
  });

  test("is all of a run's travel, and none in place", async () => {
    const pathOf = async (character) => {
      const scene = await imported(await bytesOf(character, 'glb', { clips: [0] }), 'glb');
      return scene.during(scene.clips[0], () => scene.placeOf(scene.joint('Root')).z);
    };
    const [path, hips] = [await pathOf(figure), (time) => jointsWhen(figure, 0, time)[5]];
    expect(path.at(-1) - path[0]).toBeCloseTo(hips(1e3) - hips(0), 4);
    const inPlace = made(
      'rig',
      { character: { ...figure, clips: [] } },
      { motions: ['run'], motionOptions: { inPlace: true } },
    );
    expect(new Set(await pathOf(inPlace)).size).toBe(1);
  });
});

describe('an FBX', () => {
  const recordsOf = async (character) => new FbxFile(core, await bytesOf(character, 'fbx', { clips: [] }));

  test('has one control point at each seam', async () => {
    const { positions } = figure.body.mesh;
    const places = new Set(
      Array.from({ length: positions.length / 3 }, (_, v) =>
        [new Float32Array(positions.subarray(3 * v, 3 * v + 3)), figure.body.weights.subarray(8 * v, 8 * v + 8)].join(),
      ),
    );
    // Its own normals are back to back at some poles, which would be taken for the two sides of a sheet.
    const appearance = { ...figure.appearance, parts: parts.map((part) => ({ ...part, attributes: [] })) };
    const [{ node }] = (await recordsOf({ ...figure, appearance })).all('Geometry');
    expect(places.size).toBeLessThan(positions.length / 3);
    expect(numbersIn(node, 'Vertices').length / 3).toBe(places.size);
  });

  test('gives each further mesh clusters only for the joints that move it', async () => {
    const cards = 50;
    const mesh = {
      positions: Float64Array.from({ length: 9 * cards }, (_, i) => Math.sin(i * i)),
      triangles: Uint32Array.from({ length: 3 * cards }, (_, i) => i),
    };
    const weights = Uint16Array.from({ length: 24 * cards }, (_, i) => [5, 0, 0, 0, 4096, 0, 0, 0][i % 8]);
    const card = (_, i) => ({
      name: `Card ${i}`,
      material: -1,
      vertexCount: 3,
      triangleCount: 1,
      attributes: [],
      morphs: [],
    });
    const appearance = { ...figure.appearance, parts: Array.from({ length: cards }, card) };
    const file = await recordsOf({ ...figure, body: { ...figure.body, mesh, weights }, appearance });
    const clusters = file.all('Deformer').filter(({ node }) => typeOf(node) === 'Cluster');
    expect(clusters.length).toBe(figure.labels.names.length + cards - 1);
  });

  test('hangs several roots from one node', async () => {
    const skeleton = { ...figure.body.skeleton, parents: figure.body.skeleton.parents.with(1, -1) };
    const bytes = await bytesOf({ ...bought, body: { ...figure.body, skeleton } }, 'fbx');
    expect(await importFaults(bytes, 'fbx', { ownRoot: true })).toEqual([]);
    expect((await read('roots.fbx', bytes)).character.body.skeleton.parents.length).toBe(skeleton.parents.length);
  });
});

describe('clips alone', () => {
  const placeOf = (character, name, seconds) => {
    const joint = character.labels.names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
    return jointsWhen(character, 0, seconds).subarray(3 * joint, 3 * joint + 3);
  };

  test.each(['glb', 'fbx', 'bvh', 'vrma'])('as a %s put the hands and feet where they were', async (format) => {
    const again = await through(figure, format, { animationOnly: true, clips: [0] });
    expect(again.body.mesh.positions.length).toBe(0);
    const scale = format === 'bvh' ? 0.01 : 1;
    for (const name of ['LeftHand', 'RightFoot', 'Head'])
      expectClose(
        placeOf(again, name, 0.2).map((x) => x * scale),
        placeOf(figure, name, 0.2),
        1e-4,
      );
  });

  test('follow one another in a BVH, which says where each lies', async () => {
    const { bytes, warnings } = await exportModel(core, figure, 'bvh', { fps: 30 });
    const [run, wave] = figure.clips.map(({ times }) => Math.round(30 * times.at(-1)) + 1);
    expect(new BVHLoader().parse(new TextDecoder().decode(bytes)).clip.tracks[0].times.length).toBe(run + wave);
    expect(warnings[0].message).toContain(`run 0 to ${run - 1}, wave ${run} to ${run + wave - 1}`);
  });

  test('in a VRMA rest in a T, and key only the turns of human bones and the place of the hips', async () => {
    const bytes = await bytesOf(figure, 'vrma');
    expect(await gltfIssues(bytes)).toEqual([]);
    const length = new DataView(bytes.buffer).getUint32(12, true);
    const { nodes, animations, extensions } = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)));
    const { humanBones } = extensions.VRMC_vrm_animation.humanoid;
    expect(Object.keys(humanBones).length).toBe(nodes.length);
    expectClose(nodes[humanBones.leftHand.node].translation.slice(1), [0, 0]);
    const others = animations[0].channels.map(({ target }) => target).filter(({ path }) => path !== 'rotation');
    expect(others).toEqual([{ node: humanBones.hips.node, path: 'translation' }]);
  });

  test('are refused where there are none', async () => {
    await expect(exportModel(core, figure, 'bvh', { clips: [] })).rejects.toThrow('no clips');
  });
});

describe('split clips', () => {
  const clips = ['../a b', '../A b'].map((name) => ({ ...figure.clips[0], name }));

  test.each([
    ['fbx', {}, ['.fbx', '@_a_b.fbx', '@_A_b_2.fbx']],
    ['glb', { animationOnly: true }, ['@_a_b.glb', '@_A_b_2.glb']],
    ['vrm', {}, ['.vrm', '@_a_b.vrma', '@_A_b_2.vrma']],
  ])('of a %s with %o have safe and distinct names', async (format, options, endings) => {
    const { files } = await exportFiles(core, { ...figure, clips }, format, { ...options, splitClips: true });
    expect(files.map(({ ending }) => ending)).toEqual(endings);
  });

  test("come to a browser in one ZIP, with the model's joints and one clip each", async () => {
    const { fileName, bytes } = await exportDownload(core, figure, 'glb', { splitClips: true }, 'hero');
    const files = unzipSync(bytes);
    const [model, wave] = await Promise.all(
      ['hero.glb', 'hero@wave.glb'].map(async (name) => (await read(name, files[name])).character),
    );
    expect([fileName, model.clips, wave.clips.map(({ name }) => name)]).toEqual(['hero-glb.zip', [], ['wave']]);
    expect(wave.labels).toEqual(model.labels);
  });
});

test.each([
  ['-o a.glb --skeleton unreal --names mixamo', 'its own names'],
  ['-o a.glb --author Someone', 'only for a VRM'],
  ['-o a.vrm --animation-only', 'VRMA'],
  ['-o a.glb --fps 0', 'from 1 to 240'],
])('the command refuses %s', (line, reason) => {
  expect(() => parseCall(['convert', 'a.nxa', ...line.split(' ')])).toThrow(reason);
});
