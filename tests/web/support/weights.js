// Reading a character as a user would, by the names of its joints.
import { INFLUENCES, WEIGHT_SUM, pointAt } from '../../../web/engine/layout.ts';

export function jointAt({ body, labels }, name) {
  return pointAt(body.skeleton.positions, labels.names.indexOf(name));
}

export function parentOf({ body, labels }, name) {
  return labels.names[body.skeleton.parents[labels.names.indexOf(name)]];
}

/** For each vertex, from 0 to 1. */
export function weightsOn({ body, labels }, name) {
  const joint = labels.names.indexOf(name);
  return Array.from({ length: body.mesh.positions.length / 3 }, (_, vertex) => {
    const own = body.weights.subarray(2 * INFLUENCES * vertex, 2 * INFLUENCES * (vertex + 1));
    return (
      own.subarray(INFLUENCES).reduce((sum, weight, slot) => sum + (own[slot] === joint ? weight : 0), 0) / WEIGHT_SUM
    );
  });
}

export function vertexNear({ body: { mesh } }, point) {
  const gaps = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
    Math.hypot(...pointAt(mesh.positions, vertex).map((value, axis) => value - point[axis])),
  );
  return gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)));
}

/** At the vertex nearest to a point. */
export function weightAt(character, name, point) {
  return weightsOn(character, name)[vertexNear(character, point)];
}

export function isNormalised({ body: { weights } }) {
  return weights.every(
    (_, at) =>
      at % (2 * INFLUENCES) !== INFLUENCES ||
      weights.subarray(at, at + INFLUENCES).reduce((a, b) => a + b) === WEIGHT_SUM,
  );
}
