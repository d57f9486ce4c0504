// A rig with faults planted in it.
import { INFLUENCES, WEIGHT_SUM, pointAt } from '../../../web/engine/layout.ts';
import { vertexNear } from './weights.js';

export const SHIN = [-0.1, 0.28, 0.06];

/** The left hand gets `share` of the vertex that is nearest to the front of the right shin. */
export function withStrayWeight(character, share) {
  const { body, labels } = character;
  const place = pointAt(body.mesh.positions, vertexNear(character, SHIN));
  const [shin, hand] = ['RightLowerLeg', 'LeftHand'].map((name) => labels.names.indexOf(name));
  const [weights, stray] = [body.weights.slice(), Math.round(share * WEIGHT_SUM)];
  for (let vertex = 0; vertex < body.mesh.positions.length / 3; vertex++) {
    if (pointAt(body.mesh.positions, vertex).every((value, axis) => value === place[axis]))
      weights.set([shin, hand, 0, 0, WEIGHT_SUM - stray, stray, 0, 0], 2 * INFLUENCES * vertex);
  }
  return { ...character, body: { ...body, weights } };
}
