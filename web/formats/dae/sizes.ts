// Refuses a DAE that is past a limit, from the counts that its text declares.
import type { Core } from '../../engine/core.ts';
import { checkTriangles } from '../three/limits.ts';

/** Each of `polygons` is at least one triangle. */
const COUNTED_FACES = /<(?:triangles|polygons)\b[^<>]*\bcount=["'](\d+)/g;
/** A skin has a `vcount` too, of joints. */
const SIDES_OF_FACES = /<polylist\b[^<>]*>(?:\s*<\/?input\b[^<>]*>)*\s*<vcount>([^<]*)/g;

export function checkSizes(core: Core, text: string): void {
  let triangles = 0;
  for (const [, count] of text.matchAll(COUNTED_FACES)) triangles += Number(count);
  for (const [, list = ''] of text.matchAll(SIDES_OF_FACES)) {
    for (const [sides] of list.matchAll(/\d+/g)) triangles += Math.max(Number(sides) - 2, 0);
  }
  checkTriangles(core, triangles, text.includes('<vertex_weights'));
}
