// The same character as it might leave another program.
import { Matrix4 } from 'three';
import { seededRandom, sizeOf } from './numbers.ts';
import type { Corners, Rig } from './rig.ts';

/** To Z up, facing -Y, in centimetres and off the origin. */
export const TURN = new Matrix4(100, 0, 0, 30, 0, 0, -100, -50, 0, 100, 0, 20, 0, 0, 0, 1);

export function moved(rig: Rig, matrix: Matrix4): Rig {
  const joints = rig.joints.map((joint) => ({ ...joint, at: joint.at.clone().applyMatrix4(matrix) }));
  return { ...rig, joints, points: rig.points.map((point) => point.clone().applyMatrix4(matrix)) };
}

/** Cuts twelve holes, flips a fifth of the triangles, doubles a twentieth and adds some with no area. Vertices stay. */
export function damaged(rig: Rig): Rig {
  const random = seededRandom(1913);
  const { points } = rig;
  const radius = sizeOf(points).length() * 0.015;
  const holes = Array.from({ length: 12 }, () => points[Math.floor(random() * points.length)]!);
  const uses = points.map(() => 0);
  for (const vertex of rig.triangles.flat()) uses[vertex]!++;
  const triangles = rig.triangles.flatMap((corners): Corners[] => {
    const [a, b, c] = corners;
    if (holes.some((hole) => hole.distanceTo(points[a]!) < radius) && corners.every((vertex) => uses[vertex]! > 1)) {
      for (const vertex of corners) uses[vertex]!--;
      return [];
    }
    const chance = random();
    if (chance < 0.2) return [[a, c, b]];
    if (chance < 0.25) return [corners, corners];
    return chance < 0.27 ? [corners, [a, a, b]] : [corners];
  });
  return { ...rig, triangles };
}
