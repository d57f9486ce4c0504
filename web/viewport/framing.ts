// Where a camera stands so that a character is all in the picture.
import { Box3, Euler, MathUtils, Quaternion, Vector3 } from 'three';
import type { CameraView } from '../engine/view.ts';

/** Degrees, across the picture's shorter side. */
export const FIELD_OF_VIEW = { deep: 28, flat: 1.5 };
/** In front, a little to the character's left and a little above. One that is longer than tall shows more from the side. */
const ANGLES = { tall: { yaw: 29, pitch: 8 }, long: { yaw: 53, pitch: 11 } };
/** Round the bind pose, which leaves room to move; and round all the poses that it takes. */
const MARGINS = { bind: 1.24, posed: 1.14 };

/** How a character's span grows with the camera's distance. */
export function spanPerMetre(flat: boolean): number {
  return 2 * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW[flat ? 'flat' : 'deep']) / 2);
}

/** What `chosen` leaves out, so that all of `bounds` is seen in a pane of that shape. */
export function completed(chosen: Partial<CameraView>, bounds: Box3, aspect: number): CameraView {
  const size = bounds.getSize(new Vector3());
  const angles = { ...ANGLES[size.z > size.y ? 'long' : 'tall'], ...chosen };
  const yaw = MathUtils.degToRad(angles.yaw);
  const wide = Math.abs(size.x * Math.cos(yaw)) + Math.abs(size.z * Math.sin(yaw));
  const span = MARGINS.bind * Math.max(size.y, (0.9 * wide) / aspect) * Math.min(aspect, 1);
  return { target: bounds.getCenter(new Vector3()).toArray(), span, flat: false, ...angles, aspect };
}

/** Whether the user has come too near to see all of `bounds`. */
export function isCloseUp({ span, ...chosen }: Partial<CameraView>, bounds: Box3): boolean {
  return span !== undefined && MARGINS.bind * span < completed(chosen, bounds, chosen.aspect ?? 1).span;
}

/** Points of a posed character, and the camera that they are seen by. */
export interface Sighting {
  points: Vector3[];
  camera: Pick<CameraView, 'yaw' | 'pitch' | 'flat'>;
}

/** One target and span at which each sighting is wholly in a pane of that shape. */
export function holding(sightings: Sighting[], aspect: number): Pick<CameraView, 'target' | 'span'> {
  const reach = new Box3();
  for (const { points } of sightings) for (const point of points) reach.expandByPoint(point);
  const target = reach.getCenter(new Vector3());
  const [across, down] = [Math.max(aspect, 1), Math.max(1 / aspect, 1)];
  const seen = new Vector3();
  let span = 0;
  for (const { points, camera } of sightings) {
    const turn = new Euler(MathUtils.degToRad(-camera.pitch), MathUtils.degToRad(camera.yaw), 0, 'YXZ');
    const intoView = new Quaternion().setFromEuler(turn).invert();
    for (const point of points) {
      const { x, y, z } = seen.subVectors(point, target).applyQuaternion(intoView);
      const off = Math.max(Math.abs(x) / across, Math.abs(y) / down);
      span = Math.max(span, 2 * MARGINS.posed * off + z * spanPerMetre(camera.flat));
    }
  }
  return { target: target.toArray(), span };
}
