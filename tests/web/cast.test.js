import { IDBObjectStore } from 'fake-indexeddb';
import { unzipSync, zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { describe, expect, test, vi } from 'vitest';
import { folded, numberedApart, stemsInFolder } from '../../web/cast/names.ts';
import { FRAMES, SIDE, portraitOf } from '../../web/cast/portrait.ts';
import { verdictOn } from '../../web/cast/verdict.ts';
import { SinewError } from '../../web/engine/errors.ts';
import { filesToOpen } from '../../web/formats/kinds.ts';
import { findInCast } from '../../web/formats/side-files.ts';
import { CastDesk } from '../../web/project/cast-desk.ts';
import { Project } from '../../web/project/project.ts';
import { WorkerClient } from '../../web/worker/client.ts';
import { Browser } from './support/browser.js';
import { core, read } from './support/engine.js';
import { figureGlb } from './support/models.js';
import { moving, edited, opened, tasks } from './support/studio.js';

vi.mock('../../web/worker/client.ts', () => import('./support/in-process-client.js'));

const browser = new Browser();
const glb = await figureGlb();
const figure = await opened('figure.glb', glb);
const verdict = verdictOn(core, figure);
const filesNamed = (...paths) => paths.map((path) => new File([path], path));

describe('names', () => {
  test('namesakes are told apart by the folders that differ, and then by number', () => {
    const paths = ['all/knight/source/scene.gltf', 'all/orc.zip/source/Scene.gltf', 'all/x/a:b.obj', 'all/x/a?b.fbx'];
    expect(numberedApart(stemsInFolder(paths))).toEqual(['knight-scene', 'orc-Scene', 'a_b', 'a_b-2']);
  });

  test('no two are alike, however the paths conspire', () => {
    const steps = ['a', 'A', 'a-2', 'a-a', '\u00e9', 'e\u0301', ''];
    const paths = steps.flatMap((one) => [`${one}.glb`, ...steps.map((two) => `${one}/${two}.obj`)]);
    const names = numberedApart(stemsInFolder([...paths, ...paths]));
    expect(new Set(names.map(folded)).size).toBe(2 * paths.length);
    expect(names.filter((name) => !/^[^/]+$/.test(name))).toEqual([]);
  });
});

describe('side files', () => {
  const files = filesNamed(
    ...['a/source/hero.fbx', 'a/textures/skin.png', 'b/hero.fbx', 'b/skin.png', 'b/eye.png', 'c/hero.fbx'],
    ...['shared/atlas.png', 'a/textures/atlas.png'],
  );
  test.each([
    ['a/source/hero.fbx', 'C:\\art\\Skin.png', 'a/textures/skin.png'],
    ['b/hero.fbx', 'textures/skin.png', 'b/skin.png'],
    ['c/hero.fbx', 'skin.png', undefined],
    ['c/hero.fbx', '../b/eye.png', 'b/eye.png'],
    ['c/hero.fbx', 'atlas.png', 'shared/atlas.png'],
    ['a/source/hero.fbx', 'atlas.png', 'a/textures/atlas.png'],
  ])('%s takes %s to mean %s', async (model, reference, found) => {
    expect((await findInCast(model, files)(reference))?.name).toBe(found);
  });
});

test('archives beside a model are opened too, unless one alone lies in its folder', () => {
  const count = (...paths) => filesToOpen(filesNamed(...paths)).length;
  expect([count('a.glb', 'b.zip'), count('x/a.glb', 'x/b.zip', 'x/c.zip'), count('x/a.glb', 'x/b.zip')]).toEqual([
    2, 3, 1,
  ]);
});

describe('a verdict', () => {
  const framesOf = async ({ png }) => {
    const { data, width, height } = PNG.sync.read(Buffer.from(await png.arrayBuffer()));
    expect([width, height]).toEqual([SIDE, SIDE * FRAMES]);
    return Array.from({ length: FRAMES }, (_, i) => data.subarray(4 * SIDE ** 2 * i, 4 * SIDE ** 2 * (i + 1)));
  };

  /** Of the figure's magenta, in pixels. */
  const boundsIn = (frame) => {
    const [columns, rows] = [[], []];
    for (let pixel = 0; pixel < SIDE ** 2; pixel++) {
      if (frame[4 * pixel] < 100 || frame[4 * pixel + 1] > 0) continue;
      columns.push(pixel % SIDE);
      rows.push(Math.floor(pixel / SIDE));
    }
    return { top: rows[0], bottom: rows.at(-1), width: Math.max(...columns) - Math.min(...columns) };
  };

  test('shows the whole skin in its colour, in a new pose each frame', async () => {
    const frames = await framesOf(verdict.portrait);
    expect(new Set(frames.map((frame) => frame.toString('latin1'))).size).toBe(FRAMES);
    for (const { top, bottom, width } of frames.map(boundsIn)) {
      expect(top).toBeGreaterThan(0);
      expect(bottom).toBeLessThan(SIDE - 1);
      expect(bottom - top).toBeGreaterThan(0.75 * SIDE);
      expect(width).toBeLessThan(0.5 * SIDE);
    }
  });

  test('shows the weights, so skin that is all on the root keeps its arms out', async () => {
    const { body } = figure.character;
    const weights = body.weights.map((_, i) => (i % 8 === 4 ? 4096 : 0));
    const character = { ...figure.character, body: { ...body, weights } };
    const frames = await framesOf(portraitOf(core, { ...figure, character }));
    for (const { width } of frames.map(boundsIn)) expect(width).toBeGreaterThan(0.6 * SIDE);
  });

  test('doubts a rig that fails its check, though its fit was sure', () => {
    const { body } = figure.character;
    const foot = figure.rig.keys.indexOf('LeftFoot');
    const isCrown = (vertex) => body.mesh.positions[3 * vertex + 1] > 1.76;
    const weights = body.weights.map((value, i) => (isCrown(i >> 3) ? [foot, 0, 0, 0, 4096, 0, 0, 0][i % 8] : value));
    const faulty = verdictOn(core, { ...figure, character: { ...figure.character, body: { ...body, weights } } });
    expect([verdict.doubts, verdict.gravity]).toEqual([[], 0]);
    expect(faulty.doubts).toEqual([expect.stringContaining('LeftFoot')]);
    expect(faulty.gravity).toBeGreaterThan(0);
  });

  test('names the least sure joint first, and no longer once it has been put in place', () => {
    const { given } = figure.recipe;
    const [hand, foot] = ['LeftHand', 'RightFoot'].map((name) => figure.rig.keys.indexOf(name));
    const confidence = given.fit.confidence.with(hand, 0.4).with(foot, 0.1);
    const fit = { ...given.fit, confidence, doubtful: [hand, foot] };
    const unsure = { ...figure, recipe: { ...figure.recipe, given: { ...given, fit } } };
    const mended = edited(unsure, moving('RightFoot', [-0.1, 0.09, 0]));
    const [before, after] = [unsure, mended].map((work) => verdictOn(core, work));
    expect(before.doubts).toContain('The fit is unsure of RightFoot, LeftHand, with a confidence down to 10%.');
    expect(after.doubts).toContain('The fit is unsure of LeftHand, with a confidence down to 40%.');
    expect(after.gravity).toBeLessThan(before.gravity);
  });
});

/** A desk whose worker takes a file that holds only its own path for the figure, and does as that path says. */
function newDesk({ project, autosave } = { project: new Project() }) {
  const real = new WorkerClient();
  const worker = {
    heard: [],
    closings: 0,
    close: () => worker.closings++,
    caller:
      (signal) =>
      async (task, given, ...more) => {
        if (task !== 'audition' || (await given.file.text()) !== given.file.name)
          return real.caller(signal)(task, given, ...more);
        const { name } = given.file;
        const first = !worker.heard.includes(name);
        worker.heard.push(name);
        if (name.includes('crash')) throw new Error('its worker stopped');
        if (name.includes('refused')) throw new SinewError('bad-input', 'It is broken.');
        if (name.includes('slow') && first) desk.cast.cancel();
        signal.throwIfAborted();
        return { work: figure, verdict };
      },
  };
  const desk = new CastDesk(project, autosave, worker);
  return { project, worker, desk, cast: desk.cast };
}

async function unpacked(desk) {
  return unzipSync(new Uint8Array(await (await desk.pack()).zip.arrayBuffer()));
}

const statesOf = ({ members }) =>
  members.value.map(
    ({ name, rigged, motion, failure }) => `${name}: ${failure ?? (rigged ? 'rigged' : motion ? 'motion' : 'waiting')}`,
  );
const characterIn = async (bytes) => (await read('file.glb', bytes)).character;
const clipsOf = ({ clips }) => clips.map(({ name }) => name);

describe('the queue', () => {
  test('goes on past a refusal and a crash, and then lets its worker go', async () => {
    const { cast, worker } = newDesk();
    await cast.add(filesNamed('d10.glb', 'b-crash.glb', 'd9.glb', 'a-refused.obj', 'skin.png'));
    expect(statesOf(cast)).toEqual([
      'a-refused: It is broken.',
      'b-crash: Sinew failed unexpectedly (its worker stopped).',
      'd9: rigged',
      'd10: rigged',
    ]);
    expect([worker.closings, cast.activity.value]).toEqual([1, undefined]);
  });

  test('keeps what was finished when it is cancelled, and comes last to the one that was under way', async () => {
    const { desk, cast, worker } = newDesk();
    await cast.add(filesNamed('a.glb', 'b-slow.glb', 'c.glb'));
    expect(statesOf(cast)).toEqual(['a: rigged', 'c: waiting', 'b-slow: waiting']);
    const files = await unpacked(desk);
    expect(Object.keys(files)).toEqual(['a.glb', 'sheet.html']);
    expect(Buffer.from(files['sheet.html']).toString()).toContain('<strong>c.glb</strong> It was cancelled.');
    expect(desk.unsaved.value).toBe(true);
    await Promise.all([cast.resume(), cast.add(filesNamed('d.glb'))]);
    expect(worker.heard).toEqual(['a.glb', 'b-slow.glb', 'c.glb', 'b-slow.glb', 'd.glb']);
  });

  test('loses nothing when storage is full', async () => {
    const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('', 'QuotaExceededError');
    });
    const { desk, cast } = newDesk();
    await cast.add(filesNamed('a.glb', 'b.glb'));
    const files = await unpacked(desk);
    put.mockRestore();
    expect(clipsOf(await characterIn(files['b.glb']))).toEqual(['walk']);
  });
});

