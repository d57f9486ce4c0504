import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { IDBObjectStore } from 'fake-indexeddb';
import { createStore, setMany } from 'idb-keyval';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withTickets } from '../../web/engine/arrays.ts';
import { PLAIN_VIEW } from '../../web/engine/view.ts';
import { Browser } from './support/browser.js';
import { core, read } from './support/engine.js';
import { figureObj } from './support/models.js';
import { edited, opened, painting, tasks } from './support/studio.js';

vi.mock('../../web/worker/client.ts', () => import('./support/in-process-client.js'));
afterEach(() => vi.restoreAllMocks());

const adding = (motion) => ({ kind: 'add-motion', motion, options: {} });
const { character } = edited(await opened('figure.obj', figureObj()), adding('wave'));
const glbOf = async (name, options, more) =>
  new File([(await tasks.write({ ...character, ...more }, 'glb', options, name)).bytes], `${name}.glb`);
const nxa = (name) => new File([core.writeNxa(character)], `${name}.nxa`);
const [animated, clipsOnly] = [await glbOf('animated', {}), await glbOf('moves', { animationOnly: true })];

const documentIn = ({ project }) => project.document.value;
const clipsIn = (tab) => documentIn(tab).work.character.clips.map(({ name }) => name);
const namesStored = async (browser) => (await browser.stored()).map(({ about }) => about.name).sort();

/** A browser with one tab, which has that model open. */
async function withModel(name = 'figure') {
  const browser = new Browser();
  const tab = await browser.newTab();
  await tab.opener.dropFiles([nxa(name)]);
  return { browser, tab };
}

async function exportedClips(browser) {
  await browser.front.exporter.download('glb');
  const exported = await read('out.glb', await browser.downloads.pop().arrayBuffer());
  return exported.character.clips.map(({ name }) => name);
}

describe('the sidecar', () => {
  test('a note that is typed while an edit is being made is kept, and is one step', async () => {
    const { tab } = await withModel();
    const editing = tab.project.edit(adding('jump'));
    await Promise.resolve();
    for (const note of ['H', 'Hi']) tab.project.amend({ note }, 'note');
    await editing;
    expect([tab.project.note.value, clipsIn(tab)[0]]).toEqual(['Hi', 'jump']);
    await tab.project.travel('undo');
    await tab.project.travel('undo');
    expect(documentIn(tab)).toMatchObject({ name: 'figure', edited: false });
  });

  test('a clip that takes the place of a withheld one is exported', async () => {
    const { browser, tab } = await withModel();
    await tab.project.edit(adding('jump'));
    const [clip] = documentIn(tab).work.clipKeys;
    tab.project.amend({ withheld: [clip] });
    await tab.project.edit({ kind: 'remove-clip', clip });
    await tab.project.edit(adding('run'));
    expect(await exportedClips(browser)).toEqual(['run', 'wave', 'walk']);
  });

  test('a withheld clip stays so when an outfit gives all the clips new keys', async () => {
    const { browser, tab } = await withModel();
    await tab.project.edit(adding('jump'));
    tab.project.amend({ withheld: [documentIn(tab).work.clipKeys[1]] });
    await tab.opener.transfer([new File([figureObj()], 'suit.obj')], true);
    expect(await exportedClips(browser)).toEqual(['jump', 'walk']);
  });

  test('saved work is found by its identity', async () => {
    const { tab } = await withModel();
    tab.project.amend({ note: 'Mine' });
    const { identity } = documentIn(tab);
    await tab.opener.dropFiles([nxa('other')]);
    expect(await tab.autosave.find('unknown')).toBeUndefined();
    expect(await tab.autosave.restore(await tab.autosave.find(identity))).toMatchObject({
      identity,
      sidecar: { note: 'Mine' },
    });
  });
});

