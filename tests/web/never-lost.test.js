// All that a user chose or made is in the document, and none of it goes without a word.
import { expect, test, vi } from 'vitest';
import { Browser } from './support/browser.js';
import { core, read } from './support/engine.js';
import { figureObj } from './support/models.js';
import { opened, painting } from './support/studio.js';

vi.mock('../../web/worker/client.ts', () => import('./support/in-process-client.js'));

const figure = core.writeNxa((await opened('figure.obj', figureObj())).character);
const MOTIONS = ['wave', 'jump', 'run', 'idle'];
const STEPS = 120;

/** What a user can tell of a document, and what the test keeps its own account of. */
function seenIn({ work, sidecar }, name) {
  const clips = work.character.clips.map((clip) => clip.name);
  return {
    name,
    note: sidecar.note,
    names: sidecar.exportOptions.names,
    blending: sidecar.blending,
    clips,
    included: clips.filter((_, i) => !sidecar.withheld.includes(work.clipKeys[i])),
    strokes: work.recipe.strokes.length,
  };
}
const shownIn = ({ project }) => seenIn(project.document.value, project.document.value.name);
const print = ({ seen }) => JSON.stringify(seen);

/** A user at random, who remembers each tab's history and what they expect to find saved. */
class User {
  browser = new Browser();
  tabs = [];
  /** The prints of the work that must be in storage. */
  owed = new Set();
  count = 0;

  constructor(seed) {
    this.pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  }

  get tab() {
    return this.browser.front;
  }

  /** Takes what the page has opened by itself, with whatever it offers to redo. */
  adopt(past = []) {
    const { project } = this.tab;
    const opening = {};
    const stepOf = (document) => ({ opening, seen: seenIn(document, document.name), edited: document.edited });
    this.tab.mind = { past, present: stepOf(project.document.value), future: project.history.future.value.map(stepOf) };
  }

  /** The present, and the furthest that redo would take it. */
  held({ present, future } = this.tab.mind) {
    return [present, future.find(({ opening }) => opening === present.opening)].filter((step) => step?.edited);
  }

  /** The user has changed the open document on purpose, so this is owed in place of that. */
  changing(change) {
    const others = this.tabs.filter((tab) => tab !== this.tab && tab.mind.changedHere);
    const theirs = others.flatMap(({ mind }) => this.held(mind).map(print));
    for (const old of this.held().map(print)) if (!theirs.includes(old)) this.owed.delete(old);
    change(this.tab.mind);
    this.tab.mind.changedHere = true;
    for (const step of this.held()) this.owed.add(print(step));
  }

  /** A step that ends what could be redone must offer it back, unless it tries one change to the character again. */
  expectWord(ofRig) {
    const { present, future } = this.tab.mind;
    const undone = future.filter(({ opening }) => opening === present.opening);
    if (undone.length === 0 || (undone.length === 1 && ofRig && undone[0].ofRig)) return;
    const { document } = this.tab.project.loss.value;
    expect(seenIn(document, document.name)).toEqual(undone[0].seen);
  }

  stepped(change, ofRig) {
    this.expectWord(ofRig);
    this.changing((mind) => {
      mind.past.push(mind.present);
      mind.present = { ...mind.present, seen: { ...mind.present.seen, ...change }, edited: true, ofRig };
      mind.future = [];
    });
  }

  /** Gives the steps that undo reaches back to, once another model has been opened. */
  left() {
    this.expectWord(false);
    const { past, present } = this.tab.mind;
    for (const step of this.held()) if (step !== present) this.owed.delete(print(step));
    return [...past, present].filter(({ opening }) => opening === present.opening);
  }

  async travel(way) {
    const { mind, project } = this.tab;
    const [from, to] = way === 'undo' ? ['past', 'future'] : ['future', 'past'];
    await project.travel(way);
    const next = mind[from].at(-1);
    const move = () => (mind[to].push(mind.present), (mind.present = mind[from].pop()));
    if (!next) return;
    if (next.opening === mind.present.opening) return this.changing(move);
    // Undoing out of a model leaves it saved as it was before the undoing began.
    if (way === 'undo' && this.held().length > 1) this.owed.delete(print(mind.present));
    move();
    mind.changedHere = false;
    return undefined;
  }

  async expectNoNewEntry(act) {
    const before = await this.browser.stored();
    await act();
    expect((await this.browser.stored()).length).toBe(before.length);
  }

