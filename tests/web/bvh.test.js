import { expect, test } from 'vitest';
import { namedAfterFile } from '../../web/formats/clip-names.ts';
import { readModel } from '../../web/formats/read.ts';
import { core, expectClose, read } from './support/engine.js';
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

test.each([
  [
    'lower-case keywords',
    CLEAN.replace(/\b[A-Z]{4,}\b|End Site|Frames|Frame Time|\b[XYZ](?=[pr]o)/g, (word) => word.toLowerCase()),
  ],
  ['wrapped frames', CLEAN.replace(/^((?:[\d.]+ ){4})/gm, '$1\n')],
  ['all frames on one line', CLEAN.replace(/\n(?=0 10 [13])/g, ' ')],
])('with %s it reads as the clean file does', async (_, text) => {
  expect(await read('Bow.bvh', text)).toEqual(await read('Bow.bvh', CLEAN));
});

test.each([
  [CLEAN.replace('Frames: 3', 'Frames: 4'), 'frames-miscounted'],
  [CLEAN.replace('Frames: 3', 'Frames: 1'), 'frames-miscounted'],
  [`${CLEAN}END\n`, 'text-dropped'],
])('flaw %# loses no frame, and is warned of', async (text, code) => {
  const model = await read('Bow.bvh', text);
  expect(model.character).toEqual(await character(CLEAN));
  expect(model.warnings).toMatchObject([{ code }]);
});

test('a frame that has lost a number is named', async () => {
  await expect(character(CLEAN.replace('10 1.5 0', '10 1.5'))).rejects.toThrow('frame on line 20');
});

test('a long take that is read as a motion keeps 30 keys a second, and a flick between two of them', async () => {
  const still = 'JOINT hair\n{\nOFFSET 0 1 0\nCHANNELS 0\n}\n'.repeat(497);
  const rows = Array.from({ length: 2401 }, (_, k) => `0 10 ${k / 100} 0 0 0 0 ${k === 1001 ? 30 : k / 100} 0`);
  const header = CLEAN.slice(0, CLEAN.indexOf('Frames')).replace('\tJOINT', `${still}JOINT`);
  const text = `${header}Frames: 2401\nFrame Time: ${1 / 120}\n${rows.join('\n')}`;
  const model = await readModel(core, 'long.bvh', new Blob([text]), { asMotion: true });
  const frames = Array.from(model.character.clips[0].times, (time) => Math.round(120 * time));
  expect(frames).toEqual(expect.arrayContaining([0, 1000, 1001, 1002, 2400]));
  expect(frames.length).toBeLessThan(605);
  expect(model.warnings).toMatchObject([{ code: 'keys-thinned', count: 2401 - frames.length }]);
});

test("a clip that nobody named takes its file's name", () => {
  const names = ['mixamo.com', 'Take 001', 'Armature|mixamo.com|Layer0', 'Armature|Walk', 'Take cover', 'Kick 3'];
  const renamed = namedAfterFile(
    names.map((name) => ({ name })),
    'Kick',
  ).map(({ name }) => name);
  expect(renamed).toEqual(['Kick', 'Kick 2', 'Kick 4', 'Armature|Walk', 'Take cover', 'Kick 3']);
});
