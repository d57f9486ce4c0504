import { core } from './engine.js';

/** Where Sinew puts each vertex at a key of the first clip. */
export function posedAt({ body, clips: [{ poses }] }, key) {
  const size = 7 * body.skeleton.parents.length;
  return core.posedVertices(body, poses.slice(key * size, (key + 1) * size), 'linear');
}

export function jointAt({ body, labels }, name) {
  const joint = labels.names.indexOf(name);
  return [...body.skeleton.positions.subarray(3 * joint, 3 * joint + 3)];
}

/** Where each joint is at the key of a clip that is nearest to a time. */
export function jointsWhen({ body: { skeleton }, clips }, clip, seconds) {
  const { times, poses } = clips[clip];
  const gaps = times.map((time) => Math.abs(time - seconds));
  const first = gaps.indexOf(Math.min(...gaps)) * skeleton.parents.length;
  return skeleton.positions.map((x, i) => x + poses[7 * (first + Math.floor(i / 3)) + 4 + (i % 3)]);
}

/** `values` has `width` numbers for each vertex. The result has them for each corner, however vertices are numbered. */
export function atCorners({ body: { mesh } }, values, width) {
  return [...mesh.triangles].flatMap((vertex) => [...values.subarray(width * vertex, width * (vertex + 1))]);
}
