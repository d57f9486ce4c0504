import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { pointAt } from '../../web/engine/layout.ts';
import { Reviewer } from '../../web/project/reviewer.ts';
import { fragmentOf, linkIn } from '../../web/share/fragment.ts';
import { NO_PINS, merged, withTick, withoutTicked } from '../../web/share/kept-pins.ts';
import { MOST_PINS, clipOf } from '../../web/share/note.ts';
import { writeReply } from '../../web/share/reply.ts';
import { linkForReplies } from '../../web/share/write-link.ts';
import { Browser } from './support/browser.js';
import { core, expectClose } from './support/engine.js';
import { documentOf, figureGeometry, figureObj, io } from './support/models.js';
import { opened, sharingOf } from './support/studio.js';

vi.mock('../../web/worker/client.ts', () => import('./support/in-process-client.js'));
afterEach(() => vi.restoreAllMocks());

const CAMERA = { yaw: 30, pitch: 10, span: 2 };
const SHIN = [0.1, 0.3, 0.06];
const pinOf = (id, more) => ({
  id,
  version: 0,
  text: id,
  by: '',
  place: SHIN,
  frame: 3,
  camera: CAMERA,
  done: false,
  ...more,
});
const linkAt = (address) => linkIn(address.split('#')[1]);
const textsIn = ({ notes }) => notes.pins.value.map(({ text, done }) => (done ? `${text} ✓` : text));
const FIXTURE = readFileSync('tests/fixtures/link-1-sample.txt', 'utf8').trim();
const figure = await opened('figure.obj', figureObj());
const nxa = () => new File([core.writeNxa(figure.character)], 'figure.nxa');

/** One with a single tab at a time. Replies between tabs are tested in a real one. */
class LinkBrowser extends Browser {
  items = new Map();

  constructor() {
    super();
    const { items } = this;
    const [getItem, setItem] = [(key) => items.get(key) ?? null, (key, text) => items.set(key, text)];
    vi.stubGlobal('localStorage', { getItem, setItem, removeItem: (key) => items.delete(key) });
    vi.stubGlobal(
      'BroadcastChannel',
      class extends EventTarget {
        postMessage() {}
      },
    );
  }

  async follow(address) {
    await this.close();
    globalThis.location.hash = new URL(address).hash;
    const tab = await this.newTab();
    globalThis.location.hash = '';
    return tab;
  }

  async link() {
    await this.front.exporter.copyLink();
    await this.settle();
    return this.front.exporter.link.value.address;
  }
}

/** An author whose tab has opened something, and the link to it. */
async function authorOf(open = (opener) => opener.openFiles([nxa()], 'model')) {
  const browser = new LinkBrowser();
  const tab = await browser.newTab();
  await open(tab.opener, tab);
  return { browser, tab, link: await browser.link() };
}

