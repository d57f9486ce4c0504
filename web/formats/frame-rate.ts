import type { Clip } from '../engine/types.ts';
import { FRAME_RATES } from './kinds.ts';

const USUAL = 30;
/** In frames. Times that were stored as 32-bit floats are off by less. */
const SLACK = 0.02;

function ownRateOf({ times }: Clip): number {
  return times.length > 1 ? Math.round((times.length - 1) / times.at(-1)!) : 0;
}

/** For a format that counts in frames: the clips' own rate, or else a usual one at which they all end on a frame. */
export function frameRateOf(clips: Clip[]): number {
  const fits = (rate: number) => (time: number) => Math.abs(time * rate - Math.round(time * rate)) < SLACK;
  const highest = Math.max(0, ...clips.map(ownRateOf));
  const isOwn = highest >= FRAME_RATES[0] && highest <= FRAME_RATES[1] && clips.some(({ times }) => times.length > 2);
  if (isOwn && clips.every(({ times }) => times.every(fits(highest)))) return highest;
  return [USUAL, 24, 25, 60, 120].find((rate) => clips.every(({ times }) => fits(rate)(times.at(-1)!))) ?? USUAL;
}
