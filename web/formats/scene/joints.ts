// Which of a stage's nodes become joints.
import type { Matrix4 } from '../math.ts';
import { type Stage, type StageNode, relativeTo } from './stage.ts';

/** A share of a matrix's size, beneath which two are one that was rounded differently. */
const ROUNDING = 1e-4;

function differ(a: Matrix4, b: Matrix4): boolean {
  const size = Math.max(a.getMaxScaleOnAxis(), b.getMaxScaleOnAxis());
  return a.elements.some((x, i) => Math.abs(x - b.elements[i]!) > ROUNDING * (size + Math.abs(x)));
}

/** Those of `candidates` that some take moves from where they stand under their parents. */
export function movingAmong(candidates: number[], { nodes, standing, takes }: Stage): Set<number> {
  const moving = new Set<number>();
  const localOf = (pose: Matrix4[], n: number) => relativeTo(pose[nodes[n]!.parent], pose[n]!);
  for (const take of takes) {
    let unproven = candidates.filter((n) => take.keyed.has(n) && !moving.has(n));
    for (const time of take.times) {
      if (unproven.length === 0) break;
      const pose = take.poseAt(time);
      for (const n of unproven) if (differ(localOf(pose, n), localOf(standing, n))) moving.add(n);
      unproven = unproven.filter((n) => !moving.has(n));
    }
  }
  return moving;
}

/** Whether each node, or one above it, passes `test`. */
function atOrUnder(nodes: StageNode[], test: (node: number) => boolean): boolean[] {
  const found: boolean[] = [];
  nodes.forEach(({ parent }, n) => found.push(test(n) || found[parent] === true));
  return found;
}

/**
 * Bones, what a skin follows, and what moves a mesh that has no skin. Capture programs key plain nodes, so in a file
 * with neither bones nor meshes, every node of a keyed tree is a joint.
 */
function jointsAmong(stage: Stage): number[] {
  const { nodes, meshes, takes } = stage;
  const joints = new Set(nodes.flatMap(({ isBone }, n) => (isBone ? n : [])));
  for (const { skin = [] } of meshes) for (const { node } of skin) joints.add(node);
  const all = nodes.map((_, n) => n);
  const withAncestors = (starts: number[]) => {
    const found = new Set(starts);
    for (const n of found) if (nodes[n]!.parent >= 0 && !joints.has(n)) found.add(nodes[n]!.parent);
    return found;
  };
  if (joints.size === 0 && meshes.length === 0) {
    const spines = withAncestors(takes.flatMap(({ keyed }) => [...keyed]));
    const inKeyedTree = atOrUnder(nodes, (n) => spines.has(n));
    return all.filter((n) => inKeyedTree[n]);
  }
  const holders = withAncestors(meshes.flatMap(({ node, skin }) => (skin ? [] : node)));
  const moving = movingAmong(
    [...holders].filter((n) => !joints.has(n)),
    stage,
  );
  return all.filter((n) => joints.has(n) || moving.has(n));
}

/** The joints that were chosen, by their nodes. -1 stands for a root that is added at the origin. */
export interface Skeleton {
  nodes: number[];
  parents: number[];
  /** For each of the stage's nodes, the joint at or above it, or -1. */
  carriers: number[];
}

/**
 * A mesh under no joint rides on the first. Where takes would carry it off so, a still root is put first; and so it is
 * where they key only shapes, since a clip needs a joint.
 */
export function skeletonOf(stage: Stage, keysShapes: boolean): Skeleton {
  const chosen = jointsAmong(stage);
  const isChosen = new Set(chosen);
  const isCarried = atOrUnder(stage.nodes, (n) => isChosen.has(n));
  const hasLooseMesh = stage.meshes.some(({ node, skin }) => !skin && !isCarried[node]);
  const lineage = [];
  for (let n = chosen[0] ?? -1; n >= 0; n = stage.nodes[n]!.parent) lineage.push(n);
  const needsRoot = chosen.length === 0 ? keysShapes : hasLooseMesh && movingAmong(lineage, stage).size > 0;

  const skeleton: Skeleton = { nodes: needsRoot ? [-1] : [], parents: needsRoot ? [-1] : [], carriers: [] };
  stage.nodes.forEach(({ parent }, n) => {
    const above = skeleton.carriers[parent] ?? (needsRoot ? 0 : -1);
    skeleton.carriers.push(isChosen.has(n) ? skeleton.nodes.push(n) - 1 : above);
    if (isChosen.has(n)) skeleton.parents.push(above);
  });
  return skeleton;
}