describe('storage', () => {
  test("a model that was never edited makes way in its own tab, and in another's only after a week", async () => {
    const { browser, tab } = await withModel('first');
    await browser.reload();
    await tab.opener.dropFiles([nxa('second')]);
    expect(await namesStored(browser)).toEqual(['second']);
    await browser.close();
    const other = await browser.newTab();
    await other.opener.dropFiles([nxa('third')]);
    expect(await namesStored(browser)).toEqual(['second', 'third']);
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * 24 * 3600e3);
    other.project.amend({ note: 'Later' });
    expect(await namesStored(browser)).toEqual(['third']);
  });

  test('work that another tab has open neither makes way nor can be deleted', async () => {
    const { browser, tab } = await withModel();
    const other = await browser.newTab();
    await browser.switchTo(tab);
    await tab.opener.dropFiles([nxa('next')]);
    await browser.settle();
    await tab.autosave.forget(tab.autosave.saves.value.find(({ name }) => name === 'figure'));
    expect(tab.jobs.problem.value).toContain('open in another tab');
    await browser.switchTo(other);
    expect(documentIn(await browser.reload()).name).toBe('figure');
  });

  test('work that is carried on in a later tab stays one entry', async () => {
    const { browser, tab } = await withModel();
    tab.project.amend({ note: 'Monday' });
    await browser.close();
    (await browser.newTab()).project.amend({ note: 'Tuesday' });
    expect((await browser.stored()).map(({ saved }) => saved.sidecar.note)).toEqual(['Tuesday']);
  });

  test('without locks, two tabs still keep both their changes', async () => {
    const { browser, tab } = await withModel();
    vi.stubGlobal('isSecureContext', false);
    (await browser.newTab()).project.amend({ note: 'Second' });
    await browser.switchTo(tab);
    tab.project.amend({ note: 'First' });
    expect((await browser.stored()).map(({ saved }) => saved.sidecar.note).sort()).toEqual(['First', 'Second']);
  });

  test('work that found no room outlasts other models, and is saved once there is some', async () => {
    const { browser, tab } = await withModel();
    await browser.settle();
    const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('Full.', 'QuotaExceededError');
    });
    tab.project.amend({ note: 'Only here' });
    for (const name of ['second', 'third']) await tab.opener.dropFiles([nxa(name)]);
    await browser.settle();
    const stranded = () => tab.autosave.stranded.value.map(({ document }) => document.name);
    expect([tab.autosave.state.value, stranded(), browser.asksBeforeLeaving()]).toEqual(['full', ['figure'], true]);

    full.mockRestore();
    tab.events.dispatchEvent(new Event('focus'));
    expect((await browser.stored()).map(({ saved }) => saved.sidecar.note).sort()).toEqual(['', 'Only here']);
    expect([tab.autosave.state.value, stranded(), browser.asksBeforeLeaving()]).toEqual(['saved', [], false]);
  });
});

describe('a save of an earlier version', () => {
  const ofVersion1 = () => {
    const revive = (_, value) => (value?.arrayType ? new globalThis[value.arrayType](value.items) : value);
    return JSON.parse(gunzipSync(readFileSync('tests/fixtures/save-1.json.gz')), revive);
  };
  const ofVersion2 = async () => {
    const records = [['about/old', { version: 2, slot: 'old', name: 'figure', edited: true, savedAt: 1 }]];
    const work = edited(await opened('figure.obj', figureObj()), adding('jump'), adding('wave'));
    for (const owner of [work, work.base, work.original]) owner.character = { ...owner.character, springs: undefined };
    const viewpoint = { view: PLAIN_VIEW, camera: {}, seconds: 0, speed: 1, playing: true };
    const tree = withTickets({ work, viewpoint, note: 'Elbows next' }, (array) =>
      String(records.push([`array/old/${records.length + 1}`, array])),
    );
    return [...records, ['work/old', tree]];
  };

  test.each([
    [1, ofVersion1],
    [2, ofVersion2],
  ])('%i opens with its note, and stays one entry of one identity', async (_, records) => {
    const browser = new Browser();
    await setMany(await records(), createStore('sinew', 'work'));
    const tab = await browser.newTab();
    const { identity } = documentIn(tab);
    tab.project.amend({ withheld: [documentIn(tab).work.clipKeys[1]] });
    await browser.reload();
    expect(documentIn(tab)).toMatchObject({ identity, sidecar: { note: 'Elbows next' } });
    expect([await namesStored(browser), await exportedClips(browser)]).toEqual([['figure'], ['wave', 'walk']]);
  });
});

