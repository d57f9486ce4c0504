import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { type Contents, type Source, keysThinned } from '../model.ts';
import { NUMBER, badNumbers, charactersOf, textOf } from '../text.ts';
import { Words } from '../words.ts';
import { readFrames } from './frames.ts';
import { readHierarchy } from './hierarchy.ts';

const DIALECT = { format: 'BVH' };
const MOTION_HEADER = /^MOTION\s+Frames[ \t]*:?[ \t]*(\d+)\s+Frame[ \t]*Time[ \t]*:?[ \t]*(\S+)/i;
const LONGEST_HEADER = 1000;

/** Finds the header of the frames, and leaves `words` at its end. */
function readMotionHeader(words: Words) {
  while (words.nextAnywhere()) {
    if (!words.is('motion')) continue;
    const { start } = words;
    const header = MOTION_HEADER.exec(charactersOf(words.bytes.subarray(start, start + LONGEST_HEADER)));
    if (!header) continue;
    const frameTime = new RegExp(`^${NUMBER}$`).test(header[2]!) ? Number(header[2]) : NaN;
    if (!(frameTime > 0)) throw badNumbers("The BVH file's frame time", header[2]!, 'is not a number above 0');
    words.end = start + header[0].length;
    return { start, count: Number(header[1]), frameTime };
  }
  throw new SinewError('truncated', 'The BVH file is truncated: it ends before its frames begin.');
}

export function readBvh(core: Core, { name, bytes, asMotion }: Source): Contents {
  const words = new Words(bytes, DIALECT);
  while (words.nextAnywhere() && /^(#|\/\/)/.test(words.text())) words.skipLine();
  if (!words.is('hierarchy')) {
    throw new SinewError('bad-input', 'This is not a BVH file: it does not begin with HIERARCHY.');
  }
  const { start, count, frameTime } = readMotionHeader(words);
  const { names, parents, offsets, columns } = readHierarchy(textOf(words.bytes.subarray(0, start)));
  checkLimit(names.length, core.limits().joints, 'joints');
  const { rows, warnings } = readFrames(words, {
    count,
    width: columns.length / 3,
    check: (frames) => checkLimit(names.length * frames, core.limits().jointPoses, 'joint poses'),
  });

  const { character, thinnedKeys } = core.importChannels(
    { parents, positions: new Float64Array(offsets) },
    { columns: new Uint16Array(columns), frameTime },
    rows,
    asMotion,
  );
  character.labels.names = names;
  for (const clip of character.clips) clip.name = name;
  return { character, bindQuats: character.labels.axes, warnings: [...warnings, ...keysThinned(thinnedKeys)] };
}
