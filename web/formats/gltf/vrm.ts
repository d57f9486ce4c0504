// VRM avatars and VRM animations are GLB files with an extension of their own.
import type { GLTF } from '@gltf-transform/core';
import { ROLES } from '../../engine/choices.ts';
import type { Role } from '../../engine/types.ts';
import type { Contents } from '../model.ts';

export const CONSTRAINT = 'VRMC_node_constraint';

interface Humanoid {
  humanBones?: Record<string, { node: number } | null>;
}

interface VrmExtensions {
  /** Version 0. */
  VRM?: {
    meta?: Record<string, unknown> & { texture?: number };
    humanoid?: { humanBones?: { bone: string; node: number }[] };
    materialProperties?: unknown[];
  };
  VRMC_vrm?: { meta?: { thumbnailImage?: number }; humanoid?: Humanoid };
  VRMC_vrm_animation?: { humanoid?: Humanoid };
}

export const extensionsOf = (json: GLTF.IGLTF): VrmExtensions => json.extensions ?? {};

/** A human bone's name is its role's, but for those along the spine and the fingers. Eyes and the jaw have none. */
export function roleOfBone(bone: string): Role | undefined {
  const part = bone.replace(/^(upperC|c)hest$/, 'spine').replace(/Metacarpal|Proximal|Intermediate|Distal/, '');
  const name = part.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return ROLES.find((role) => role === name);
}

/** Version 0 names a thumb's bones as a finger's. */
export const boneName0 = (bone: string) =>
  bone.replace('ThumbProximal', 'ThumbIntermediate').replace('Metacarpal', 'Proximal');
const boneName1 = (bone: string) =>
  bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');

/** The nodes of its human bones, by their names in version 1. */
export function humanBonesIn(json: GLTF.IGLTF): Map<string, number> {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = extensionsOf(json);
  const named = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones;
  const bones = named
    ? Object.entries(named).map(([bone, entry]) => [bone, entry?.node ?? -1] as const)
    : (VRM?.humanoid?.humanBones ?? []).map(({ bone, node }) => [boneName1(bone), node] as const);
  return new Map(bones.filter(([, node]) => json.nodes?.[node]));
}

/** What an avatar or an animation says of its body. `joints` are their nodes. VRM 0 faces -Z, and VRM 1 +Z. */
export function avatarAnatomy(json: GLTF.IGLTF, joints: number[]): Contents['stated'] {
  const [{ VRM, VRMC_vrm }, bones] = [extensionsOf(json), humanBonesIn(json)];
  if (!VRM && bones.size === 0) return undefined;
  const roles = new Map(Array.from(bones, ([bone, node]) => [node, roleOfBone(bone)]));
  const upright = { up: 'y', forward: VRM && !VRMC_vrm ? '-z' : 'z' } as const;
  return { body: 'humanoid', upright, roles: joints.map((node) => roles.get(node) ?? 'none') };
}

/**
 * With a skin for its human bones and for the nodes that `swing`. They are joints whether or not they move a vertex,
 * and an animation has no skin at all.
 */
export function withBoneSkin(json: GLTF.IGLTF, swing: number[]): GLTF.IGLTF {
  const joints = [...new Set([...humanBonesIn(json).values(), ...swing])].filter((node) => json.nodes?.[node]);
  return joints.length > 0 ? { ...json, skins: [...(json.skins ?? []), { joints }] } : json;
}

/** A node's constraint with its source renumbered, or nothing if that has no number. */
export function withSource(constraint: object, numbers: (number | undefined)[]): Record<string, unknown> | undefined {
  const sources: (number | undefined)[] = [];
  const copy = JSON.parse(JSON.stringify(constraint), (key, value: unknown) =>
    key === 'source' && typeof value === 'number' ? sources[sources.push(numbers[value]) - 1] : value,
  ) as Record<string, unknown>;
  return sources.includes(undefined) ? undefined : copy;
}
