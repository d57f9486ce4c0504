import { checkLimit } from '../../engine/errors.ts';

/** The core's limit, which is checked here before the frames are made. */
export const MOST_CLIP_SECONDS = 3600;
/** Seconds. Keys closer than this are one key that two curves rounded differently. */
const SAME_TIME = 1e-4;
/** Seconds. A step becomes a ramp this short. */
export const STEP_RAMP = 1e-3;

/** Keys that are fewer frames apart than this were baked already. */
export const BAKED_FRAMES = 1.5;

export interface Timing {
  /** Seconds, as are all of these. */
  start: number;
  end: number;
  /** Of any curve, in any order. */
  keys: Iterable<number>;
  /** The other ends of the ramps that stand for steps. */
  ramps: Iterable<number>;
  /** Frames a second, or 0 if straight lines between the keys are the motion. */
  rate: number;
}

/** The times at which to bake a take: its ends, its keys, and every frame that lies between keys. */
export function sampleTimes({ start, end, keys, ramps, rate }: Timing): number[] {
  checkLimit(Math.floor(end - start), MOST_CLIP_SECONDS, 'seconds in a clip');
  const inOrder = (times: Iterable<number>) => {
    const kept = [start];
    for (const time of Float64Array.from(times).sort()) {
      if (time >= kept.at(-1)! + SAME_TIME && time <= end - SAME_TIME) kept.push(time);
    }
    return end > start ? [...kept, end] : kept;
  };
  const keyed = inOrder(keys);
  const all = [...keyed, ...ramps];
  keyed.slice(1).forEach((to, i) => {
    const from = keyed[i]!;
    if ((to - from) * rate < BAKED_FRAMES) return;
    for (let frame = Math.ceil(from * rate); frame < to * rate; frame++) all.push(frame / rate);
  });
  return inOrder(all);
}
