import { expect, test } from 'vitest';
import { Pipeline } from '../../web/engine/pipeline.ts';
import { warningsOf } from '../../web/engine/work.ts';
import { core } from './support/engine.js';
import { edited, followed, sharingOf, tasks } from './support/studio.js';

const person = edited(tasks.openSample('person').work, { kind: 'add-motion', motion: 'run', options: {} });
const withAnchor = (anchor, change) => ({ kind: 'change-anchor', anchor, change });
const travelsIn = (work) =>
  tasks
    .preview(work, {})
    .preview.playback.tissue.map(({ offsets }) => Math.max(...Array.from(offsets, (value) => Math.abs(value))));

test('a bouncy anchor travels further in a run, alone, and in a link too', async () => {
  const bouncy = edited(person, withAnchor(1, { firmness: -4 }));
  const [before, after] = [person, bouncy].map(travelsIn);
  expect(after[0]).toBe(before[0]);
  expect(after[1]).toBeGreaterThan(1.4 * before[1]);
  const { address } = await tasks.writeLink(bouncy, sharingOf(bouncy), 'https://example.com/');
  expect((await followed(address)).work.character.anchors.map(({ damping }) => damping)).toEqual([100, 36]);
});

test('changes to an anchor add up, and one to all of them keeps their other fields', () => {
  const { anchors } = edited(person, withAnchor(1, { radius: 0.15 }), withAnchor(undefined, { firmness: 2 })).character;
  expect(anchors).toMatchObject([{ stiffness: 110 }, { radius: 0.15, stiffness: 110 }]);
});

test('an anchor that reaches no skin is refused as an edit, and warned of as an argument', () => {
  for (const change of [{ position: [0, 1.2, 0.6] }, { radius: 0.0001 }])
    expect(() => edited(person, withAnchor(1, change))).toThrow(/Anchor 2 reaches no skin/);
  const tissue = { ...person.recipe.tissue, add: [[0, 1.2, 0.6]] };
  const work = new Pipeline(core).run(person.original, { ...person.recipe, tissue });
  expect(warningsOf(work)).toMatchObject([{ code: 'anchor-idle', message: expect.stringContaining('Anchor 3') }]);
});
