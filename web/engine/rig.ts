// A skeleton with the user's changes made to it.
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type { JointChange, JointKey, Source } from './recipe.ts';
import type { Anatomy, BodyType, Character, Skeleton } from './types.ts';

export interface Rig {
  skeleton: Skeleton;
  anatomy: Anatomy;
  labels: Character['labels'];
  keys: JointKey[];
  /** A sentence on why its body is not of the type that it was or that the user chose. */
  shortfall?: string;
}

/** The joints that a recipe means by a key. `owner` begins the sentence if it is refused. */
export type FindJoints = (rig: Rig, key: JointKey, owner: string) => number[];

export function nameOf(labels: Character['labels'], joint: number): string {
  return labels.names[joint] || `Joint ${joint}`;
}

/** `name`, with a number if it is taken. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${name} ${copy}`;
  return free;
}

export function rigOf({ body: { skeleton, anatomy }, labels }: Pick<Source, 'body' | 'labels'>): Rig {
  const keys = new Set<JointKey>();
  skeleton.parents.forEach((_, j) => keys.add(freeName(nameOf(labels, j), keys)));
  return { skeleton, anatomy, labels, keys: [...keys] };
}

/** For each of `keys`, the joint that has it in `rig`, or -1. */
export function jointsIn(rig: Pick<Rig, 'keys'>, keys: readonly JointKey[]): number[] {
  const joints = new Map(rig.keys.map((key, j) => [key, j]));
  return keys.map((key) => joints.get(key) ?? -1);
}

export function jointsKeyed({ keys }: Rig, key: JointKey): number[] {
  return keys.includes(key) ? [keys.indexOf(key)] : [];
}

export function jointsNamed({ labels }: Pick<Rig, 'labels'>, name: string, owner: string): number[] {
  const joints = labels.names.flatMap((other, joint) => (other === name ? [joint] : []));
  if (joints.length > 0) return joints;
  throw new SinewError('bad-input', `${owner} no joint "${name}"; sinew inspect --json lists them.`);
}

export function changedRig(core: Core, base: Rig, body: BodyType, changes: JointChange[]): Rig {
  if (changes.length === 0 && body === base.anatomy.body) return base;
  const names = new Map(base.keys.map((key, j) => [key, nameOf(base.labels, j)]));
  for (const { key, name, position } of changes)
    if (name !== undefined && (position ?? names.has(key))) names.set(key, name);
  const keys = [...names.keys()];
  const numbered = changes
    .filter(({ key }) => names.has(key))
    .map(({ key, parent, position, role, removed = false }) => {
      const above = parent === undefined ? undefined : parent === null ? -1 : keys.indexOf(parent);
      return { joint: keys.indexOf(key), parent: above, position, role, removed };
    });
  const { skeleton, anatomy, axes, sources, shortfall } = core.changedRig(base, base.labels.axes, body, numbered);
  const kept = sources.map((source) => keys[source]!);
  return {
    skeleton,
    anatomy,
    labels: { names: kept.map((key) => names.get(key)!), axes },
    keys: kept,
    ...(shortfall && { shortfall: `The skeleton is not a whole ${body}: ${shortfall}.` }),
  };
}
