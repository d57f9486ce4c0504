import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SAMPLES } from '../../web/engine/choices.ts';
import { Editor } from '../../web/engine/edits.ts';
import { pointAt } from '../../web/engine/layout.ts';
import { Pipeline } from '../../web/engine/pipeline.ts';
import { blankRecipe } from '../../web/engine/recipe.ts';
import { remedyFor } from '../../web/engine/remedies.ts';
import { loadSinew } from '../../web/library/index.ts';
import { Workspace } from './support/command.js';
import { core, read, sample } from './support/engine.js';
import { SHIN, withStrayWeight } from './support/faulty.js';
import { figureGlb } from './support/models.js';
import { vertexNear } from './support/weights.js';

const work = new Workspace();
const check = ({ body, clips }) => core.checkRig(body, clips);
let rigged;

beforeAll(async () => {
  work.write('mesh.glb', await figureGlb());
  const { character } = await read('mesh.glb', work.read('mesh.glb'));
  rigged = new Pipeline(core).run({ character, warnings: [], placed: false }, blankRecipe('nothing'));
  work.write('slight.nxa', core.writeNxa(withStrayWeight(rigged.character, 0.04)));
  work.write('grave.nxa', core.writeNxa(withStrayWeight(rigged.character, 0.3)));
});
afterAll(() => work.remove());

test.each(SAMPLES)('the %s has no findings in its game set', (name) => {
  expect(check(sample(name, { motions: ['game'] }))).toEqual([]);
});

describe('inspect', () => {
  test('and the library give the same finding, at the vertex where it was planted', async () => {
    const { findings } = work.report('inspect grave.nxa');
    const vertex = vertexNear(rigged.character, SHIN);
    expect(findings).toMatchObject([
      { kind: 'stray-weights', severity: 'error', joint: 'LeftHand', pose: { source: 'range-of-motion' } },
    ]);
    expect(findings[0].place).toEqual(
      pointAt(rigged.character.body.mesh.positions, vertex).map((x) => expect.closeTo(x, 4)),
    );
    const sinew = await loadSinew();
    expect(await sinew.check(await sinew.read('grave.nxa', work.read('grave.nxa'), { keepPlacement: true }))).toEqual(
      findings,
    );
    await expect(sinew.check(await sinew.read('mesh.glb', work.read('mesh.glb')))).rejects.toThrow('rig it first');
  });

  test('--fail-on prints the report, and exits with 3 for what is that bad or worse', () => {
    expect(work.run('inspect slight.nxa --fail-on error')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Check: 1 warning\n {2}warning: Stray weights\. LeftHand drags/m),
    });
    expect(work.run('inspect slight.nxa --fail-on warning').status).toBe(3);
    const { status, stdout, stderr } = work.run('inspect grave.nxa --fail-on warning --json');
    expect([status, stderr]).toEqual([3, 'sinew: The rig fails its check, with 1 error.\n']);
    expect(JSON.parse(stdout).findings).toHaveLength(1);
  });

  test('tells of a file with no rig, which does not pass for a sound one', () => {
    expect(work.report('inspect mesh.glb').findings).toBeNull();
    expect(work.run('inspect mesh.glb --fail-on error')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no skeleton'),
    });
  });
});

describe('a remedy that is an edit', () => {
  const apply = (before, edit) => new Editor(core).apply(before, edit);

  test('lifts a sunken clip to the floor', () => {
    const change = { kind: 'offset', joint: rigged.rig.keys[0], move: [0, -0.09, 0] };
    const sunken = apply(rigged, { kind: 'edit-clip', clip: rigged.clipKeys[0], change });
    const [finding] = check(sunken.character);
    expect(finding).toMatchObject({ kind: 'foot-under-floor', severity: 'error', measure: expect.closeTo(0.09, 1) });
    expect(check(apply(sunken, remedyFor(finding, sunken).edit).character)).toEqual([]);
  });

  test('takes the arms out of the trunk', () => {
    let now = apply(rigged, { kind: 'add-motion', motion: 'idle', options: { armSpace: -20 } });
    const [finding] = check(now.character);
    expect(finding).toMatchObject({ kind: 'limb-through-trunk', pose: { clip: 0 } });
    for (let presses = 0; presses < 2; presses++) now = apply(now, remedyFor(finding, now).edit);
    expect(check(now.character)).toEqual([]);
  });
});
