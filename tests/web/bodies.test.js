import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BUILT_IN_MOTIONS, SAMPLES } from '../../web/engine/choices.ts';
import { Workspace } from './support/command.js';
import { expectClose } from './support/engine.js';
import { figureGlb, figureObj } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const work = new Workspace();
const jointAt = (file, name) => work.report(`inspect ${file}`).skeleton.find((joint) => joint.name === name).position;
const refusal = (line) => {
  const { status, stderr } = work.run(`${line} -o never.nxa`);
  expect(work.list()).not.toContain('never.nxa');
  return `${status} ${stderr}`;
};

beforeAll(async () => {
  work.write('figure.glb', await figureGlb());
  for (const sample of SAMPLES) work.report(`sample ${sample} -o ${sample}.glb`);
});
afterAll(() => work.remove());

describe('rig', () => {
  test('tells the body type and gives it its usual gait, unless told the type', async () => {
    const dog = work.report('rig dog.glb -o out.glb');
    expect(dog).toMatchObject({ joints: 28, anchors: [], fit: { type: 'quadruped' }, clips: [{ name: 'walk' }] });
    expect(await gltfIssues(work.read('out.glb'))).toEqual([]);
    const shark = work.report('rig shark.glb -o out.glb');
    expect(shark).toMatchObject({ fit: { type: 'creature' }, clips: [{ name: 'swim' }] });
    expect(new Set(shark.fit.chains.map(({ kind }) => kind))).toEqual(new Set(['spine', 'head', 'tail', 'fin']));

    const forced = work.report('rig shark.glb -o out.glb --body quadruped');
    expect(forced.fit.doubtful).toContain('LeftHindLowerLeg');
    expect(forced.fit.confidence.LeftHindLowerLeg).toBeLessThan(0.5);
    expect(forced.warnings.map(({ code }) => code)).toContain('legs-guessed');
  });

  test('straightens a turned model, or keeps its heading in every format that has an anatomy', () => {
    const [cos, sin] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
    work.write(
      'turned.obj',
      figureObj((x, y, z) => [cos * x + sin * z, y, cos * z - sin * x]),
    );
    const turned = { up: 'y', forward: 'z', yaw: expect.closeTo(30, 0) };
    expect(work.report('rig turned.obj -o straight.nxa').stance.frame).toEqual(turned);
    expectClose(jointAt('straight.nxa', 'LeftHand').slice(1), [1.41, 0], 0.02);
    expect(work.report('inspect straight.nxa').frame).toEqual({ up: 'y', forward: 'z' });
    for (const file of ['kept.nxa', 'kept.glb']) {
      work.report(`rig turned.obj --keep-placement -o ${file}`);
      expect(work.report(`inspect ${file}`).frame).toEqual(turned);
    }
  });

  test('says that there are two figures, and rigs the one that it is told to', () => {
    const second = figureObj((x, y, z) => [0.8 * x + 2.5, 0.8 * y, 0.8 * z]);
    const count = second.match(/^v /gm).length;
    work.write(
      'two.obj',
      figureObj() + second.replace(/^f .*/gm, (face) => face.replace(/\d+/g, (n) => Number(n) + count)),
    );
    expect(work.report('rig two.obj -o two.nxa')).toMatchObject({
      fit: { figures: 2 },
      warnings: [{ code: 'several-figures' }],
    });
    work.report('rig two.obj --figure 2 --keep-placement -o two.nxa');
    expect(jointAt('two.nxa', 'Hips')[0]).toBeCloseTo(2.5, 1);
    expect(refusal('rig two.obj --figure 3')).toMatch(/^1 .*no figure 3/);
  });

  test('keeps a pinned joint where it is told', () => {
    work.report('rig figure.glb -o pinned.nxa --pin RightLowerArm=-0.5,1.4,0.01');
    expectClose(jointAt('pinned.nxa', 'RightLowerArm'), [-0.5, 1.4, 0.01]);
    expect(refusal('rig figure.glb --pin Elbow=0,1,0')).toMatch(/^1 .*no joint "Elbow"/);
    expect(refusal('rig figure.glb --pin Head=0,1')).toMatch(/^2 .*JOINT=X,Y,Z/);
  });
});

describe('retarget', () => {
  test('knows by name every motion that the samples can be given', () => {
    const offered = SAMPLES.flatMap((sample) => work.report(`inspect ${sample}.glb`).motions);
    expect(new Set([...offered, 'flap'])).toEqual(new Set(BUILT_IN_MOTIONS));
    expect(work.report('retarget dog.glb --from lie-down -o out.nxa').clips[0]).toMatchObject({
      name: 'lie-down',
      loops: false,
    });
    expect(refusal('retarget dog.glb --from wave')).toMatch(/^1 .*can be given walk, idle, trot/);
  });

  test('reports its joint map, takes corrections, and says why a source cannot drive', () => {
    const { jointMap } = work.report(
      'retarget person.glb --from person.glb --map Head=LeftHand --map Neck= -o out.nxa',
    );
    expect(jointMap).toContainEqual({ joint: 'LeftFoot', source: 'LeftFoot' });
    expect(jointMap).toContainEqual({ joint: 'Head', source: 'LeftHand' });
    expect(jointMap.map(({ joint }) => joint)).not.toContain('Neck');
    expect(refusal('retarget person.glb --from dog.glb')).toMatch(/^1 .*quadruped's, and cannot drive a humanoid/);
  });
});

describe('dyna', () => {
  const anchorsAfter = (line) => work.report(`dyna ${line} -o out.nxa`).anchors;

  test('adds, sets, removes and steps anchors, on any body', () => {
    const [right, belly] = anchorsAfter(
      'person.glb --add 0,1.05,0.09 --set 3:radius=0.2 --set 2:axisMask=2 --remove 1 --firmness -2',
    );
    expect(right).toMatchObject({ side: 1, axisMask: 2, stiffness: 60, damping: 68 });
    expect(belly).toMatchObject({ side: 0, position: [0, 1.05, 0.09], radius: 0.2 });
    expect(anchorsAfter('out.nxa --keep --set 2:position=0,1,0.1')).toMatchObject([
      { damping: 68 },
      { position: [0, 1, 0.1] },
    ]);
    expect(anchorsAfter('person.glb --off')).toEqual([]);
    expect(anchorsAfter('dog.glb --add 0.1,1.1,0.5')).toMatchObject([{ side: -1 }]);
    expect(refusal('dyna person.glb --remove 3')).toMatch(/^1 .*no anchor 3; the rig has 2/);
    expect(refusal('dyna person.glb --set 1:axisMask=8')).toMatch(/^2 .*from 0 to 7/);
  });

  test('inspect measures it, and baking turns it into joints that any viewer plays', async () => {
    const { softTissue, joints } = work.report('inspect person.glb');
    expect(softTissue.anchors[0].frequency).toBeCloseTo(2.51, 1);
    expect(softTissue.anchors[0].travel).toBeGreaterThan(0.002);
    expect(softTissue.coherence).toBeGreaterThan(0.5);
    expect(work.report('convert person.glb --bake-tissue -o baked.glb')).toMatchObject({
      joints: joints + 2,
      anchors: [],
    });
    expect(await gltfIssues(work.read('baked.glb'))).toEqual([]);
  });
});