describe('what a step takes away', () => {
  test('undone steps are offered back', async () => {
    const { tab } = await withModel();
    await tab.project.edit(adding('jump'));
    await tab.project.travel('undo');
    tab.project.amend({ exportOptions: { tPose: true } });
    expect(tab.project.loss.value.things).toEqual(['what you had undone']);
    await tab.project.recover();
    expect([clipsIn(tab)[0], tab.project.loss.value]).toEqual(['jump', undefined]);
  });

  test('trying one edit again says nothing, but the undone edits that a reload brought back are not one', async () => {
    const { browser, tab } = await withModel();
    await tab.project.edit(adding('jump'));
    await tab.project.travel('undo');
    await tab.project.edit(adding('run'));
    expect(tab.project.loss.value).toBeUndefined();
    await tab.project.edit(adding('idle'));
    for (let times = 0; times < 2; times++) await tab.project.travel('undo');
    await browser.reload();
    await tab.project.edit(adding('jump'));
    await tab.project.recover();
    expect(clipsIn(tab)).toEqual(['idle', 'run', 'wave', 'walk']);
  });

  test("painting outlasts a change of weights on the model's own skeleton, and its loss to another is told", async () => {
    const { tab } = await withModel();
    const { project } = tab;
    const refit = (keep) => project.edit({ kind: 'refit', choices: { keep } });
    await project.edit(painting('add', 'Head', [0.1, 0.3, 0.06]));
    await project.edit({ kind: 'rename-joint', joint: 'Head', name: 'Skull', mirrored: false });
    const { weights } = documentIn(tab).work.character.body;
    for (const keep of ['skeleton', 'rig']) await refit(keep);
    expect([documentIn(tab).work.character.body.weights, project.loss.value]).toEqual([weights, undefined]);

    await refit('nothing');
    expect(project.loss.value.things).toEqual(['1 paint stroke', '1 edited joint']);
    await project.recover();
    expect(documentIn(tab).work.character.body.weights).toEqual(weights);
    await project.edit({ kind: 'remove-joint', joint: 'Head', mirrored: false });
    expect(project.loss.value.things).toEqual(['1 paint stroke']);
  });
});

describe('a drop', () => {
  test('of clips alone goes to the sample, or to restored work', async () => {
    const browser = new Browser();
    const tab = await browser.newTab();
    await tab.opener.dropFiles([clipsOnly]);
    await browser.reload();
    await tab.opener.dropFiles([clipsOnly]);
    expect([documentIn(tab).name, clipsIn(tab).length, tab.opener.question.value]).toEqual(['person', 5, undefined]);
  });

  test('of a model with clips changes nothing until the user says which was meant', async () => {
    const { tab } = await withModel();
    const { opener } = tab;
    const before = documentIn(tab);
    await opener.dropFiles([animated, clipsOnly]);
    expect(documentIn(tab)).toBe(before);
    expect(opener.question.value).toMatchObject({ names: ['animated.glb'], clips: { for: 'figure' } });
    await opener.question.value.clips.add();
    expect([documentIn(tab).name, clipsIn(tab).length, opener.question.value]).toEqual(['figure', 6, undefined]);

    await opener.dropFiles([animated, clipsOnly]);
    await opener.question.value.openModels();
    expect([documentIn(tab).name, clipsIn(tab).length, opener.question.value]).toEqual(['animated', 3, undefined]);
  });

  test('whose clips do not suit the character still offers its model', async () => {
    const { tab } = await withModel();
    await tab.opener.openSample('shark');
    await tab.opener.dropFiles([animated]);
    await tab.opener.question.value.clips.add();
    expect(tab.jobs.problem.value).toMatch(/^animated\.glb: /);
    expect(tab.opener.question.value).toEqual({ names: ['animated.glb'], openModels: expect.any(Function) });
  });

  test('of a model whose only clip holds it still opens it', async () => {
    const [walk] = character.clips;
    const pose = walk.poses.subarray(0, walk.poses.length / walk.times.length);
    const still = { ...walk, times: Float64Array.of(0, 1), poses: Float64Array.from([...pose, ...pose]) };
    const { tab } = await withModel();
    await tab.opener.dropFiles([await glbOf('posed', {}, { clips: [still] })]);
    expect(documentIn(tab).name).toBe('posed');
  });
});

test('the next model plays, unless the user prefers stillness', async () => {
  const { browser, tab } = await withModel();
  for (const prefersStillness of [false, true]) {
    Object.assign(browser, { prefersStillness });
    tab.player.playing.value = prefersStillness;
    await tab.opener.dropFiles([nxa('next')]);
    expect(tab.player.playing.value).toBe(!prefersStillness);
  }
});

test('a link is withdrawn by any change to what it holds, and not by the clip playing on', async () => {
  const tab = await new Browser().newTab();
  const { project, player, exporter } = tab;
  const offered = () => [!!exporter.link.value, tab.address.includes('#')];
  for (const change of [
    () => project.amend({ note: 'New' }, 'note'),
    () => project.amend({ note: 'Newer' }, 'note'),
    () => project.travel('undo'),
    () => (player.camera.value = { yaw: 10, pitch: 0 }),
    () => player.look({ heat: true }),
    () => player.scrub(0.2),
    () => player.scrub(0.3),
  ]) {
    await exporter.copyLink();
    if (player.running.value) player.seconds.value += 0.01;
    expect(offered()).toEqual([true, true]);
    await change();
    expect(offered(), String(change)).toEqual([false, false]);
  }
});
