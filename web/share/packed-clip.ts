import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { NUMBERS_PER_POSE } from '../engine/layout.ts';
import type { Clip, Skeleton } from '../engine/types.ts';
import type { PackedClip } from './link-schema.ts';

/** For a quaternion's components: about a twentieth of a degree. */
const ROTATION_UNITS = 2048;
const SHIFT_UNITS = 16_000;
const FINEST_SHIFT_METRES = 2e-4;

const isShift = (channel: number) => channel % NUMBERS_PER_POSE >= 4;

/** At most `mostKeys` of the clip's own keys, evenly chosen, and one more at `shown` so that this pose is exact. */
function keyMilliseconds({ times }: Clip, mostKeys: number, shown: number): number[] {
  const count = Math.min(times.length, mostKeys);
  const chosen = Array.from(
    { length: count },
    (_, k) => times[Math.round((k * (times.length - 1)) / (count - 1 || 1))]!,
  );
  const milliseconds = [...chosen, Math.min(shown, times.at(-1)!)].map((seconds) => Math.round(1000 * seconds));
  return [...new Set(milliseconds)].sort((a, b) => a - b);
}

/** Each channel is its 16-bit steps from key to key, zigzagged: all the low bytes come first, and then the high. */
export function packClip(core: Core, skeleton: Skeleton, clip: Clip, mostKeys: number, shown: number): PackedClip {
  const keys = keyMilliseconds(clip, mostKeys, shown);
  const { poses } = core.articulatedAt(
    skeleton,
    clip,
    Float64Array.from(keys, (time) => time / 1000),
  );
  const farthest = poses.reduce((most, value, i) => (isShift(i) ? Math.max(most, Math.abs(value)) : most), 0);
  const shiftUnit = Math.max(farthest / SHIFT_UNITS, FINEST_SHIFT_METRES);
  const width = poses.length / keys.length;
  const channels = new Uint8Array(2 * poses.length);
  for (let channel = 0, at = 0; channel < width; channel++) {
    for (let k = 0, before = 0; k < keys.length; k++, at++) {
      const value = Math.round(poses[k * width + channel]! * (isShift(channel) ? 1 / shiftUnit : ROTATION_UNITS));
      const zigzag = ((value - before) << 1) ^ ((value - before) >> 31);
      [channels[at], channels[poses.length + at], before] = [zigzag & 255, zigzag >> 8, value];
    }
  }
  const steps = keys.map((time, k) => time - (keys[k - 1] ?? 0));
  return { name: clip.name, loops: clip.loops, steps, shiftUnit, channels };
}

export function unpackClip(core: Core, skeleton: Skeleton, packed: PackedClip): Clip {
  const { name, loops, steps, shiftUnit, channels } = packed;
  const width = skeleton.parents.length * NUMBERS_PER_POSE;
  if (channels.length !== 2 * width * steps.length)
    throw new SinewError('bad-input', 'Its clip was made for another skeleton.');
  const poses = new Float64Array(width * steps.length);
  for (let channel = 0, at = 0; channel < width; channel++) {
    for (let k = 0, value = 0; k < steps.length; k++, at++) {
      const zigzag = channels[at]! | (channels[poses.length + at]! << 8);
      value += (zigzag >> 1) ^ -(zigzag & 1);
      poses[k * width + channel] = value * (isShift(channel) ? shiftUnit : 1 / ROTATION_UNITS);
    }
  }
  let milliseconds = 0;
  const times = Float64Array.from(steps, (step) => (milliseconds += step) / 1000);
  return core.composedClip(skeleton, { name, loops, times, poses });
}
