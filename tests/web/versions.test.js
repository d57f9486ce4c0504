import { describe, expect, test } from 'vitest';
import { exhibitOf } from '../../web/engine/preview.ts';
import { sidesOf } from '../../web/engine/sides.ts';
import { PLAIN_VIEW } from '../../web/engine/view.ts';
import { figureGlb } from './support/models.js';
import { edited, filesOf, opened, tasks } from './support/studio.js';

const figure = await opened('figure.glb', await figureGlb());
const adding = (motion, options = {}) => ({ kind: 'add-motion', motion, options });
const playbackOf = (work) => tasks.preview(work, {}).preview.playback;
const beside = (work, other) => tasks.counterpart(work, work.clipKeys[0], { name: 'other', work: other }).counterpart;

async function exported(format, options) {
  const { fileName, bytes } = await tasks.write(figure.character, format, options, 'other');
  return tasks.openRigged(filesOf(fileName, bytes));
}

describe('another version plays', () => {
  const waving = edited(figure, adding('wave', { energy: 0.5 }));

  test('its own clip of the same name, and says so if that is of another length', () => {
    const other = edited(figure, adding('wave'));
    const { exhibit, remark } = beside(waving, edited(other, adding('run')));
    expect(exhibit.playback).toEqual(playbackOf(other));
    expect(remark ?? '').not.toMatch(/it has no/);

    const faster = edited(figure, {
      kind: 'edit-clip',
      clip: figure.clipKeys[0],
      change: { kind: 'speed', factor: 2 },
    });
    expect(beside(figure, faster).remark).toBe('At 0.50× to keep step.');
    expect(beside(figure, figure).remark).toBeUndefined();
  });

  test('a motion that it lacks, generated with the same options', () => {
    const { exhibit, remark } = beside(waving, figure);
    expect(remark).toBe('Generated: it has no wave.');
    expect(exhibit.playback).toEqual(playbackOf(waving));
  });

  test('an edited clip that it lacks, retargeted with its edits', () => {
    const mirrored = edited(waving, { kind: 'edit-clip', clip: waving.clipKeys[0], change: { kind: 'mirror' } });
    const { exhibit, remark } = beside(mirrored, figure);
    expect(remark).toBe('Retargeted: it has no wave.');
    const arm = figure.rig.keys.indexOf('LeftUpperArm');
    const gapTo = (work) => {
      const [ours, theirs] = [playbackOf(work), exhibit.playback].map(({ tracks }) => tracks[arm].rotations);
      return Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])));
    };
    expect(gapTo(mirrored)).toBeLessThan(0.05);
    expect(gapTo(waving)).toBeGreaterThan(0.3);
  });

  test('nothing if it is of another build, and says why', () => {
    const { exhibit, remark } = beside(waving, tasks.openSample('shark').work);
    expect(exhibit.playback).toBeUndefined();
    expect(remark).toMatch(/^It cannot play wave\. .{20,}/);
  });
});

describe('a file', () => {
  test.each(['glb', 'fbx', 'vrm', 'nxa'])('keeps its rig as a %s, and is given no clips', async (format) => {
    const work = await exported(format, { clips: [] });
    expect(work.recipe.keep).toBe('rig');
    expect(work.unpainted.report).toBeUndefined();
    expect(work.character.clips).toEqual([]);
    expect(beside(figure, work).remark).toMatch(/^Generated: it has no walk\./);
  });

  test('with no rig is refused', async () => {
    await expect(tasks.openRigged(filesOf('bare.glb', await figureGlb()))).rejects.toThrow(/no skinned mesh/);
  });

  test('of another skeleton shares the chosen joint and the pose by hand, but keeps its names', async () => {
    const version = beside(figure, await exported('glb', { skeleton: 'unreal' }));
    const { keys, character } = version.exhibit;
    expect(character.labels.names[keys.indexOf('LeftLowerLeg')]).toBe('calf_l');
    expect(character.labels.names[keys.indexOf('RightLowerArm')]).toBe('lowerarm_r');
    expect(new Set(keys).size).toBe(keys.length);

    const pose = [{ joint: 'LeftLowerLeg', turn: [40, 0, 0], twist: 0 }];
    const [, side] = sidesOf({ ...exhibitOf('', 'figure', figure, {}), pose, version }, PLAIN_VIEW);
    expect(side).toMatchObject({ label: 'other', foreign: true, exhibit: { pose } });
  });
});
