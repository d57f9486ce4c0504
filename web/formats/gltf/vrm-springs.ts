// A VRM's spring bones: VRMC_springBone in version 1, and `secondaryAnimation` in version 0.
import type { GLTF, Node } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { grouped } from '../../engine/grouped.ts';
import type { Point, Skeleton, SpringBones, Springs } from '../../engine/types.ts';
import { Matrix4, Vector3 } from '../math.ts';

type Settings = Partial<Record<'stiffness' | 'dragForce' | 'gravityPower' | 'hitRadius', number>>;
type Shape = Partial<{ offset: Point; tail: Point; radius: number }>;

interface Version1 {
  colliders?: { node: number; shape?: { sphere?: Shape; capsule?: Shape } }[];
  colliderGroups?: { colliders?: number[] }[];
  springs?: {
    name?: string;
    center?: number;
    colliderGroups?: number[];
    /** The last only marks the end of the chain. Version 0 has none there, and it is then the way on from the leaf. */
    joints?: (Settings & { node?: number; gravityDir?: Point })[];
  }[];
}

type Xyz = Partial<Record<'x' | 'y' | 'z', number>>;

interface Version0 {
  colliderGroups?: { node: number; colliders?: { offset?: Xyz; radius?: number }[] }[];
  boneGroups?: (Settings & {
    comment?: string;
    stiffiness?: number;
    gravityDir?: Xyz;
    center?: number;
    bones?: number[];
    colliderGroups?: number[];
  })[];
}

/** Metres that version 0 adds to a chain beyond its last node. */
const LEAF_LENGTH = 0.07;
const DOWN: Point = [0, -1, 0];

/** A chain runs down first children, and each other child begins one of its own. */
function chainsUnder(nodes: GLTF.INode[], roots: number[]): number[][] {
  const starts = [...roots];
  const chains = [];
  for (const start of starts) {
    const chain = [];
    for (let node: number | undefined = start; node !== undefined && node in nodes; node = nodes[node]!.children?.[0]) {
      chain.push(node);
      for (const other of nodes[node]!.children?.slice(1) ?? []) starts.push(other);
    }
    chains.push(chain);
  }
  return chains;
}

/** Its colliders' offsets and its gravity are in Unity's axes, whose Z is the other way. */
function fromVersion0({ colliderGroups = [], boneGroups = [] }: Version0, nodes: GLTF.INode[]): Version1 {
  const colliders: Version1['colliders'] = [];
  const groups = colliderGroups.map(({ node, colliders: spheres = [] }) => ({
    colliders: spheres.map(({ offset: { x = 0, y = 0, z = 0 } = {}, radius }) => {
      return colliders.push({ node, shape: { sphere: { offset: [x, y, -z], radius } } }) - 1;
    }),
  }));
  const springs = boneGroups.flatMap(({ comment, bones = [], stiffiness, gravityDir, ...group }) => {
    const { x = 0, y = -1, z = 0 } = gravityDir ?? {};
    const settings = { ...group, stiffness: stiffiness, gravityDir: [x, y, -z] as Point };
    return chainsUnder(nodes, bones).map((chain) => ({
      name: comment,
      center: group.center,
      colliderGroups: group.colliderGroups,
      joints: [...chain.map((node) => ({ ...settings, node })), {}],
    }));
  });
  return { colliders, colliderGroups: groups, springs };
}

function placeOn(node: Node, offset: Point = [0, 0, 0]): Vector3 {
  return new Vector3(...offset).applyMatrix4(new Matrix4().fromArray(node.getWorldMatrix()));
}

function beyond(leaf: Node): Vector3 {
  const [end, above] = [placeOn(leaf), placeOn(leaf.getParentNode() ?? leaf)];
  return end.clone().sub(above).setLength(LEAF_LENGTH).add(end);
}

function springBonesOf(json: Version1, nodes: Node[], joints: Node[]): SpringBones {
  const carrierOf = (node: Node | null | undefined): number =>
    !node ? -1 : joints.includes(node) ? joints.indexOf(node) : carrierOf(node.getParentNode());
  const colliders: SpringBones['colliders'] = [];
  const places = (json.colliders ?? []).map(({ node: index, shape }) => {
    const [node, { offset, tail = offset, radius = 0 } = {}] = [nodes[index], shape?.capsule ?? shape?.sphere];
    if (!node || carrierOf(node) < 0) return [];
    const [from, to] = [placeOn(node, offset).toArray(), placeOn(node, tail).toArray()];
    return [colliders.push({ joint: carrierOf(node), from, to, radius }) - 1];
  });
  const chains = (json.springs ?? []).flatMap(({ name, colliderGroups = [], joints: links = [] }) => {
    const last = links.slice(0, -1).findLastIndex(({ node = -1 }) => joints.includes(nodes[node]!));
    if (last < 0) return [];
    const [leaf, end] = [nodes[links[last]!.node!]!, nodes[links[last + 1]!.node ?? -1]];
    const bones = links.slice(0, last + 1).map((link) => {
      const { node = -1, stiffness = 1, dragForce = 0.5, gravityPower = 0, hitRadius = 0 } = link;
      return { joint: joints.indexOf(nodes[node]!), stiffness, dragForce, gravityPower, hitRadius };
    });
    const met = colliderGroups.flatMap((group) => json.colliderGroups?.[group]?.colliders ?? []);
    return {
      name: name || nodes[links[0]!.node ?? -1]?.getName() || 'Spring',
      bones,
      tip: (end ? placeOn(end) : beyond(leaf)).toArray(),
      tail: -1,
      centre: -1,
      gravityDir: links[0]!.gravityDir ?? DOWN,
      colliders: [...new Set(met)].flatMap((collider) => places[collider] ?? []),
    };
  });
  return { chains, colliders: chains.length > 0 ? colliders : [] };
}

