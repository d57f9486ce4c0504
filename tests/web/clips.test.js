import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, watch } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseClipEdit } from '../../web/cli/clip-edits.ts';
import { gameMotionsAmong } from '../../web/engine/motions.ts';
import { Pipeline } from '../../web/engine/pipeline.ts';
import { warningsOf } from '../../web/engine/work.ts';
import { sinewOver } from '../../web/library/methods.ts';
import { COMMAND, Workspace } from './support/command.js';
import { core } from './support/engine.js';
import { figureGlb } from './support/models.js';
import { edited, filesOf, followed, opened, sharingOf, tasks } from './support/studio.js';

const adding = (motion, options = {}) => ({ kind: 'add-motion', motion, options });
const namesOf = ({ character }) => character.clips.map(({ name }) => name);
const keyOf = (work, name) => work.clipKeys[namesOf(work).indexOf(name)];
const clipOf = (work, name) => work.character.clips[namesOf(work).indexOf(name)];
const changed = (work, name, change) => edited(work, { kind: 'edit-clip', clip: keyOf(work, name), change });
const removed = (work, name) => edited(work, { kind: 'remove-clip', clip: keyOf(work, name) });
const afresh = (work) => new Pipeline(core).run(work.original, work.recipe);
const bytesOf = ({ body, labels, clips }) =>
  Buffer.from(core.writeNxa({ ...core.emptyCharacter(), body, labels, clips }));
const expectSame = (one, other) => expect(bytesOf(one.character).equals(bytesOf(other.character))).toBe(true);

const folder = new Workspace();
let figure, waving, dog, source;

beforeAll(async () => {
  figure = await opened('figure.glb', await figureGlb());
  waving = edited(figure, adding('wave'));
  folder.write('rig.nxa', core.writeNxa(waving.character));
  folder.write('bare.glb', await figureGlb());
  folder.write('empty.bvh', '');
  dog = tasks.openSample('dog').work;
  folder.write('dog.nxa', core.writeNxa(dog.character));
  ({ source } = await tasks.openFiles(filesOf('rig.nxa', folder.read('rig.nxa')), 'clips'));
});
afterAll(() => folder.remove());

