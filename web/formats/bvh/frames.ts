import { SinewError } from '../../engine/errors.ts';
import type { Warning } from '../../engine/types.ts';
import { warnOf } from '../model.ts';
import type { Words } from '../words.ts';

/** Exporters disagree on whether the first and the last frame are counted. A file that lacks more was cut short. */
const MOST_MISSING = 2;

export interface FrameShape {
  /** As the header has it. */
  count: number;
  /** Numbers a frame. */
  width: number;
  /** Told how many frames room is about to be made for, so that it can refuse them. */
  check: (frames: number) => void;
}

/** Every number up to the end of the file, or to whatever else follows the frames that it promised. */
function readNumbers(words: Words, { count, width, check }: FrameShape) {
  const most = Math.ceil((words.bytes.length - words.end) / (2 * width));
  const roomFor = (frames: number) => (check(frames), new Float32Array(frames * width));
  let numbers = roomFor(Math.min(count, most));
  let read = 0;
  /** Where the frame began that was the first not to end with a line. */
  let ragged: number | undefined;
  let frameStart = 0;
  /** Whether its first frame has a line to itself. The rest then must, so that a lost number is found. */
  let inRows = true;
  for (let sameLine = words.next(); sameLine || words.nextAnywhere(); sameLine = words.next()) {
    const beginsFrame = read % width === 0;
    const number = words.number();
    if (read > 0 && beginsFrame === sameLine) {
      inRows &&= read > width;
      if (inRows || beginsFrame) ragged ??= frameStart;
    }
    if (Number.isNaN(number) || (inRows && ragged !== undefined)) {
      if (read >= count * width) return { numbers, read, ragged: undefined, hasMore: true };
      if (!Number.isNaN(number)) words.start = frameStart;
      throw words.refusal(`is not ${width} numbers`, 'frame');
    }
    if (beginsFrame) frameStart = words.start;
    if (read === numbers.length) {
      const full = numbers;
      (numbers = roomFor(Math.ceil((1.25 * read) / width) + 1)).set(full);
    }
    numbers[read++] = number;
  }
  return { numbers, read, ragged, hasMore: false };
}

/** `words` stands at the end of the header. A frame may be wrapped over several lines. */
export function readFrames(words: Words, shape: FrameShape): { rows: Float32Array<ArrayBuffer>; warnings: Warning[] } {
  const { count, width } = shape;
  if (width === 0) return { rows: new Float32Array(), warnings: [] };
  const { numbers, read, ragged, hasMore } = readNumbers(words, shape);
  const frames = Math.floor(read / width);
  const isWhole = read % width === 0;
  if (ragged !== undefined && !(isWhole && (frames === count || frames === count - 1))) {
    words.start = words.end = ragged;
    throw words.refusal(`is not ${width} numbers`, 'frame');
  }
  if (frames < count && (!isWhole || frames === 0 || frames < count - MOST_MISSING)) {
    throw new SinewError('truncated', `The BVH file is truncated: it has ${frames} of its ${count} frames.`);
  }
  const miscounted = `The BVH file's header counts ${count} frames, but it has ${frames}; all of those were kept.`;
  return {
    rows: numbers.subarray(0, frames * width),
    warnings: [
      ...warnOf(Math.abs(frames - count), 'frames-miscounted', miscounted),
      ...warnOf(
        hasMore || !isWhole ? 1 : 0,
        'text-dropped',
        "What follows the BVH file's last whole frame was left out.",
      ),
    ],
  };
}
