// A skeleton with the user's changes made to it.
import { SinewError } from './errors.ts';
import { pointAt } from './layout.ts';
import type { JointChange, JointKey } from './recipe.ts';
import type { Character, Skeleton } from './types.ts';

export interface Rig {
  skeleton: Skeleton;
  labels: Character['labels'];
  keys: JointKey[];
}

const IDENTITY = [0, 0, 0, 1];

export function nameOf(labels: Character['labels'], joint: number): string {
  return labels.names[joint] || `Joint ${joint}`;
}

/** `name`, with a number if it is taken. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${name} ${copy}`;
  return free;
}

export function rigOf({ body: { skeleton }, labels }: Character): Rig {
  const keys = new Set<JointKey>();
  skeleton.parents.forEach((_, j) => keys.add(freeName(nameOf(labels, j), keys)));
  return { skeleton, labels, keys: [...keys] };
}

/** For each of `keys`, the joint that has it in `rig`, or -1. */
export function jointsIn(rig: Pick<Rig, 'keys'>, keys: readonly JointKey[]): number[] {
  const joints = new Map(rig.keys.map((key, j) => [key, j]));
  return keys.map((key) => joints.get(key) ?? -1);
}

/** Parents first, and otherwise in the order given. A removed joint's children go to its parent. */
function inTreeOrder(joints: Map<JointKey, JointChange>): Map<JointKey, JointKey | null> {
  const parents = new Map<JointKey, JointKey | null>();
  for (const start of joints.values()) {
    const line = new Set<JointChange>();
    let joint: JointChange | undefined = start;
    for (; joint && !parents.has(joint.key); joint = joint.parent == null ? undefined : joints.get(joint.parent)) {
      if (line.has(joint)) throw new SinewError('bad-input', 'A joint cannot hang from itself or from one below it.');
      line.add(joint);
    }
    let parent = joint?.key ?? null;
    for (const { key } of [...line].reverse().filter(({ removed }) => !removed)) {
      parents.set(key, parent);
      parent = key;
    }
  }
  return parents;
}

export function changedRig(base: Rig, changes: JointChange[]): Rig {
  if (changes.length === 0) return base;
  const joints = new Map<JointKey, JointChange>();
  base.keys.forEach((key, j) => {
    const parent = base.keys[base.skeleton.parents[j]!] ?? null;
    joints.set(key, { key, name: nameOf(base.labels, j), parent, position: pointAt(base.skeleton.positions, j) });
  });
  for (const change of changes) {
    const joint = { ...joints.get(change.key), ...change };
    if (joint.position && joint.name !== undefined) joints.set(change.key, joint);
  }

  const parents = inTreeOrder(joints);
  const keys = [...parents.keys()];
  if (keys.length === 0) throw new SinewError('bad-input', 'A skeleton needs at least one joint.');
  const { axes } = base.labels;
  const axesOf = (source: number) => (source < 0 ? IDENTITY : [...axes.subarray(4 * source, 4 * source + 4)]);
  return {
    keys,
    skeleton: {
      parents: [...parents.values()].map((parent) => (parent === null ? -1 : keys.indexOf(parent))),
      positions: new Float64Array(keys.flatMap((key) => joints.get(key)!.position!)),
    },
    labels: {
      names: keys.map((key) => joints.get(key)!.name!),
      axes: axes.length > 0 ? new Float64Array(jointsIn(base, keys).flatMap(axesOf)) : axes,
    },
  };
}
