import { Vector3 } from 'three';
import { INFLUENCES } from '../engine/layout.ts';
import type { Body } from '../engine/types.ts';

/** The joint with the most weight on the vertex nearest to a place at bind. */
export function leaderAt({ mesh, weights }: Body, atBind: Vector3): number {
  const place = new Vector3();
  let [nearest, least] = [0, Infinity];
  for (let vertex = 0; 3 * vertex < mesh.positions.length; vertex++) {
    const gap = place.fromArray(mesh.positions, 3 * vertex).distanceToSquared(atBind);
    if (gap < least) [nearest, least] = [vertex, gap];
  }
  return weights[2 * INFLUENCES * nearest] ?? 0;
}
