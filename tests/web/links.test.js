import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SinewError } from '../../web/engine/errors.ts';
import { PLAIN_VIEW } from '../../web/engine/view.ts';
import { exportModel } from '../../web/formats/write.ts';
import { LINK_LIMITS, fragmentOf, linkIn } from '../../web/share/fragment.ts';
import { core, expectClose } from './support/engine.js';
import { documentOf, figureGeometry, io } from './support/models.js';
import {
  edited,
  filesOf,
  followed,
  isNormalised,
  jointAt,
  moving,
  opened,
  painting,
  sharingOf,
  tasks,
  weightAt,
} from './support/studio.js';

const PAGE = 'https://example.org/tools/sinew/';
const SHIN = [0.1, 0.3, 0.06];
const linkTo = (work, more) => tasks.writeLink(work, sharingOf(work, more), PAGE);
const bytesOf = ({ character }) => Buffer.from(core.writeNxa(character));
const fixture = (name) => readFileSync(`tests/fixtures/${name}`, 'utf8').trim();

function seeded(seed) {
  return (count) => Math.floor((seed = (seed * 48271) % 2147483647) / 7) % count;
}

/** Textures are decoded only in a browser. */
function blueFigure(detail) {
  const { document, primitive } = documentOf(figureGeometry(detail));
  primitive.setMaterial(document.createMaterial().setBaseColorFactor([0, 0.5, 1, 1]));
  return io.writeBinary(document);
}

const person = tasks.openSample('person').work;
const figure = await opened('figure.glb', await blueFigure(1));

describe('a link to a sample', () => {
  test('makes the very same character, in under 2,000 characters with every joint moved and a long note', async () => {
    const nudged = (key, i) => ({
      key,
      pinned: true,
      position: jointAt(person.character, key).map((x, axis) => Number((x + 0.01 * Math.sin(3 * i + axis)).toFixed(5))),
    });
    const work = edited(
      { ...person, recipe: { ...person.recipe, joints: person.rig.keys.map(nudged) } },
      moving('LeftHand', [0.46, 0.93, 0]),
      { kind: 'rename-joint', joint: 'Head', name: 'Tête' },
      { kind: 'add-motion', motion: 'wave', options: { mirror: true } },
      { kind: 'place-anchor', point: [0, 1.05, 0.1] },
    );
    const note = readFileSync('LICENSE', 'utf8').slice(0, 500);
    const camera = { target: [0.1234, 1.2345, 0.01], yaw: 123.456, pitch: 12.3456, span: 1.23456 };
    const sharing = { note, viewpoint: { camera, view: { ...PLAIN_VIEW, joint: 'Head', heat: true } } };
    const { address, copyTriangles } = await linkTo(work, sharing);
    expect(address.length).toBeLessThan(2000);
    expect(copyTriangles).toBeUndefined();
    const again = await followed(address);
    expect(again.link).toMatchObject(sharing);
    expect(bytesOf(again.work).equals(bytesOf(work))).toBe(true);
  });

  test('carries the clip on show, if that came from a file', async () => {
    const library = edited(figure, { kind: 'add-motion', motion: 'jump', options: {} });
    const files = filesOf('library.glb', (await exportModel(core, library.character, 'glb')).bytes);
    const work = edited(person, {
      kind: 'add-motion',
      motion: (await tasks.openFiles(files, 'clips')).source,
      options: {},
    });
    const { address, clipsLeftOut } = await linkTo(work);
    const [{ playback }, { playback: original }] = [(await followed(address)).preview, tasks.preview(work, {}).preview];
    expect([playback.name, clipsLeftOut]).toEqual(['jump', 1]);
    const highest = ({ tracks }) => Math.max(...tracks[1].translations.filter((_, i) => i % 3 === 1));
    expect(highest(playback)).toBeCloseTo(highest(original), 2);
  });
});

describe('a link to a dropped model', () => {
  test('holds a coloured copy with its painted weights, in 60,000 characters however dense it is', async () => {
    const dense = edited(await opened('dense.glb', await blueFigure(5)), painting('add', 'Head', SHIN));
    const { address, copyTriangles } = await linkTo(dense);
    expect(address.length).toBeLessThanOrEqual(60_000);
    expect(copyTriangles).toBeGreaterThan(3000);
    expect(copyTriangles).toBeLessThan(dense.character.body.mesh.triangles.length / 3 / 4);

    const { character } = (await followed(address)).work;
    expect(character.labels.names).toEqual(dense.character.labels.names);
    expectClose(character.body.skeleton.positions, dense.character.body.skeleton.positions, 1e-5);
    expectClose(character.appearance.parts[0].attributes[0].values.subarray(0, 3), [0, 0.5, 1], 0.04);
    expect(weightAt(character, 'Head', SHIN)).toBeGreaterThan(0.9);
    expect(isNormalised(character)).toBe(true);
  });
});

