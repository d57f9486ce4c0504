import { keptIn, jointsOfKept, marksOf, withKept } from '../engine/kept.ts';
import type { Character } from '../engine/types.ts';
import { Quaternion, Vector3 } from './math.ts';

/** For each of a joint's new axes, the old one that lies nearest. */
function nearestAxes(change: Quaternion): number[] {
  return [0, 1, 2].map((axis) => {
    const along = new Vector3().setComponent(axis, 1).applyQuaternion(change).toArray().map(Math.abs);
    return along.indexOf(Math.max(...along));
  });
}

/**
 * For a character whose joints have been given other names and axes, so that its sockets, props and scale keys stay as
 * they were. `sources` has the joint of `before` that each was, and `posedAxes` the axes that posing alone gave it.
 */
export function withKeptReoriented(
  before: Character,
  after: Character,
  sources: number[],
  posedAxes: Float64Array,
): Character {
  const kept = keptIn(before);
  if (!kept) return after;
  const marks = marksOf({ ...after.body, labels: after.labels });
  const joints = jointsOfKept(kept, { ...before.body, labels: before.labels }).map((old) =>
    old < 0 ? -1 : sources.indexOf(old),
  );
  const changes = marks.map(({ axes }, joint) =>
    new Quaternion()
      .fromArray(posedAxes, 4 * joint)
      .invert()
      .multiply(new Quaternion(...axes)),
  );
  const nodes = kept.nodes.map((node, n) => {
    const [mark, change] = [marks[joints[n]!], changes[joints[n]!]];
    if (!node.joint) return node;
    if (!mark || !change) return { ...node, joint: null };
    const { x, y, z, w } = new Quaternion(...node.joint.axes).multiply(change);
    return { ...node, joint: { ...mark, position: node.joint.position, axes: [x, y, z, w] as typeof mark.axes } };
  });
  const clips = kept.clips.map((clip) => {
    const tracks = clip.tracks.map((track) => {
      const change = track.path === 'scale' ? changes[joints[track.node] ?? -1] : undefined;
      const order = change && nearestAxes(change);
      return order ? { ...track, values: track.values.map((_, i, all) => all[i - (i % 3) + order[i % 3]!]!) } : track;
    });
    return { ...clip, tracks };
  });
  return withKept(after, { ...kept, nodes, clips });
}