describe('in the page', () => {
  test('a new clip never has the key of one that was removed or undone', () => {
    const again = [removed(waving, 'wave'), figure].map((work) => keyOf(edited(work, adding('wave')), 'wave'));
    expect(new Set([keyOf(waving, 'wave'), ...again]).size).toBe(3);
  });

  test('a clip that another was made from can be removed, and goes for good with that one', () => {
    const layered = changed(waving, 'walk', { kind: 'layer', other: keyOf(waving, 'wave') });
    const alone = removed(layered, 'wave');
    expect(namesOf(alone)).toEqual(['walk']);
    expect(clipOf(afresh(alone), 'walk')).toEqual(clipOf(layered, 'walk'));
    expect(clipOf(alone, 'walk')).not.toEqual(clipOf(waving, 'walk'));
    expect(removed(alone, 'walk').recipe).toMatchObject({ motions: [], clipEdits: [] });
  });

  test('an edit that cannot be made is refused, and one that no longer can is passed over with a warning', () => {
    expect(() => changed(waving, 'walk', { kind: 'trim', from: 99 })).toThrow(
      'Clip "walk": The trim begins at 99.00 s',
    );
    expect(() => changed(waving, 'walk', { kind: 'rename', name: ' wave' })).toThrow('already named "wave"');
    const nodding = changed(waving, 'walk', { kind: 'offset', joint: 'Head', turn: [30, 0, 0] });
    const headless = edited(changed(nodding, 'walk', { kind: 'rename', name: 'stroll' }), {
      kind: 'remove-joint',
      joint: 'Head',
    });
    expect(namesOf(headless)).toEqual(['wave', 'stroll']);
    expect(warningsOf(headless).at(-1).message).toMatch(/passed over.*"Head" is no longer/);
  });

  test('edits outlast a refit, and a pose by hand can be kept as one', () => {
    const pose = [{ joint: 'Head', turn: [30, 0, 0], twist: 0 }];
    const posed = { ...waving, recipe: { ...waving.recipe, pose } };
    const kept = edited(posed, { kind: 'keep-pose', clip: keyOf(waving, 'wave') });
    expect(kept.recipe.pose).toEqual([]);
    expectSame(kept, changed(waving, 'wave', { kind: 'offset', joint: 'Head', turn: [30, 0, 0] }));
    expectSame(edited(kept, { kind: 'refit', choices: {} }), kept);
  });

  test("what was done to the usual gait is not done to a model's own clips", () => {
    const rigged = { ...figure, original: { ...figure.original, character: waving.character, placed: true } };
    const renamed = changed(afresh(rigged), 'walk', { kind: 'rename', name: 'stroll' });
    expect(namesOf(edited(renamed, { kind: 'refit', choices: { keep: 'rig' } }))).toEqual(['wave', 'walk']);
  });

  test('the game set is one step, and adds only what is lacking', () => {
    const wanted = gameMotionsAmong(figure.repertoire);
    expect(wanted).toContain('walk');
    expect(namesOf(edited(figure, adding('game')))).toEqual([...wanted.filter((name) => name !== 'walk'), 'walk']);
  });

  test('several files are added past those that cannot be, which are named', async () => {
    const files = ['empty.bvh', 'dog.nxa', 'bare.glb', 'rig.nxa'].map((name) => filesOf(name, folder.read(name)));
    const { motions, refusals } = await tasks.sortFiles(files, 'clips');
    expect(refusals).toEqual(['empty.bvh: The file is empty.', 'bare.glb: The file has no clips.']);
    const sources = motions.map((motion) => motion.source);
    const added = tasks.addMotions(figure, sources, {}, {});
    expect(added.refusals).toEqual([expect.stringMatching(/^dog\.nxa: /)]);
    expect(namesOf(added.opened.work)).toEqual(['wave', 'walk 2', 'walk']);
    expect((await tasks.sortFiles(files.slice(0, 3), 'either')).several).toBe('models');
  });

  test('a dropped file is read for its clips as a picked one is', async () => {
    const [walk] = figure.character.clips;
    const count = walk.poses.length / walk.times.length;
    const rest = Float64Array.from({ length: count }, (_, i) => Number(i % 7 === 3));
    const times = Float64Array.from([0, ...walk.times.map((time) => time + walk.times[1])]);
    const clips = [{ ...walk, loops: false, times, poses: Float64Array.from([...rest, ...walk.poses]) }];
    const { bytes } = await tasks.write({ ...figure.character, clips }, 'glb', {});
    for (const purpose of ['either', 'clips']) {
      const { source: read } = await tasks.openFiles(filesOf('take.glb', bytes), purpose);
      expect(read.warnings.map(({ message }) => message).join(), purpose).toContain('calibration pose');
    }
  });

  test.each([1, 2])('random edits, with seed %i, come to what their recipe alone makes', (seed) => {
    let state = seed;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    let work = edited(waving, adding(source));
    for (let step = 0; step < 25; step++) {
      const [clip, other] = [pick(work.clipKeys), pick(work.clipKeys)];
      const change = pick([
        { kind: 'copy', name: `copy ${step}` },
        { kind: 'rename', name: `name ${step}` },
        { kind: 'trim', from: 0, to: 0.9 },
        { kind: 'speed', factor: 1.2 },
        { kind: 'heading', degrees: 30 },
        { kind: pick(['reverse', 'mirror', 'in-place', 'loop']) },
        { kind: pick(['fade', 'layer']), other },
      ]);
      const others = [
        work.clipKeys.length > 2 ? { kind: 'remove-clip', clip } : adding('idle'),
        { kind: 'drop-clip-edit', step: work.recipe.clipEdits?.findLastIndex(({ kind }) => kind !== 'copy') ?? 0 },
        { kind: 'vary-motion', motion: clip.split('/')[0], options: { armSpace: step } },
      ];
      work = edited(work, step % 3 < 2 ? { kind: 'edit-clip', clip, change } : pick(others));
      expect(work.edited?.skipped ?? []).toEqual([]);
    }
    expect(work.recipe.clipEdits.length).toBeGreaterThan(3);
    expectSame(afresh(work), work);
  });

  test("a link holds the edits and variations, and carries a clip that was made from a file's", async () => {
    const file = { ...dog.character, file: 'dog.nxa' };
    let work = edited(dog, adding('trot', { energy: 0.5 }), adding('idle'), adding(file), {
      kind: 'vary-motion',
      motion: 'first',
      options: { stride: -0.5 },
    });
    work = changed(work, 'trot', { kind: 'copy', name: 'back' });
    work = changed(changed(work, 'back', { kind: 'reverse' }), 'idle', { kind: 'fade', other: keyOf(work, 'walk 2') });
    const sharing = sharingOf(work, { viewpoint: { clip: keyOf(work, 'idle') } });
    const { address, clipsLeftOut } = await tasks.writeLink(work, sharing, 'https://example.com/');
    const { work: seen } = await followed(address);
    expect([clipsLeftOut, namesOf(seen)]).toEqual([1, ['idle', 'back', 'trot', 'walk']]);
    expect(seen.recipe).toMatchObject({ gait: { stride: -0.5 }, motions: [{}, {}, { options: { energy: 0.5 } }] });
    for (const name of ['back', 'walk']) expect(clipOf(seen, name)).toEqual(clipOf(work, name));
    expect(clipOf(seen, 'idle').times.at(-1)).toBeCloseTo(clipOf(work, 'idle').times.at(-1), 2);
  });
});

