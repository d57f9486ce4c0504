// A COLLADA file's clips. A channel keys a whole transform of a node, or one number of it.
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { Shape } from '../scene/polygons.ts';
import { BAKED_FRAMES, STEP_RAMP, sampleTimes } from '../scene/sample-times.ts';
import type { Take } from '../scene/stage.ts';
import { type Collada, type Element, allIn, attributeOf, childrenOf, inputOf } from './collada.ts';
import { type DaeNode, type Transform, poseOf } from './hierarchy.ts';
import { matrixAt } from './read-geometry.ts';

interface Curve {
  times: Float32Array;
  /** `width` for each key. */
  values: Float32Array;
  width: number;
  /** For each key, how it goes on to the next. */
  interpolations: string[];
  /** Bézier control points: a time and a value for each number of each key. */
  controlsIn?: Float32Array;
  controlsOut?: Float32Array;
}

interface Channel extends Curve {
  node: number;
  transform: Transform;
  /** The first of the transform's numbers that it keys. */
  first: number;
}

/** COLLADA has no frame rate. */
const RATE = 30;
const BISECTIONS = 24;
/** A node's id, a transform's sid, and a member such as ".X", "(2)" or "(3)(0)". */
const TARGET = /^([^/]*)\/(?:.*\/)?(.*?)(?:\.(X|Y|Z|ANGLE)|\((\d+)\)(?:\((\d+)\))?)?$/;
const MEMBERS = ['X', 'Y', 'Z', 'ANGLE'];

const bezier = (t: number, a: number, b: number, c: number, d: number) =>
  (1 - t) ** 2 * ((1 - t) * a + 3 * t * b) + t * t * (3 * (1 - t) * c + t * d);

function onBezier(
  { times, values, width, controlsIn, controlsOut }: Curve,
  key: number,
  i: number,
  time: number,
): number {
  const [from, to] = [key * width + i, (key + 1) * width + i];
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const t = (low + high) / 2;
    if (bezier(t, times[key]!, controlsOut![2 * from]!, controlsIn![2 * to]!, times[key + 1]!) < time) low = t;
    else high = t;
  }
  return bezier(low, values[from]!, controlsOut![2 * from + 1]!, controlsIn![2 * to + 1]!, values[to]!);
}

/** Blending matrices number by number would shrink what they turn. */
function betweenMatrices(values: Float32Array, key: number, share: number): number[] {
  const [from, to] = [key, key + 1].map((at) => {
    const parts = [new Vector3(), new Quaternion(), new Vector3()] as const;
    matrixAt(values, 16 * at).decompose(...parts);
    return parts;
  });
  const [position, turn, scale] = from!;
  return new Matrix4()
    .compose(position.lerp(to![0], share), turn.slerp(to![1], share), scale.lerp(to![2], share))
    .transpose().elements;
}

function valuesAt(curve: Curve, time: number): ArrayLike<number> {
  const { times, values, width, interpolations, controlsIn, controlsOut } = curve;
  let key = 0;
  for (let after = times.length; after - key > 1;) {
    const middle = (key + after) >> 1;
    if (times[middle]! <= time) key = middle;
    else after = middle;
  }
  const held = values.subarray(key * width, (key + 1) * width);
  if (time <= times[key]! || key + 1 === times.length || interpolations[key] === 'STEP') return held;
  const share = (time - times[key]!) / (times[key + 1]! - times[key]!);
  if (width === 16) return betweenMatrices(values, key, share);
  const isCurved =
    interpolations[key] === 'BEZIER' && [controlsIn, controlsOut].every((all) => all?.length === 2 * values.length);
  return held.map((value, i) =>
    isCurved ? onBezier(curve, key, i, time) : value + share * (values[(key + 1) * width + i]! - value),
  );
}

