// three.js's loaders expand a mesh into plain arrays. Node and browsers allow those 4 GB, and past that they do not
// throw but end the process. So a file is counted before a loader sees it.
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';

/** Joints and weights about double what a corner takes. */
const MOST_SKINNED_TRIANGLES = 3_000_000;

export function checkTriangles(core: Core, triangles: number, skinned: boolean): void {
  checkLimit(triangles, core.limits().triangles, 'triangles');
  if (skinned) checkLimit(triangles, MOST_SKINNED_TRIANGLES, 'skinned triangles from an FBX or a DAE');
}
