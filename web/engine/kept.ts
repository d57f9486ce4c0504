// What a file had that the core never reads: the rest of its node tree, and keys that do not turn or move a joint. It
// rides in a character as an NXA section, so that it goes wherever the character does. docs/nxa.md describes it.
import * as v from 'valibot';
import { AXES, ROLES } from './choices.ts';
import { SinewError } from './errors.ts';
import { grouped } from './grouped.ts';
import { pointAt } from './layout.ts';
import { type Rig, jointsIn, rigOf } from './rig.ts';
import type { Character, Clip, Stance } from './types.ts';

const TAG = 'KEPT';
const WORD_BYTES = 8;

const number = v.pipe(v.number(), v.finite());
const index = v.pipe(v.number(), v.integer(), v.minValue(-1));
const [point, quaternion] = [v.tuple([number, number, number]), v.tuple([number, number, number, number])];
const json = v.optional(v.record(v.string(), v.unknown()));
const name = v.optional(v.string());

const NODE = v.object({
  name,
  parent: index,
  translation: point,
  rotation: quaternion,
  scale: point,
  extras: json,
  /** The joint that it is now, and where that is bound. Null for one that is gone. */
  joint: v.nullish(
    v.object({ key: v.string(), role: v.picklist(ROLES), ordinal: index, position: point, axes: quaternion }),
  ),
  /** A run of the character's vertices. A `rigid` mesh had no skin, and rode on its node. */
  mesh: v.optional(v.object({ firstVertex: index, vertexCount: index, rigid: v.boolean(), extras: json })),
  camera: json,
  light: json,
  /** VRMC_node_constraint, whose `source` numbers these nodes. */
  constraint: json,
  /** Its name in VRM 1's map of human bones. */
  bone: name,
  /** For the first joint of a spring chain: the node in whose space it swings, or -1 for the world's. */
  centre: v.optional(index),
});

/** Its keys are joined by straight lines. A joint has only `scale`, as a multiple of its scale at bind. */
const TRACK = v.object({
  node: index,
  path: v.picklist(['translation', 'rotation', 'scale', 'weights']),
  times: v.pipe(v.array(number), v.nonEmpty()),
  values: v.array(number),
});

const frame = v.object({ up: v.picklist(AXES), forward: v.picklist(AXES), yaw: v.optional(number) });

const KEPT = v.object({
  scene: v.object({ name, extras: json, skinName: name, fileExtras: json }),
  /** Parents first, and placed as in the file. */
  nodes: v.pipe(
    v.array(NODE),
    v.everyItem(({ parent }, node) => parent < node),
  ),
  /** What the character has since been stood up by, in order. */
  stances: v.array(v.object({ frame, metresPerUnit: number, footing: v.optional(point) })),
  /** `cut` says that an edit could not take some of its keys along. */
  clips: v.array(v.object({ name: v.string(), extras: json, tracks: v.array(TRACK), cut: v.optional(v.boolean()) })),
});

export type Kept = v.InferOutput<typeof KEPT>;
export type KeptNode = Kept['nodes'][number];
export type KeptClip = Kept['clips'][number];
export type Track = KeptClip['tracks'][number];

type Carrier = Pick<Character, 'foreignSections'>;

/** What was made from a section lasts as long as its bytes, which never change. */
const parsed = new WeakMap<Uint8Array, Kept>();

export function keptIn({ foreignSections }: Carrier): Kept | undefined {
  const payload = foreignSections.find(({ tag }) => tag === TAG)?.payload;
  if (!payload || parsed.has(payload)) return payload && parsed.get(payload);
  try {
    parsed.set(payload, v.parse(KEPT, JSON.parse(new TextDecoder().decode(payload))));
  } catch {
    throw new SinewError('bad-input', `The file's ${TAG} section is malformed.`);
  }
  return parsed.get(payload);
}

export function withKept<Owner extends Carrier>(character: Owner, kept: Kept): Owner {
  const text = new TextEncoder().encode(JSON.stringify(kept));
  const payload = new Uint8Array(WORD_BYTES * Math.ceil(text.length / WORD_BYTES)).fill(' '.charCodeAt(0));
  payload.set(text);
  const others = character.foreignSections.filter(({ tag }) => tag !== TAG);
  return { ...character, foreignSections: [...others, { tag: TAG, payload }] };
}

export function withStanceKept(character: Character, stance: Stance): Character {
  const kept = keptIn(character);
  return kept ? withKept(character, { ...kept, stances: [...kept.stances, stance] }) : character;
}

type Jointed = Pick<Rig, 'skeleton' | 'anatomy' | 'labels'>;

/** Each joint, as a node refers to it. */
export function marksOf({ skeleton, anatomy, labels }: Jointed): NonNullable<KeptNode['joint']>[] {
  const counts = new Map<string, number>();
  return rigOf({ body: { skeleton, anatomy }, labels }).keys.map((key, joint) => {
    const role = anatomy.roles[joint] ?? 'none';
    const [x = 0, y = 0, z = 0, w = 1] = labels.axes.subarray(4 * joint, 4 * joint + 4);
    const ordinal = counts.get(role) ?? 0;
    counts.set(role, ordinal + 1);
    return { key, role, ordinal, position: pointAt(skeleton.positions, joint), axes: [x, y, z, w] };
  });
}

/** For each node, the joint that it is, or -1. One that an export has renamed is known by its role. */
export function jointsOfKept({ nodes }: Kept, rig: Jointed): number[] {
  const marks = marksOf(rig);
  const byKey = new Map(marks.map(({ key }, joint) => [key, joint]));
  const byRole = new Map(marks.map(({ role, ordinal }, joint) => [`${role} ${ordinal}`, joint]));
  const named = nodes.map(({ joint }) => (joint ? byKey.get(joint.key) : undefined));
  const taken = new Set(named);
  return nodes.map(({ joint }, node) => {
    const alike = joint && joint.role !== 'none' ? byRole.get(`${joint.role} ${joint.ordinal}`) : undefined;
    return named[node] ?? (taken.has(alike) ? -1 : (alike ?? -1));
  });
}

/** What is kept of each clip. Those that share a name are matched in order. */
export function keptOfClips(kept: Kept | undefined, clips: Pick<Clip, 'name'>[]): (KeptClip | undefined)[] {
  const named = grouped(kept?.clips ?? [], (clip) => clip.name);
  return clips.map((clip) => named.get(clip.name)?.shift());
}

/** `clips` are its own, in order, by other names. */
export function withClipsRenamed(character: Character, clips: Clip[]): Character {
  const kept = keptIn(character);
  const renamed = keptOfClips(kept, character.clips).flatMap((own, i) => (own ? { ...own, name: clips[i]!.name } : []));
  return { ...(kept ? withKept(character, { ...kept, clips: renamed }) : character), clips };
}

/** For a rig that was made from `base`. No joint of one that was fitted afresh is the file's. */
export function nodesOnRig({ nodes }: Kept, base: Rig | undefined, rig: Rig): KeptNode[] {
  const marks = marksOf(rig);
  const joints = jointsIn(
    rig,
    nodes.map(({ joint }) => joint?.key ?? ''),
  );
  const own = new Set(base?.keys);
  return nodes.map((node, n) => {
    if (!node.joint) return node;
    return { ...node, joint: (own.has(node.joint.key) ? marks[joints[n]!] : undefined) ?? null };
  });
}