test('leaving a cast is not silent until it has been downloaded', async () => {
  const { casting } = await browser.newTab();
  const { desk, cast } = newDesk();
  casting.desk.value = desk;
  await cast.add(filesNamed('a.glb'));
  expect(browser.asksBeforeLeaving()).toBe(true);
  await desk.pack();
  expect(browser.asksBeforeLeaving()).toBe(false);
});

describe('the ZIP', () => {
  test("gives an archive's motion and an engine's skeleton to each that they suit, and names the others", async () => {
    const waving = edited(figure, { kind: 'add-motion', motion: 'wave', options: {} }).character;
    const shark = tasks.openSample('shark').work.character;
    const pack = zipSync({
      'wave.bvh': (await tasks.write(waving, 'bvh', { clips: [0] })).bytes,
      'shark.nxa': core.writeNxa(shark),
    });
    const { desk, cast } = newDesk();
    await cast.add([new File([pack], 'pack.zip'), ...filesNamed('hero.glb', 'extra.glb')]);
    expect(statesOf(cast)).toEqual(['extra: rigged', 'hero: rigged', 'shark: rigged', 'wave: motion']);
    cast.exclude(cast.members.value[0].identity, true);
    desk.choices.value = { format: 'glb', skeleton: 'unreal', game: false };
    const files = await unpacked(desk);
    expect(Object.keys(files)).toEqual(['hero.glb', 'shark.glb', 'sheet.html']);
    const hero = await characterIn(files['hero.glb']);
    expect(clipsOf(hero)).toEqual(['wave', 'walk']);
    expect(hero.labels.names).toContain('upperarm_l');
    expect([...desk.zipped.value.warnings]).toContainEqual([expect.stringContaining('left out. wave.bvh'), ['shark']]);
    expect(desk.unsaved.value).toBe(false);

    cast.exclude(cast.members.value[0].identity, false);
    desk.choices.value = { format: 'vrm', game: false };
    expect(Object.keys(await unpacked(desk))).toEqual(['extra.vrm', 'hero.vrm', 'sheet.html']);
    expect([...desk.zipped.value.failures.values()]).toEqual([['shark']]);
  });

  test('has a character as the editor last had it, and a cast leaves the open document alone', async () => {
    const tab = await browser.newTab();
    const { project, desk, cast } = newDesk(tab);
    const own = project.document.value;
    await cast.add(filesNamed('a.glb', 'b.glb'));
    await desk.pack();
    expect(project.document.value).toBe(own);
    const clipsInZip = async () => {
      const files = await unpacked(desk);
      return Promise.all(['a.glb', 'b.glb'].map(async (name) => clipsOf(await characterIn(files[name]))));
    };

    const [a, b] = cast.members.value;
    await desk.mend(a);
    expect(desk.unsaved.value).toBe(false);
    await project.edit({ kind: 'add-motion', motion: 'wave', options: {} });
    expect(desk.unsaved.value).toBe(true);
    await desk.mend(b);
    await project.edit({ kind: 'add-motion', motion: 'run', options: {} });
    expect(await clipsInZip()).toEqual([
      ['wave', 'walk'],
      ['run', 'walk'],
    ]);

    await project.travel('undo');
    await desk.mend(a);
    project.amend({ withheld: [project.document.value.work.clipKeys[1]] });
    expect(await clipsInZip()).toEqual([['wave'], ['walk']]);
    expect(cast.members.value.map(({ mended }) => mended)).toEqual([true, false]);
    await browser.settle();
    expect(tab.autosave.saves.value.map(({ name }) => name)).toEqual(['a', 'b']);
  });
});
