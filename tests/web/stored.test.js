import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read } from './support/engine.js';
import { expectStoredEdits } from './support/stored.js';
import { followed } from './support/studio.js';

test.each(['person', 'dog', 'shark'])('a link of version 1 to the edited %s opens with every edit', async (sample) => {
  const fixture = `link-1-${sample}.txt`;
  const { work } = await followed(readFileSync(`tests/fixtures/${fixture}`, 'utf8').trim());
  expectStoredEdits(expect, work.character, fixture);
  expect(work.base.warnings.map(({ code }) => code)).not.toContain('edits-lost');
});

test('a GLB with extras of version 1 opens with its rig, soft tissue and clip', async () => {
  const { character } = await read('person.glb', readFileSync('tests/fixtures/extras-1.glb'));
  expectStoredEdits(expect, character, 'extras-1.glb');
});
