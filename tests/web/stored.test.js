import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withArrays } from '../../web/engine/arrays.ts';
import { core, read } from './support/engine.js';
import { expectStoredEdits } from './support/stored.js';
import { edited, followed, jointAt, tasks } from './support/studio.js';

test.each(['person', 'dog', 'shark'])('a link of version 1 to the edited %s opens with every edit', async (sample) => {
  const fixture = `link-1-${sample}.txt`;
  const { work } = await followed(readFileSync(`tests/fixtures/${fixture}`, 'utf8').trim());
  expectStoredEdits(expect, work.character, fixture);
  // The dog kept the skeleton that it comes with.
  expect(work.base.warnings.map(({ code }) => code)).toEqual(sample === 'dog' ? [] : ['fitted-anew']);
});

test('an edit to a joint that the new fit does not have goes to the nearest', async () => {
  const link = await tasks.readLink(readFileSync('tests/fixtures/link-1-dog.txt', 'utf8').trim().split('#')[1]);
  const paw = jointAt(tasks.openSample('dog').work.character, 'LeftFrontToes');
  const position = paw.with(2, paw[2] + 0.01);
  const joints = [
    { key: 'Gone', position },
    { key: 'AlsoGone', removed: true },
  ];
  const { work } = await tasks.openLink({ ...link, recipe: { ...link.recipe, joints, strokes: [] } }, {});
  expect(jointAt(work.character, 'LeftFrontToes')).toEqual(position);
  expect(work.base.warnings.at(-1)).toMatchObject({ code: 'edits-lost', count: 1 });
});

function savedIn(fixture) {
  const revive = (_, value) => (value?.arrayType ? new globalThis[value.arrayType](value.items) : value);
  const records = JSON.parse(gunzipSync(readFileSync(`tests/fixtures/${fixture}`)), revive);
  const recordOf = (pattern) => records.find(([key]) => key.match(pattern))[1];
  return withArrays(recordOf('^work/'), (ticket) => recordOf(`^array/.*/${ticket}$`)).work;
}

test.each([
  ['person', 'humanoid'],
  ['dog', 'quadruped'],
  ['shark', 'creature'],
])('a %s saved in version 1 opens as the very rig, now a %s, and can be edited', async (sample, body) => {
  const fixture = `save-1-${sample}.json.gz`;
  const saved = savedIn(fixture);
  const { work } = await tasks.restore(saved, 1, {});
  core.validate(work.character);
  expect(work.character.body).toMatchObject({ weights: saved.character.body.weights, anatomy: { body } });
  const rebound = edited(work, { kind: 'rename-joint', joint: work.rig.keys[1], name: 'Renamed' });
  expect(rebound.rig.skeleton).toEqual(saved.rig.skeleton);
  expectStoredEdits(expect, rebound.character, fixture);
});

test('a GLB with extras of version 1 opens with its rig, soft tissue and clip', async () => {
  const { character } = await read('person.glb', readFileSync('tests/fixtures/extras-1.glb'));
  expectStoredEdits(expect, character, 'extras-1.glb');
});
