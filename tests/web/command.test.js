import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COMMANDS, OPTIONS } from '../../web/cli/grammar.ts';
import { writeModel } from '../../web/formats/write.ts';
import { Workspace } from './support/command.js';
import { core, expectClose, read } from './support/engine.js';
import { figureGlb, figureObj, plainPng } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const work = new Workspace();
const character = async (name) => (await read(name, work.read(name))).character;
const jointAt = (report, name) => report.skeleton.find((joint) => joint.name === name).position;

beforeAll(async () => {
  work.write('figure.glb', await figureGlb());
  work.report('rig figure.glb -o rig.nxa');
  work.report('sample person -o person.glb');
});
afterAll(() => work.remove());

describe('rig', () => {
  test('fits, binds, declares soft tissue and adds a walk', () => {
    const report = work.report('inspect rig.nxa');
    expect(report).toMatchObject({
      format: 'nxa',
      version: 1,
      joints: 23,
      bound: true,
      images: 1,
      clips: [{ name: 'walk', loops: true }],
    });
    expect(report.anchors.map(({ side }) => side)).toEqual([-1, 1]);
    expectClose(jointAt(report, 'LeftLowerArm'), [0.45, 1.41, 0], 0.05);
  });

  test('writes a GLB that the validator passes', async () => {
    work.report('rig figure.glb -o rig.glb');
    expect(await gltfIssues(work.read('rig.glb'))).toEqual([]);
    expect(await gltfIssues(work.read('person.glb'))).toEqual([]);
  });

  test('stands a Z-up model in centimetres upright, unless told to keep its placement', () => {
    work.write(
      'turned.OBJ',
      figureObj((x, y, z) => [100 * x + 300, -100 * z, 100 * y + 20]),
    );
    expect(work.report('rig turned.OBJ -o upright.nxa').stance).toEqual({
      frame: { up: 'z', forward: '-y' },
      metresPerUnit: 0.01,
    });
    expectClose(jointAt(work.report('inspect upright.nxa'), 'LeftLowerArm').slice(0, 2), [0.45, 1.41], 0.05);

    work.report('rig turned.OBJ -o kept.nxa --keep-placement --up z --forward -y');
    const kept = work.report('inspect kept.nxa');
    expect(kept.frame).toEqual({ up: 'z', forward: '-y' });
    expectClose(jointAt(kept, 'LeftLowerArm'), [345, 0, 161], 5);
    expect(work.report('convert turned.OBJ -o inches.nxa --unit in').stance.metresPerUnit).toBe(0.0254);
  });

  test('takes several motions, or none', () => {
    const names = (flags) => work.report(`rig figure.glb -o motions.nxa ${flags}`).clips.map(({ name }) => name);
    expect(names('--motion walk --motion person.glb')).toEqual(['walk', 'walk 2']);
    expect(names('--motion none')).toEqual([]);
  });
});

describe('bind', () => {
  test('keeps all but the weights, and reports its grid', async () => {
    const { bind } = work.report('bind rig.nxa -o bound.nxa --method geodesic --resolution 40 --max-influences 2');
    expect(bind).toMatchObject({ method: 'geodesic', openShell: false, projectedJoints: 0, fallbackVertices: 0 });
    expect(bind.cells.surface + bind.cells.interior + bind.cells.exterior).toBe(bind.gridSize.reduce((a, b) => a * b));
    expect(Math.max(...bind.gridSize)).toBe(45);

    const [before, after] = [await character('rig.nxa'), await character('bound.nxa')];
    expect(after.body.weights.filter((_, i) => i % 8 >= 6).every((weight) => weight === 0)).toBe(true);
    expect(after.body.weights).not.toEqual(before.body.weights);
    expect({ ...after, body: { ...after.body, weights: before.body.weights } }).toEqual(before);
  });

  test('offers the resolutions that the core takes', () => {
    expect(OPTIONS.resolution.range).toEqual([core.limits().minResolution, core.limits().maxResolution]);
  });
});

test('dyna leaves its input alone, and twice equals once', () => {
  const input = work.read('person.glb');
  work.report('dyna person.glb -o once.nxa');
  expect(work.report('dyna once.nxa -o twice.nxa').anchors).toHaveLength(2);
  expect(work.read('twice.nxa').equals(work.read('once.nxa'))).toBe(true);
  expect(work.read('person.glb').equals(input)).toBe(true);
});

