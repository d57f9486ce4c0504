import { MathUtils, Matrix4, Vector3 } from 'three';
import type { Axis, Frame } from './types.ts';

function directionOf(axis: Axis): Vector3 {
  return new Vector3().setComponent('xyz'.indexOf(axis.at(-1)!), axis.startsWith('-') ? -1 : 1);
}

/** The turn from a frame's coordinates to upright ones. */
export function uprighting({ up, forward, yaw = 0 }: Frame): Matrix4 {
  const y = directionOf(up);
  const z = directionOf(forward).applyAxisAngle(y, MathUtils.degToRad(yaw));
  return new Matrix4().makeBasis(y.clone().cross(z), y, z).transpose();
}