/** In the form of version 1. Nothing, for a file that declares none. */
export function springsDeclaredIn(json: GLTF.IGLTF): Version1 | undefined {
  const { VRM, VRMC_springBone } = (json.extensions ?? {}) as {
    VRM?: { secondaryAnimation?: Version0 };
    VRMC_springBone?: Version1;
  };
  return VRMC_springBone ?? (VRM?.secondaryAnimation && fromVersion0(VRM.secondaryAnimation, json.nodes ?? []));
}

/** `nodes` are in the file's order. */
export function avatarSprings(
  core: Core,
  declared: Version1,
  nodes: Node[],
  joints: Node[],
  skeleton: Skeleton,
): Springs {
  return core.springsOf(springBonesOf(declared, nodes, joints), skeleton);
}

/** VRMC_springBone, for a file whose first nodes are its joints. Chains that meet the same colliders share a group. */
export function springExtensionOf({ chains, colliders }: SpringBones): Version1 {
  const groups = [...new Set(chains.map((chain) => chain.colliders.join()).filter(Boolean))];
  const capsules = colliders.map(({ joint, from, to, radius }) => ({
    node: joint,
    shape:
      from.join() === to.join()
        ? { sphere: { offset: from, radius } }
        : { capsule: { offset: from, tail: to, radius } },
  }));
  return {
    ...(groups.length > 0 && {
      colliders: capsules,
      colliderGroups: groups.map((group) => ({ colliders: group.split(',').map(Number) })),
    }),
    springs: chains.map(({ name, bones, tail, centre, gravityDir, colliders: met }) => ({
      name,
      center: centre < 0 ? undefined : centre,
      colliderGroups: met.length > 0 ? [groups.indexOf(met.join())] : undefined,
      joints: [...bones.map(({ joint, ...settings }) => ({ node: joint, ...settings, gravityDir })), { node: tail }],
    })),
  };
}

const inUnityAxes = ([x, y, z]: Point): Xyz => ({ x, y, z: -z });

/**
 * Version 0's form, for colliders that are spheres. A group has one set of numbers and swings all that hangs from its
 * bones, so a chain gets the mean of its own, and one beneath another is not listed.
 */
export function secondaryAnimationOf({ chains, colliders }: SpringBones, parents: number[]): Version0 {
  const meets = (collider: number) => chains.map((chain) => Number(chain.colliders.includes(collider))).join('');
  const groups = [
    ...grouped(colliders.keys(), (collider) => `${colliders[collider]!.joint} ${meets(collider)}`).values(),
  ];
  const firsts = new Set(chains.map(({ bones }) => bones[0]!.joint));
  const swings = (joint: number): boolean => joint >= 0 && (firsts.has(joint) || swings(parents[joint]!));
  const settings = chains
    .filter(({ bones }) => !swings(parents[bones[0]!.joint]!))
    .map(({ name, bones, centre, gravityDir, colliders: met }) => {
      const mean = (field: keyof Settings) =>
        Number((bones.reduce((sum, bone) => sum + bone[field], 0) / bones.length).toPrecision(5));
      const group = {
        comment: name,
        stiffiness: mean('stiffness'),
        gravityPower: mean('gravityPower'),
        gravityDir: inUnityAxes(gravityDir),
        dragForce: mean('dragForce'),
        center: centre,
        hitRadius: mean('hitRadius'),
        colliderGroups: [...groups.keys()].filter((index) => met.includes(groups[index]![0]!)),
      };
      return { group, bone: bones[0]!.joint };
    });
  const alike = grouped(settings, ({ group }) => JSON.stringify(group));
  return {
    boneGroups: Array.from(alike.values(), (all) => ({ ...all[0]!.group, bones: all.map(({ bone }) => bone) })),
    colliderGroups: groups.map((group) => ({
      node: colliders[group[0]!]!.joint,
      colliders: group.map((index) => ({
        offset: inUnityAxes(colliders[index]!.from),
        radius: colliders[index]!.radius,
      })),
    })),
  };
}
