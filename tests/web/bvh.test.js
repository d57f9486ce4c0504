import { expect, test } from 'vitest';
import { expectClose, read } from './support/engine.js';
import { RESAVINGS, jointsAt } from './support/reading.js';

const CLEAN = `HIERARCHY
ROOT Bip01 Pelvis
{
\tOFFSET 0 10 0
\tCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
\tJOINT Épaule
\t{
\t\tOFFSET 0 1.5 0
\t\tCHANNELS 3 Zrotation Xrotation Yrotation
\t\tEnd Site
\t\t{
\t\t\tOFFSET 0 1 0
\t\t}
\t}
}
MOTION
Frames: 3
Frame Time: 0.25
0 10 0 0 0 0 0 0 0
0 10 1.5 0 0 0 0 90 0
0 10 3 90 0 0 90 90 0
`;
const character = async (text) => (await read('takes/Bow.BVH', text)).character;
const LAST_FRAME = [0, 10, 3, -1.5, 10, 3, -1.5, 10, 4];

test('it gives a skeleton with its ends, and a clip with its whole length and last frame', async () => {
  const bow = await character(CLEAN);
  expect(bow.labels.names).toEqual(['Bip01 Pelvis', 'Épaule', 'Épaule_end']);
  expect(bow.body.skeleton).toEqual({
    parents: [-1, 0, 1],
    positions: new Float64Array([0, 10, 0, 0, 11.5, 0, 0, 12.5, 0]),
  });
  expect(bow.clips).toMatchObject([{ name: 'Bow', times: new Float64Array([0, 0.25, 0.5]) }]);
  expectClose(jointsAt(bow, -1), LAST_FRAME);
});

test('position channels may hold a movement from the offset, or the whole position', async () => {
  expectClose(jointsAt(await character(CLEAN.replace(/^0 10 /gm, '0 0 ')), -1), LAST_FRAME);
  const sixEach = CLEAN.replace('CHANNELS 3', 'CHANNELS 6 Xposition Yposition Zposition');
  expectClose(jointsAt(await character(sixEach.replace(/^(?:[\d.]+ ){6}/gm, '$&0 1.5 0 ')), -1), LAST_FRAME);
});

test('two joints with one name each keep their own keys', async () => {
  expectClose(jointsAt(await character(CLEAN.replace('Épaule', 'Bip01 Pelvis')), -1), LAST_FRAME);
});

test('with no frames it is a skeleton alone', async () => {
  const { labels, clips } = await character(CLEAN.replace('Frames: 3', 'Frames: 0').replace(/^\d.*\n/gm, ''));
  expect([labels.names.length, clips]).toEqual([3, []]);
});

test.each([...RESAVINGS, ['braces after names', (text) => text.replace(/\n\t*\{/g, ' {')]])(
  'with %s it reads as the clean file does',
  async (_, resave) => expect(await character(resave(CLEAN))).toEqual(await character(CLEAN)),
);

test.each([
  [CLEAN.replaceAll('1.5', '1,5'), 'offset on line 8 of the BVH file has decimal commas'],
  [CLEAN.replace('10 1.5', '10 1,5'), 'frame on line 20 of the BVH file has decimal commas'],
  [CLEAN.replace('0.25', '0,25'), 'frame time has decimal commas'],
  [CLEAN.replace('10 1.5', '10 nan'), 'frame on line 20 of the BVH file is not 9 numbers'],
  [CLEAN.replace('CHANNELS 3', 'CHANNELS 4'), 'channels on line 9'],
  [CLEAN.replace('Frames: 3', 'Frames: 2000000000'), 'it has 3 of its 2000000000 frames'],
  [CLEAN.slice(0, -6), 'truncated: it has 2 of its 3 frames'],
  [CLEAN.slice(0, 90), 'truncated: it ends before its frames begin'],
  ['v 0 0 0', 'not a BVH file'],
])('refusal %# names its cause', async (text, words) => {
  await expect(character(text)).rejects.toThrow(words);
});
