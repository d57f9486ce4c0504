// How the keys that a file had on morph targets, scale and props follow a clip through its edits.
import type { ClipChange } from './clip-edits.ts';
import { type Kept, type Track, keptOfClips } from './kept.ts';
import type { Clip } from './types.ts';

/** Where a clip's time lies in one of the model's own clips: `start + rate * time`. */
export interface Descent {
  clip?: number;
  start: number;
  rate: number;
  /** The model's own clips that went into it, but whose keys did not. */
  left: number[];
}

export const NO_DESCENT: Descent = { start: 0, rate: 1, left: [] };

/** Seconds. Keys that are closer would be one in 32 bits. */
const LEAST_STEP = 1e-5;

const durationOf = ({ times }: Clip) => times.at(-1)!;

export function descentAfter(
  change: ClipChange,
  from: Descent,
  [before, after]: [Clip, Clip],
  other = NO_DESCENT,
): Descent {
  const { clip, start, rate, left } = from;
  switch (change.kind) {
    case 'trim':
      return { ...from, start: start + rate * change.from };
    case 'speed':
      return { ...from, rate: rate * change.factor };
    case 'reverse':
      return { ...from, start: start + rate * durationOf(before), rate: -rate };
    case 'loop':
      return durationOf(after) === durationOf(before) ? from : { ...NO_DESCENT, left: [...left, clip ?? -1] };
    case 'fade':
    case 'layer':
      return { ...from, left: [...left, ...other.left, other.clip ?? -1] };
    default:
      return from;
  }
}

function valueAt({ path, times, values }: Track, time: number): number[] {
  const width = values.length / times.length;
  const row = (key: number) => values.slice(width * key, width * (key + 1));
  const next = times.findIndex((other) => other > time);
  if (next <= 0) return row(next === 0 ? 0 : times.length - 1);
  const [from, to, share] = [row(next - 1), row(next), (time - times[next - 1]!) / (times[next]! - times[next - 1]!)];
  const sign = path === 'rotation' && from.reduce((sum, x, i) => sum + x * to[i]!, 0) < 0 ? -1 : 1;
  const mixed = from.map((x, i) => x + share * (sign * to[i]! - x));
  return path === 'rotation' ? mixed.map((x) => x / Math.hypot(...mixed)) : mixed;
}

function retimed(track: Track, { start, rate }: Descent, duration: number): Track {
  if (start === 0 && rate === 1 && track.times.at(-1)! <= duration + LEAST_STEP) return track;
  const width = track.values.length / track.times.length;
  const within = track.times
    .map((time, key) => ({ time: (time - start) / rate, value: track.values.slice(width * key, width * (key + 1)) }))
    .filter(({ time }) => time > 0 && time < duration - LEAST_STEP);
  const [first, last] = [0, duration].map((time) => ({ time, value: valueAt(track, start + rate * time) }));
  const keys = [first!, ...(rate < 0 ? within.reverse() : within), last!].filter(
    ({ time }, key, all) => key === 0 || time - all[key - 1]!.time >= LEAST_STEP,
  );
  return { ...track, times: keys.map(({ time }) => time), values: keys.flatMap(({ value }) => value) };
}

/** `own` are the clips that the model came with, and `clips` those that it has now. */
export function clipsKept(kept: Kept, own: Clip[], clips: Clip[], descents: Descent[]): Kept['clips'] {
  const sources = keptOfClips(kept, own);
  return clips.map((clip, i) => {
    const descent = descents[i]!;
    const source = sources[descent.clip ?? -1];
    const tracks = source?.tracks.map((track) => retimed(track, descent, durationOf(clip))) ?? [];
    const cut = descent.left.some((other) => sources[other]?.tracks.length) || source?.cut;
    return { name: clip.name, extras: source?.extras, tracks, cut };
  });
}