function curveOf(collada: Collada, channel: Element): Curve | undefined {
  const sampler =
    childrenOf(channel.parentNode as Element, 'sampler').find(
      (one) => `#${attributeOf(one, 'id')}` === attributeOf(channel, 'source'),
    ) ?? collada.find('sampler', attributeOf(channel, 'source'));
  const numbersOf = (semantic: string) => collada.tableOf(inputOf(sampler, semantic))?.values;
  const [times, values] = [numbersOf('INPUT'), numbersOf('OUTPUT')];
  if (!times?.length || !values || values.length < times.length) return undefined;
  return {
    times,
    values,
    width: Math.floor(values.length / times.length),
    interpolations: collada.namesOf(inputOf(sampler, 'INTERPOLATION')),
    controlsIn: numbersOf('IN_TANGENT'),
    controlsOut: numbersOf('OUT_TANGENT'),
  };
}

/** Nothing, unless its target is a transform. Exporters give a matrix's member as its column and then its row. */
function channelsOf(target: string, curve: Curve, nodes: DaeNode[], nodesWithId: Map<string, number[]>): Channel[] {
  const [, id = '', sid, member, column, row] = TARGET.exec(target) ?? [];
  const first = member ? MEMBERS.indexOf(member) : Number(column ?? 0) + 4 * Number(row ?? 0);
  return (nodesWithId.get(id) ?? []).flatMap((node) => {
    const transform = nodes[node]!.transforms.find((one) => one.sid === sid);
    return transform && first + curve.width <= transform.values.length ? { ...curve, node, transform, first } : [];
  });
}

function timesOf(curves: Curve[], clip: Element | undefined): number[] {
  const keys = Float64Array.from(new Set(curves.flatMap(({ times }) => [...times]))).sort();
  const ramps = curves.flatMap(({ times, interpolations }) =>
    [...times].flatMap((time, key) =>
      interpolations[key - 1] === 'STEP' && (time - times[key - 1]!) * RATE >= BAKED_FRAMES ? time - STEP_RAMP : [],
    ),
  );
  const [start, end] = [Number(attributeOf(clip, 'start')), Number(attributeOf(clip, 'end'))];
  const range = end > start ? { start, end } : { start: keys[0] ?? 0, end: keys.at(-1) ?? 0 };
  return sampleTimes({ ...range, keys, ramps, rate: curves.every(({ width }) => width === 16) ? 0 : RATE });
}

/** A file that lists no clips has one, of all its animations. */
export function takesOf(collada: Collada, nodes: DaeNode[], root: Matrix4): Take[] {
  const nodesWithId = new Map<string, number[]>();
  nodes.forEach(({ element }, n) => {
    const id = attributeOf(element, 'id');
    if (!nodesWithId.has(id)) nodesWithId.set(id, []);
    nodesWithId.get(id)!.push(n);
  });
  const clips = allIn(collada.root, 'animation_clip');
  return (clips.length > 0 ? clips : [undefined]).map((clip) => {
    const animations = clip
      ? childrenOf(clip, 'instance_animation').map((instance) => collada.instanced(instance))
      : [collada.root];
    const curves = [...new Set(animations.flatMap((animation) => allIn(animation, 'channel')))].flatMap((channel) => {
      const curve = curveOf(collada, channel);
      return curve ? { target: attributeOf(channel, 'target'), curve } : [];
    });
    const channels = curves.flatMap(({ target, curve }) => channelsOf(target, curve, nodes, nodesWithId));
    // A morph's weight is addressed as a member of its list of weights.
    const ofWeights = new Map(
      curves.flatMap(({ target, curve }) => (target.includes('/') ? [] : [[target, curve] as const])),
    );
    const sliderOf = ({ slider }: Shape) => {
      const curve = ofWeights.get(slider);
      return curve && ((time: number) => valuesAt(curve, time)[0]!);
    };
    const poseAt = (time: number) => {
      const keyed = new Map(channels.map(({ transform }) => [transform, transform.values.slice()]));
      for (const channel of channels) keyed.get(channel.transform)!.set(valuesAt(channel, time), channel.first);
      return poseOf(nodes, root, (transform) => keyed.get(transform) ?? transform.values);
    };
    return {
      name: attributeOf(clip, 'name') || attributeOf(clip, 'id') || 'default',
      times: timesOf([...channels, ...ofWeights.values()], clip),
      keyed: new Set(channels.map(({ node }) => node)),
      sliderOf,
      poseAt,
    };
  });
}