describe('a reply', () => {
  const sources = {
    'the sample that greeted its author': () => undefined,
    'a dropped model': undefined,
    'a model from a URL': (opener) => {
      vi.spyOn(globalThis, 'fetch').mockImplementation(() => Promise.resolve(new Response(nxa())));
      return opener.openUrl(new URL('https://models.test/figure.nxa'));
    },
  };

  test.each(Object.keys(sources))('comes back to %s, unedited and since put away', async (source) => {
    const { browser, tab, link } = await authorOf(sources[source]);
    const { identity, work } = tab.project.document.value;
    await tab.opener.openFiles([nxa()], 'model');
    const reply = await writeReply(link, [pinOf('a')]);
    const back = await browser.follow(reply);
    expect([back.visit.reviewing.value, back.project.document.value.identity]).toEqual([false, identity]);
    expect(back.project.document.value.work.character.body.mesh.positions).toEqual(work.character.body.mesh.positions);
    expect(back.notes.pins.value).toEqual([pinOf('a')]);
  });

  test('adds up with others, once each, and its ticks are undone, saved and sent on', async () => {
    const { browser, link } = await authorOf();
    const [first, second] = await Promise.all([
      writeReply(link, [pinOf('a'), pinOf('b')]),
      writeReply(link, [pinOf('c')]),
    ]);
    let tab = await browser.follow(first);
    tab.notes.tick('a', true);
    tab.notes.tick('b', true);
    await tab.project.travel('undo');
    await browser.follow(second);
    tab = await browser.follow(first);
    expect([textsIn(tab), tab.notes.arrival.value.added]).toEqual([['a ✓', 'b', 'c'], []]);
    expect(await browser.stored()).toHaveLength(1);

    const next = await browser.link();
    expect((await linkAt(next)).pins).toEqual([pinOf('a', { done: true }), pinOf('b'), pinOf('c')]);
    tab.notes.tick('c', true);
    tab.notes.removeTicked();
    tab = await browser.follow(await writeReply(next, [pinOf('d')]));
    expect(textsIn(tab)).toEqual(['b', 'd']);
    await tab.project.travel('undo');
    expect(textsIn(tab)).toEqual(['b']);
  });

  test('is a review in a browser without its document, whose editor then keeps the notes', async () => {
    const reply = await writeReply((await authorOf()).link, [pinOf('a')]);
    const browser = new LinkBrowser();
    const tab = await browser.follow(reply);
    expect([tab.visit.reviewing.value, tab.visit.link.value.reply, await browser.stored()]).toEqual([true, true, []]);
    await tab.visit.openEditor(tab.visit.link.value.pins);
    expect(textsIn(await browser.reload())).toEqual(['a']);
  });

  test("finds the clip of a copy under the author's key, though that has been renamed", async () => {
    const { browser, tab, link } = await authorOf(async (opener, { project }) => {
      await opener.openFiles([nxa()], 'model');
      await project.edit({ kind: 'add-motion', motion: 'wave', options: {} });
    });
    const key = tab.player.exhibit.value.clip;
    await tab.project.edit({ kind: 'edit-clip', clip: key, change: { kind: 'rename', name: 'hello' } });
    const [clip] = (await browser.follow(link)).player.exhibit.value.clips;
    const reply = await writeReply(link, [pinOf('a', { clip })]);
    const { notes, player } = await browser.follow(reply);
    expect(clipOf(notes.pins.value[0], player.exhibit.value.clips)).toEqual({ key, name: 'hello' });
    expect(clipOf((await linkAt(reply)).pins[0], [clip])).toEqual({ key: 'carried/0', name: 'wave' });
  });

  test('keeps its place on a model that is stood up another way, before it comes or after', async () => {
    const glb = await io.writeBinary(documentOf(figureGeometry().translate(3, 2, 1)).document);
    const { browser, tab, link } = await authorOf((opener) => opener.openFiles([new File([glb], 'a.glb')], 'model'));
    const vertexIn = ({ project }) => pointAt(project.work.value.character.body.mesh.positions, 700);
    const reply = await writeReply(link, [pinOf('a', { place: vertexIn(tab) })]);
    await tab.project.edit({ kind: 'refit', choices: { stance: { up: 'y', forward: '-z', metresPerUnit: 2 } } });
    const back = await browser.follow(reply);
    expect(vertexIn(back)[1]).toBeCloseTo(2 * (await linkAt(reply)).pins[0].place[1]);
    expectClose(back.notes.pins.value[0].place, vertexIn(back), 1e-4);
    await back.project.edit({ kind: 'refit', choices: { stance: { up: 'y', forward: 'x', metresPerUnit: 0.5 } } });
    expectClose(back.notes.pins.value[0].place, vertexIn(back), 1e-4);
  });

  test('from a review page holds a copy, if the recipe is too long for a link', async () => {
    const stroke = { tool: 'add', joint: 'Head', radius: 0.1, strength: 1, mirrored: false, locked: [] };
    const dabs = Array.from({ length: 30_000 }, (_, i) => Math.sin(i));
    const original = { ...figure.original, origin: { url: 'https://models.test/a.obj', bytes: 1 } };
    const work = { ...figure, original, recipe: { ...figure.recipe, strokes: [{ ...stroke, dabs }] } };
    const address = await linkForReplies(core, work, sharingOf(work), 'https://sinew.test/');
    expect((await linkAt(address)).model).toHaveProperty('copy');
  });
});

describe('merging', () => {
  const filing = { stance: { frame: { up: 'y', forward: 'z' }, metresPerUnit: 1 }, filed: SHIN, placed: SHIN };
  const into = (kept, ...pins) => merged(kept, pins, filing).kept;

  test('takes the latest wording in any order, and opens that note again even if it was ticked or removed', () => {
    const [old, reworded] = [pinOf('a'), pinOf('a', { version: 1, text: 'better' })];
    const ticked = withTick(into(NO_PINS, old), 'a', true);
    for (const kept of [NO_PINS, ticked, withoutTicked(ticked)])
      expect(into(into(kept, reworded), old).pins).toEqual([{ ...reworded, filing }]);
  });

  test('counts what a document has no room for, and takes it once there is', () => {
    const full = into(NO_PINS, ...Array.from({ length: MOST_PINS }, (_, i) => pinOf(`${i}`)));
    expect(merged(full, [pinOf('a')], filing)).toMatchObject({ added: [], leftOut: 1 });
    const roomy = withoutTicked(withTick(full, '0', true));
    expect(merged(roomy, [pinOf('a')], filing)).toMatchObject({ added: ['a'], leftOut: 0 });
  });
});