  ACTS = {
    note: ({ project }) => {
      const note = `Note ${this.count++}`;
      for (let keys = 1; keys <= note.length; keys++) project.amend({ note: note.slice(0, keys) }, 'note');
      project.endGesture();
      this.stepped({ note }, false);
    },
    names: ({ project }) => {
      const names = this.pick(['mixamo', 'unreal']);
      project.amend({ exportOptions: { names } });
      this.stepped({ names }, false);
    },
    blending: ({ project }, seen) => {
      const blending = seen.blending === 'linear' ? 'dual-quaternion' : 'linear';
      project.amend({ blending });
      this.stepped({ blending }, false);
    },
    withhold: ({ project }, { clips, included }) => {
      if (included.length === 0) return;
      const name = this.pick(included);
      const { work, sidecar } = project.document.value;
      project.amend({ withheld: [...sidecar.withheld, work.clipKeys[clips.indexOf(name)]] });
      this.stepped({ included: included.filter((other) => other !== name) }, false);
    },
    addClip: async ({ project }, { clips, included }) => {
      const motion = this.pick(MOTIONS);
      if (clips.includes(motion)) return;
      await project.edit({ kind: 'add-motion', motion, options: {} });
      this.stepped({ clips: [motion, ...clips], included: [motion, ...included] }, true);
    },
    removeClip: async ({ project }, { clips, included }) => {
      if (clips.length === 0) return;
      const name = this.pick(clips);
      await project.edit({ kind: 'remove-clip', clip: project.document.value.work.clipKeys[clips.indexOf(name)] });
      const without = (names) => names.filter((other) => other !== name);
      this.stepped({ clips: without(clips), included: without(included) }, true);
    },
    paint: async ({ project }, { strokes }) => {
      await project.edit(painting('add', 'LeftHand', [0.1, 0.3, 0.06], { mirrored: true }));
      this.stepped({ strokes: strokes + 1 }, true);
    },
    drop: async ({ opener }) => {
      const name = `model ${this.count++}`;
      await opener.dropFiles([new File([figure], `${name}.nxa`)]);
      this.adopt(this.left());
      const blank = { note: '', blending: 'linear', clips: ['walk'], included: ['walk'], strokes: 0 };
      expect(this.tab.mind.present.seen).toEqual({ name, ...blank });
    },
    restore: async ({ autosave, project }) => {
      const others = (await this.browser.stored()).filter(
        ({ about }) => !autosave.holds(about, project.document.value),
      );
      if (others.length === 0) return;
      const { about, saved } = this.pick(others);
      await autosave.restore(about);
      this.adopt(this.left());
      expect(this.tab.mind.present.seen).toEqual(seenIn(saved, about.name));
    },
    undo: async () => {
      for (let times = this.pick([1, 1, 2, 5]); times > 0; times--) await this.travel('undo');
    },
    redo: async () => {
      for (let times = this.pick([1, 1, 2, 5]); times > 0; times--) await this.travel('redo');
    },
    reload: async ({ mind, project }) => {
      const [{ identity }, held] = [project.document.value, this.held()];
      await this.expectNoNewEntry(() => this.browser.reload());
      this.adopt();
      expect(this.tab.project.document.value.identity).toBe(identity);
      // A tab that has only looked at some work gets it as the other tab has since made it.
      if (!mind.changedHere && this.tabs.length > 1) return;
      expect(this.tab.mind.present.seen).toEqual(mind.present.seen);
      if (held.length > 0) expect(print(this.held().at(-1))).toBe(print(held.at(-1)));
      this.tab.mind.changedHere = mind.changedHere;
    },
    otherTab: async (tab) => {
      const other = this.tabs.find((one) => one !== tab);
      if (other) return this.browser.switchTo(other);
      await this.expectNoNewEntry(async () => this.tabs.push(await this.browser.newTab()));
      return this.adopt();
    },
    closeTab: async (tab) => {
      if (this.tabs.length < 2) return;
      await this.browser.close();
      this.tabs = this.tabs.filter((one) => one !== tab);
      await this.browser.switchTo(this.tabs[0]);
    },
    export: async ({ exporter }, { names, included }) => {
      await exporter.download('glb');
      const { character } = await read('out.glb', await this.browser.downloads.pop().arrayBuffer());
      expect(character.clips.map(({ name }) => name)).toEqual(included);
      expect(character.labels.names).toContain({ mixamo: 'mixamorig:Hips', unreal: 'pelvis' }[names] ?? 'Hips');
    },
  };

  async act(name) {
    await this.ACTS[name](this.tab, this.tab.mind.present.seen);
    const { mind, jobs, player } = this.tab;
    expect(jobs.problem.value).toBeUndefined();
    expect(shownIn(this.tab)).toEqual(mind.present.seen);
    expect(player.view.value.blending).toBe(mind.present.seen.blending);
  }

  async expectAllSaved() {
    const stored = (await this.browser.stored()).flatMap(({ about, saved }) =>
      [saved, saved.undone].filter(Boolean).map((state) => print({ seen: seenIn(state, about.name) })),
    );
    expect([...this.owed].filter((owed) => !stored.includes(owed))).toEqual([]);
    expect([this.tab.autosave.state.value, this.browser.asksBeforeLeaving()]).toEqual(['saved', false]);
  }
}

const SEEDS = Array.from({ length: process.env.SINEW_SLOW === '1' ? 40 : 4 }, (_, i) => i + 1);

test.each(SEEDS)(
  'random edits, opening, undo, reloads, two tabs and exports, with seed %i, lose nothing',
  async (seed) => {
    const user = new User(seed);
    user.tabs.push(await user.browser.newTab());
    user.adopt();
    await user.act('drop');
    const acts = [...Object.keys(user.ACTS), 'undo', 'undo', 'otherTab', 'note'];
    const done = [];
    try {
      while (done.length < STEPS) {
        done.push(user.pick(acts));
        await user.act(done.at(-1));
        // Otherwise the next act overtakes the save.
        if (user.pick([true, false])) await user.expectAllSaved();
      }
      await user.expectAllSaved();
    } catch (error) {
      throw new Error(`After ${done.join(', ')}`, { cause: error });
    }
    expect(user.owed.size).toBeGreaterThan(1);
  },
);