describe('links of version 1 still open', () => {
  test('to a sample', async () => {
    const { link, work, preview } = await followed(fixture('link-1-sample.txt'));
    expect([link.note, link.viewpoint.seconds, preview.playback.name]).toEqual(['Is the wrist right?', 0.4, 'wave']);
    expect(jointAt(work.character, 'Paw')).toEqual([0.46, 0.93, 0]);
    expect(weightAt(work.character, 'Head', [0.1, 0.3, 0.04])).toBeGreaterThan(0.8);
    expect([work.character.anchors.length, work.unpainted.report.method, work.base.warnings]).toEqual([
      3,
      'geodesic',
      [],
    ]);
  });

  test('with a copy', async () => {
    const { work, preview } = await followed(fixture('link-1-copy.txt'));
    expect([preview.playback.name, work.rig.keys.length]).toEqual(['walk', figure.rig.keys.length]);
    expect(weightAt(work.character, 'Head', SHIN)).toBeGreaterThan(0.9);
  });
});

describe('a damaged link', () => {
  const fragment = fixture('link-1-sample.txt').split('#')[1];

  test('is called cut off at every length', async () => {
    for (let length = 1; length < fragment.length - 1; length++)
      await expect(linkIn(fragment.slice(0, length))).rejects.toThrow('cut off');
  });

  test('is refused, or reads the same, whichever character is changed', async () => {
    const whole = await linkIn(fragment);
    let refused = 0;
    for (let at = 0; at < fragment.length; at++) {
      const outcome = await linkIn(
        fragment.slice(0, at) + (fragment[at] === 'A' ? 'Q' : 'A') + fragment.slice(at + 1),
      ).catch((error) => error);
      if (outcome instanceof SinewError) refused++;
      else expect(outcome).toEqual(whole);
    }
    expect(refused).toBeGreaterThan(fragment.length - 5);
  });

  test('is refused if it is too long, unpacks to too much, or is from a later version', async () => {
    await expect(linkIn(`v1.9.${'A'.repeat(LINK_LIMITS.characters)}`)).rejects.toThrow('at most 250,000');
    await expect(linkIn(await fragmentOf({ padding: new Uint8Array(50e6) }))).rejects.toThrow('more than 8 MB');
    await expect(linkIn(fragment.replace('v1', 'v2'))).rejects.toThrow('later version');
  });

  test.each(['javascript:alert(1)', 'file:///model.glb', 'data:,v'])('cannot ask for %s', async (url) => {
    const link = { ...(await linkIn(fragment)), model: { url, bytes: 1 } };
    await expect(linkIn(await fragmentOf(link))).rejects.toThrow('altered');
  });

  test('with sound packing and fuzzed contents, opens to a valid character or is refused in a sentence', async () => {
    const below = seeded(7);
    const sound = await linkIn(fixture('link-1-copy.txt').split('#')[1]);
    const { recipe } = await linkIn(fragment);
    sound.recipe = { ...recipe, keep: 'rig', binding: undefined, joints: recipe.joints.slice(0, 2) };
    const odd = [undefined, null, 0, -1, 1, 0.5, 3, 255, 1e9, -1e9, 1e-9, '', 'Head', '__proto__', 'y', true, [], {}];
    const mutate = (parent) => {
      const key = Object.keys(parent)[below(Object.keys(parent).length || 1)];
      const value = parent[key];
      if (value instanceof Uint8Array) value[below(value.length)] = below(256);
      else if (value && typeof value === 'object' && below(12) > 0) mutate(value);
      else {
        const alike = odd.filter((other) => below(6) === 0 || typeof other === typeof value);
        parent[key] = alike[below(alike.length || 1)];
      }
    };
    const counts = { opened: 0, refused: 0 };
    for (let trial = 0; trial < Number(process.env.LINK_FUZZ_TRIALS ?? 200); trial++) {
      const link = structuredClone(sound);
      mutate([link.model, link.model, link.recipe, link.carried, link.viewpoint][trial % 5]);
      const outcome = await followed(`#${await fragmentOf(link)}`).catch((error) => error);
      if (outcome instanceof Error && !(outcome instanceof SinewError)) throw outcome;
      if (outcome.work) core.validate(outcome.work.character);
      counts[outcome.work ? 'opened' : 'refused']++;
    }
    expect(Math.min(counts.opened, counts.refused)).toBeGreaterThan(30);
  });
});
