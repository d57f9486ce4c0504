// FBX keys a rotation as three angles, each interpolated on its own. These follow what slerp does between the keys.
import { Euler, MathUtils, Quaternion } from 'three';

/** Radians about X, Y and Z, which are applied in that order. */
type Angles = [number, number, number];

interface Key {
  time: number;
  rotation: Quaternion;
  angles: Angles;
}

/** Radians. Where the angles stray further than this from the arc, they get a key in between. */
const TOLERANCE = MathUtils.degToRad(0.25);
/** Seconds. No reader keeps keys much closer than this apart. */
const SHORTEST_SPAN = 0.002;
/** three.js names an order by the product of its matrices. */
const ORDER = 'ZYX';

/** Two sets of angles give each rotation, and each angle may have whole turns added. */
function anglesNear(rotation: Quaternion, near: Angles): Angles {
  const { x, y, z } = new Euler().setFromQuaternion(rotation, ORDER);
  const unwound = (angles: Angles) =>
    angles.map((angle, i) => angle + 2 * Math.PI * Math.round((near[i]! - angle) / (2 * Math.PI))) as Angles;
  const gap = (angles: Angles) => Math.hypot(...angles.map((angle, i) => angle - near[i]!));
  const [usual, flipped] = [unwound([x, y, z]), unwound([x + Math.PI, Math.PI - y, z + Math.PI])];
  return gap(flipped) < gap(usual) ? flipped : usual;
}

/** Adds a key, and before it any that are needed on the way there. */
function reach(keys: Key[], time: number, rotation: Quaternion): void {
  const from = keys.at(-1)!;
  const angles = anglesNear(rotation, from.angles);
  const onArc = from.rotation.clone().slerp(rotation, 0.5);
  const halfway = new Euler(...(angles.map((angle, i) => (angle + from.angles[i]!) / 2) as Angles), ORDER);
  if (time - from.time < SHORTEST_SPAN || new Quaternion().setFromEuler(halfway).angleTo(onArc) < TOLERANCE) {
    keys.push({ time, rotation, angles });
    return;
  }
  reach(keys, (from.time + time) / 2, onArc);
  reach(keys, time, rotation);
}

/** `rotations` has a quaternion for each time. The result has three angles for each of its own, in degrees. */
export function eulerCurves(times: Float64Array, rotations: Float64Array): { times: number[]; degrees: number[] } {
  const rotationAt = (key: number) => new Quaternion().fromArray(rotations, 4 * key);
  const keys = [{ time: times[0]!, rotation: rotationAt(0), angles: anglesNear(rotationAt(0), [0, 0, 0]) }];
  for (let key = 1; key < times.length; key++) reach(keys, times[key]!, rotationAt(key));
  return {
    times: keys.map(({ time }) => time),
    degrees: keys.flatMap(({ angles }) => angles.map((angle) => MathUtils.radToDeg(angle))),
  };
}
