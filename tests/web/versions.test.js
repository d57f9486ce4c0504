import { IDBObjectStore } from 'fake-indexeddb';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { exhibitOf } from '../../web/engine/preview.ts';
import { sidesOf } from '../../web/engine/sides.ts';
import { PLAIN_VIEW } from '../../web/engine/view.ts';
import { Browser } from './support/browser.js';
import { core } from './support/engine.js';
import { figureGlb } from './support/models.js';
import { edited, filesOf, opened, sharingOf, tasks } from './support/studio.js';

vi.mock('../../web/worker/client.ts', () => import('./support/in-process-client.js'));
afterEach(() => vi.restoreAllMocks());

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

describe('the page', () => {
  const nxa = (name) => new File([core.writeNxa(figure.character)], `${name}.nxa`);
  const shownBeside = ({ player }) => player.exhibit.value.version?.exhibit;
  const clipsIn = ({ player }) => player.exhibit.value.clips.map(({ name }) => name);

  async function withFigure() {
    const browser = new Browser();
    const tab = await browser.newTab();
    await tab.opener.dropFiles([nxa('figure')]);
    return { browser, tab };
  }

  test('follows the clip on show, and is not matched again for an edit that leaves its own clip right', async () => {
    const { browser, tab } = await withFigure();
    await tab.versions.keep();
    await browser.settle();
    const first = shownBeside(tab);
    await tab.project.edit({ kind: 'rebind', binding: { method: 'nearest' } });
    await browser.settle();
    expect(shownBeside(tab)).toBe(first);
    for (const [act, clip] of [
      [() => tab.project.edit(adding('jump')), 'jump'],
      [() => tab.project.travel('undo'), 'walk'],
    ]) {
      await act();
      await browser.settle();
      expect(shownBeside(tab).playback.name).toBe(clip);
    }
    await tab.opener.dropFiles([nxa('next')]);
    await browser.settle();
    expect(shownBeside(tab)).toBeUndefined();
  });

  test('numbers the versions that it keeps, reopens the work itself, and takes one as a step that keeps the note', async () => {
    const { browser, tab: before } = await withFigure();
    await before.versions.keep();
    await before.project.edit(adding('jump'));
    before.project.amend({ note: 'Knees?' });
    await before.versions.keep();
    await browser.close();

    const tab = await browser.newTab();
    const saves = tab.autosave.saves.value;
    expect(saves.map(({ name }) => name)).toEqual(['figure', 'figure version 2', 'figure version 1']);
    await tab.versions.openSaved(saves[2]);
    await tab.versions.use();
    await browser.settle();
    expect([tab.player.exhibit.value.name, clipsIn(tab), tab.project.note.value]).toEqual([
      'figure',
      ['walk'],
      'Knees?',
    ]);
    expect(shownBeside(tab)).toBeUndefined();
    await tab.project.travel('undo');
    expect(clipsIn(tab)).toEqual(['jump', 'walk']);
  });

  test('shows a version that there is no room to save, and says so', async () => {
    const { browser, tab } = await withFigure();
    await browser.settle();
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('Full.', 'QuotaExceededError');
    });
    await tab.versions.keep();
    await browser.settle();
    expect(shownBeside(tab).name).toBe('figure version 1');
    expect(tab.jobs.problem.value).toMatch(/would not save figure version 1/);
  });

  test("fetches a pasted link's model only once that is allowed, and refuses what is no link", async () => {
    const bytes = core.writeNxa(figure.character);
    const fetched = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response(bytes));
    const { work } = await tasks.openUrl('https://models.test/hero.nxa');
    const { address } = await tasks.writeLink(work, sharingOf(work, { name: 'hero' }), 'https://sinew.test/');
    fetched.mockClear();

    const { browser, tab } = await withFigure();
    await tab.versions.openLink('https://models.test/hero.nxa');
    expect(tab.jobs.problem.value).toMatch(/^That link cannot be compared\. It has nothing after a #/);
    await tab.versions.openLink(` ${address}\n`);
    expect([tab.versions.request.value.host, fetched.mock.calls]).toEqual(['models.test', []]);
    await tab.versions.request.value.allow();
    await browser.settle();
    expect([shownBeside(tab).name, fetched.mock.calls.length]).toEqual(['hero (linked)', 1]);
  });
});