describe("a reviewer's own notes", () => {
  const reviewing = (address = FIXTURE, received = []) => new Reviewer(received, { address, write: writeReply });
  const write = (reviewer, text) => reviewer.reword(reviewer.add({ place: SHIN, frame: 0, camera: CAMERA }).id, text);

  test('outlast a reload, apart for each link, and are unsent again once reworded', async () => {
    new LinkBrowser();
    const first = reviewing();
    for (const text of ['', 'one', ' ']) write(first, text);
    first.sign('Animation');
    expect(reviewing(readFileSync('tests/fixtures/link-1-dog.txt', 'utf8')).pins.value).toEqual([]);

    const again = reviewing(`${FIXTURE}).`);
    expect(again.unsent.value).toBe(1);
    await again.send();
    const { pins, reply } = await linkAt(again.reply.value.address);
    expect([reply, pins]).toMatchObject([true, [{ text: 'one', by: 'Animation', version: 0 }]]);
    expect(reviewing().unsent.value).toBe(0);
    for (const text of ['on', 'once']) again.reword(pins[0].id, text);
    expect([again.unsent.value, again.reply.value, again.own.value]).toMatchObject([1, undefined, [{ version: 1 }]]);
  });

  test('are asked about before the page is left, if the browser will not store them', async () => {
    const browser = new LinkBrowser();
    browser.front = { events: new EventTarget() };
    const reviewer = reviewing();
    reviewer.watch(new AbortController().signal);
    write(reviewer, 'one');
    expect(browser.asksBeforeLeaving()).toBe(false);
    vi.spyOn(localStorage, 'setItem').mockImplementation(() => {
      throw new DOMException('', 'QuotaExceededError');
    });
    write(reviewer, 'two');
    expect(browser.asksBeforeLeaving()).toBe(true);
    await reviewer.send();
    expect(browser.asksBeforeLeaving()).toBe(false);
  });

  test('stay unsent, with the reason, if they do not fit in a link', async () => {
    new LinkBrowser();
    const pins = Array.from({ length: MOST_PINS }, (_, i) => pinOf(`${i}`));
    const reviewer = reviewing(await writeReply(FIXTURE, pins), pins);
    write(reviewer, 'one more');
    await reviewer.send();
    expect([reviewer.reply.value.problem, reviewer.unsent.value]).toEqual([expect.stringContaining('too many'), 1]);
  });
});

describe('a damaged reply', () => {
  test.each([
    ['too many notes', Array.from({ length: MOST_PINS + 1 }, (_, i) => pinOf(`${i}`))],
    ['one note twice', [pinOf('a'), pinOf('a')]],
    ['too long a note', [pinOf('a', { text: 'a'.repeat(501) })]],
    ['too long a name', [pinOf('a', { by: 'a'.repeat(41) })]],
    ['too long a name for its clip', [pinOf('a', { clip: { key: 'a', name: 'a'.repeat(201) } })]],
    ['a note that is no text', [pinOf('a', { text: { type: 'script' } })]],
    ['a frame before the first', [pinOf('a', { frame: -1 })]],
    ['a place that is nowhere', [pinOf('a', { place: [NaN, 0, 0] })]],
    ['a camera that sees nothing', [pinOf('a', { camera: { ...CAMERA, span: 0 } })]],
  ])('is called altered if it has %s', async (_, pins) => {
    await expect(linkIn(await fragmentOf({ ...(await linkAt(FIXTURE)), reply: true, pins }))).rejects.toThrow(
      'altered',
    );
  });

  test('says so, and leaves the document alone', async () => {
    const { browser, link } = await authorOf();
    const reply = await writeReply(link, [pinOf('a')]);
    const flipped = reply.slice(0, -20) + (reply.at(-20) === 'A' ? 'Q' : 'A') + reply.slice(-19);
    expect((await browser.follow(reply.slice(0, -2))).jobs.problem.value).toContain('cut off');
    expect((await browser.follow(flipped)).jobs.problem.value).toContain('altered');
    expect((await browser.stored()).map(({ saved }) => saved.sidecar.pinned)).toEqual([NO_PINS]);
  });
});