describe('in the command and the library', () => {
  test.each([
    ['rig:walk:rename=a:mirror', { clip: 'rig:walk', kind: 'rename', name: 'a:mirror' }],
    ['trim=.5', { kind: 'trim', from: 0.5 }],
    ['loop:loop=whole', { clip: 'loop', kind: 'loop', whole: true }],
    ['fade=Run, fast,0.5', { kind: 'fade', other: 'Run, fast', seconds: 0.5 }],
    ['layer=wave,Neck', { kind: 'layer', other: 'wave', joint: 'Neck' }],
    ['hands=thumbs-up,left', { kind: 'hands', shape: 'thumbs-up', side: 'left' }],
    ['offset=Hips,1,2,3,0,-0.1,0', { kind: 'offset', joint: 'Hips', turn: [1, 2, 3], move: [0, -0.1, 0] }],
  ])('--edit %s', (text, edit) => expect(parseClipEdit(text)).toEqual(edit));

  test.each([
    ['flip', 'with an edit of rename'],
    ['walk:trim=soon', 'must be [CLIP:]trim=FROM[,TO]'],
    ['speed=0', 'A speed must be from 0.05 to 20'],
  ])('--edit %s is a wrong call', (text, words) => expect(() => parseClipEdit(text)).toThrow(words));

  test('both give the same bytes, and go on past motions that cannot be used', async () => {
    const edits = '--edit run:copy=dash --edit dash:fade=wave,0.2 --edit wave:remove --edit in-place';
    const motions = '--from run --from dog.nxa --from bare.glb --from flap --energy -0.5 --arm-space 10';
    const { clips, warnings } = folder.report(`retarget rig.nxa ${motions} --from empty.bvh ${edits} -o out.nxa`);
    expect(clips.map(({ name }) => name)).toEqual(['dash', 'run', 'walk']);
    expect(warnings.map(({ message }) => message.replace('A motion was left out. ', ''))).toEqual([
      expect.stringMatching(/^dog\.nxa: /),
      expect.stringContaining('cannot be given the motion flap'),
      'bare.glb: The file has no clips.',
      'empty.bvh: The file is empty.',
    ]);

    const sinew = sinewOver(core);
    const [rig, hound, bare] = await Promise.all(
      ['rig.nxa', 'dog.nxa', 'bare.glb'].map((name) => sinew.read(name, folder.read(name))),
    );
    const moved = await sinew.retarget(rig, ['run', hound, bare, 'flap'], { energy: -0.5, armSpace: 10 });
    expect(moved.warnings).toEqual(warnings.slice(0, 3));
    const done = await sinew.editClips(moved, [
      { clip: 'run', kind: 'copy', name: 'dash' },
      { clip: 'dash', kind: 'fade', other: 'wave', seconds: 0.2 },
      { clip: 'wave', kind: 'remove' },
      { kind: 'in-place' },
    ]);
    expect(folder.read('out.nxa').equals((await sinew.write(done, 'nxa')).bytes)).toBe(true);

    await expect(sinew.retarget(rig, [hound, bare])).rejects.toThrow(/^dog\.nxa: .* bare\.glb: /);
    await expect(sinew.editClips(rig, [{ clip: 'run', kind: 'mirror' }])).rejects.toThrow('no clip "run"; the clips');
    await expect(sinew.editClips(rig, [{ kind: 'speed', by: 2 }])).rejects.toThrow(TypeError);
    const { clips: set } = await sinew.retarget(rig, 'game');
    expect(set.length).toBe(gameMotionsAmong(figure.repertoire).length + 2);
  });
});

describe('the command', () => {
  test('leaves no part of a file when it is interrupted while writing', async () => {
    const foreignSections = [{ tag: 'bulk', payload: new Uint8Array(40e6) }];
    folder.write('large/in.nxa', core.writeNxa({ ...figure.character, foreignSections }));
    const cwd = `${folder.folder}/large`;
    const child = spawn(process.execPath, [COMMAND, 'convert', 'in.nxa', '-o', 'out.nxa'], { cwd });
    const watcher = watch(cwd, (_, name) => name.endsWith('.partial') && (child.kill('SIGINT'), watcher.close()));
    await once(child, 'exit');
    expect(child.killed).toBe(true);
    expect(folder.list('large').filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  test('exits with 1 if it cannot print its report', () => {
    const stdio = ['ignore', openSync(`${folder.folder}/empty.bvh`, 'r'), 'pipe'];
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, 'bindquats', 'rig.nxa'], {
      cwd: folder.folder,
      stdio,
    });
    expect([status, String(stderr)]).toEqual([
      1,
      expect.stringMatching(/^sinew: The report could not be printed.*\n$/),
    ]);
  });
});
