// BVHLoader only logs a fault, and reads on.
import { SinewError } from '../../engine/errors.ts';
import { NUMBER, badNumbers, checkTriples, lineAt } from '../text.ts';

const MOTION_HEADER = /^[ \t]*MOTION\s+Frames:[ \t]*(\d+)\s+Frame[ \t]+Time:[ \t]*(\S+)/m;
const CHANNELS = /^[ \t]*CHANNELS[ \t]+(\d+)(.*)/gm;
const CHANNEL = /\b[XYZ](?:position|rotation)\b/g;
const ONE_NUMBER = new RegExp(`^${NUMBER}$`);

/** A file's parts, each found sound. */
export interface BvhText {
  hierarchy: string;
  /** Seconds. */
  frameTime: number;
  frames: string[];
}

function countChannels(hierarchy: string): number {
  let total = 0;
  for (const { 1: count, 2: names = '', index } of hierarchy.matchAll(CHANNELS)) {
    if ((names.match(CHANNEL)?.length ?? 0) !== Number(count)) {
      const subject = `The channels on line ${lineAt(hierarchy, index)} of the BVH file`;
      throw new SinewError('bad-input', `${subject} are not ${count} positions and rotations.`);
    }
    total += Number(count);
  }
  return total;
}

/** `firstLine` is the number in the file of the first of `lines`. */
function checkedFrames(lines: string[], firstLine: number, frameCount: number, channelCount: number): string[] {
  const frames = lines.map((line, i) => ({ row: line.trim(), line: firstLine + i })).filter(({ row }) => row !== '');
  const isCutShort = (frames.at(-1)?.row.split(/\s+/).length ?? channelCount) < channelCount;
  const whole = frames.length - (isCutShort ? 1 : 0);
  if (whole < frameCount) {
    throw new SinewError('truncated', `The BVH file is truncated: it has ${whole} of its ${frameCount} frames.`);
  }
  return frames.slice(0, frameCount).map(({ row, line }) => {
    const values = row.split(/\s+/);
    if (values.length === channelCount && values.every((value) => ONE_NUMBER.test(value))) return row;
    throw badNumbers(`The frame on line ${line} of the BVH file`, row, `is not ${channelCount} numbers`);
  });
}

export function checkedBvh(text: string): BvhText {
  if (!/^\s*HIERARCHY/.test(text)) {
    throw new SinewError('bad-input', 'This is not a BVH file: it does not begin with HIERARCHY.');
  }
  const motion = MOTION_HEADER.exec(text);
  if (!motion) throw new SinewError('truncated', 'The BVH file is truncated: it ends before its frames begin.');
  const hierarchy = text.slice(0, motion.index);
  checkTriples(hierarchy, 'OFFSET', 'offset', 'BVH');
  if (hierarchy.match(/^[ \t]*ROOT\b/gm)?.length !== 1) {
    throw new SinewError('unsupported', 'The BVH file does not have exactly one ROOT; export one performer at a time.');
  }

  const frameTime = Number(motion[2]);
  if (!(frameTime > 0)) throw badNumbers("The BVH file's frame time", motion[2]!, 'is not a number above 0');
  const start = motion.index + motion[0].length;
  const lines = text.slice(start).split('\n');
  const frames = checkedFrames(lines, lineAt(text, start), Number(motion[1]), countChannels(hierarchy));
  return { hierarchy, frameTime, frames };
}