test('retarget puts the new clip first, at its own length, and keeps the joints', async () => {
  const [source] = work.report('inspect person.glb').clips;
  const { clips } = work.report('retarget rig.nxa --from person.glb --clip walk --in-place -o moved.glb');
  expect(clips.map(({ name }) => name)).toEqual(['walk 2', 'walk']);
  expect(clips[0].seconds).toBe(source.seconds);

  const moved = await character('moved.glb');
  expect(moved.labels.names).toEqual((await character('rig.nxa')).labels.names);
  const rootTravel = ({ poses }) => poses[poses.length - 23 * 7 + 6] - poses[6];
  expect(rootTravel(moved.clips[0])).toBeCloseTo(0, 4);
  expect(rootTravel(moved.clips[1])).toBeGreaterThan(1);
});

test("an OBJ's textures are found within its own folder, and nowhere else", () => {
  const textureAt = (reference) => {
    work.write('model/a.mtl', `newmtl Paint\nmap_Kd ${reference}\n`);
    return work.report('inspect model/a.obj').images;
  };
  work.write('model/a.obj', `mtllib A.MTL\nusemtl Paint\n${figureObj()}`);
  work.write('model/maps/inside.png', plainPng(0, 0, 0));
  work.write('outside.png', plainPng(0, 0, 0));
  expect(['maps\\Inside.png', '../outside.png', `${work.folder}/outside.png`].map(textureAt)).toEqual([1, 0, 0]);
});

test('convert copies an NXA byte for byte', () => {
  work.report('convert rig.nxa -o copy.nxa');
  expect(work.read('copy.nxa').equals(work.read('rig.nxa'))).toBe(true);
});

test('bindquats finds identity in an NXA, and the turn that standing a GLB upright gives its joints', async () => {
  expect(work.report('bindquats rig.nxa')).toEqual({
    joints: 23,
    identity: true,
    largestDegrees: 0,
    turnedJoints: [],
    warnings: [],
  });
  const person = await character('person.glb');
  const axes = new Float64Array(person.labels.names.flatMap(() => [0, 0, 0, 1]));
  work.write('unturned.glb', await writeModel(core, { ...person, labels: { ...person.labels, axes } }, 'glb'));
  work.report('convert unturned.glb -o about.glb --up y --forward x');
  expect(work.run('bindquats about.glb').stdout).toBe(
    '20 of 20 bind orientations are not identity; the largest is 90.0 degrees from it.\n',
  );
});

test.each(Object.keys(COMMANDS))('%s has help', (command) => {
  expect(work.run(`${command} --help`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: sinew ${command}`),
  });
  expect(work.run('--help').stdout).toContain(`  ${command} `);
});

describe('a call that fails says why in one line, and writes nothing', () => {
  beforeAll(() => {
    work.write('cut.nxa', work.read('rig.nxa').subarray(0, 5000));
    work.write('notes.txt', 'hello');
  });

  test.each([
    [2, '', 'The command must be'],
    [2, 'toString', 'The command must be'],
    [2, 'rig figure.glb', 'needs --output'],
    [2, 'rig a.glb b.glb -o out.nxa', 'takes one MESH'],
    [2, 'rig figure.glb -o out.obj', 'must end in .nxa, .glb, .fbx, .vrm, .bvh, or .vrma'],
    [2, 'rig figure.glb -o out.nxa --up y --forward -y', 'different axes'],
    [2, 'rig figure.glb -o --json', '-o needs a value'],
    [2, 'bind rig.nxa -o out.nxa --method magic', 'must be heat, geodesic, surface, envelope, or nearest'],
    [2, 'bind rig.nxa -o out.nxa --resolution 1e2', 'whole number from 8 to 512'],
    [2, 'bind rig.nxa -o out.nxa --mirror', 'has no option --mirror'],
    [2, 'sample unicorn -o out.nxa', 'person'],
    [1, 'rig missing.glb -o out.nxa', 'missing.glb: no such file'],
    [1, 'rig . -o out.nxa', 'not a file'],
    [1, 'rig notes.txt -o out.nxa', 'none of them'],
    [1, 'convert cut.nxa -o out.nxa', 'truncated: it has 5000 of'],
    [1, 'convert rig.nxa -o nowhere/out.nxa', 'nowhere/out.nxa: no such file'],
    [1, 'bind figure.glb -o out.nxa', 'no skeleton'],
    [1, 'bindquats figure.glb', 'no skeleton'],
    [1, 'retarget rig.nxa --from figure.glb -o out.nxa', 'figure.glb: The file has no clips'],
    [1, 'retarget rig.nxa --from person.glb --clip run -o out.nxa', 'no clip "run"; the clips are "walk"'],
  ])('status %i for "%s"', (status, line, words) => {
    const before = work.list();
    const result = work.run(line);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^sinew: [^\n]+\n$/) });
    expect(result.stderr).toContain(words);
    expect(work.list()).toEqual(before);
  });
});
