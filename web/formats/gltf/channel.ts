import type { AnimationChannel, Node } from '@gltf-transform/core';
import { Quaternion } from '../math.ts';
import { floatsOf } from './accessors.ts';
import type { Trs } from './scene-graph.ts';

/** Keys a second at which a cubic curve is turned into straight pieces. */
const CUBIC_RATE = 30;
/** Seconds. A step becomes a ramp this short. */
const STEP_RAMP = 1e-3;

/** One animated property of one node. */
export class Channel {
  private constructor(
    readonly node: Node,
    private readonly path: keyof Trs,
    private readonly interpolation: string,
    private readonly times: Float32Array,
    private readonly values: Float32Array,
  ) {}

  /** Nothing, for a channel that does not move a node. */
  static from(channel: AnimationChannel): Channel | undefined {
    const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
    if (!node || !sampler || !input?.getCount() || !output) return undefined;
    if (path !== 'translation' && path !== 'rotation' && path !== 'scale') return undefined;
    return new Channel(node, path, sampler.getInterpolation(), floatsOf(input), floatsOf(output));
  }

  /** The times between which straight interpolation reproduces it. */
  keyTimes(): number[] {
    return [...this.times].flatMap((time, key) => {
      const previous = this.times[key - 1];
      if (previous === undefined || this.interpolation === 'LINEAR') return [time];
      if (this.interpolation === 'STEP') {
        const changes = this.row(key).some((value, i) => value !== this.row(key - 1)[i]);
        return changes ? [Math.max(previous, time - STEP_RAMP), time] : [time];
      }
      const pieces = Math.min(Math.max(Math.round((time - previous) * CUBIC_RATE), 1), 10 * CUBIC_RATE);
      return Array.from({ length: pieces }, (_, piece) => time - ((time - previous) * piece) / pieces);
    });
  }

  /** Sets its property of `trs` to the value at `time`. */
  apply(time: number, trs: Trs): void {
    const key = this.keyBefore(time);
    const next = Math.min(key + 1, this.times.length - 1);
    const span = this.times[next]! - this.times[key]!;
    const t = span > 0 && this.interpolation !== 'STEP' ? Math.max(0, (time - this.times[key]!) / span) : 0;
    if (this.interpolation === 'CUBICSPLINE') {
      const [from, out, into, to] = [
        this.row(3 * key + 1),
        this.row(3 * key + 2),
        this.row(3 * next),
        this.row(3 * next + 1),
      ];
      const eased = t * t * (3 - 2 * t);
      trs[this.path].fromArray(
        from.map((x, i) => x + (to[i]! - x) * eased + span * t * (1 - t) * (out[i]! * (1 - t) - into[i]! * t)),
      );
    } else if (this.path === 'rotation') {
      trs.rotation.fromArray(this.row(key)).slerp(new Quaternion().fromArray(this.row(next)), t);
    } else {
      const to = this.row(next);
      trs[this.path].fromArray(this.row(key).map((x, i) => x + (to[i]! - x) * t));
    }
  }

  private row(index: number): Float32Array {
    const width = this.path === 'rotation' ? 4 : 3;
    return this.values.subarray(index * width, (index + 1) * width);
  }

  /** The last key at or before `time`, or the first. */
  private keyBefore(time: number): number {
    let [low, high] = [0, this.times.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.times[middle]! <= time) low = middle;
      else high = middle;
    }
    return low;
  }
}
