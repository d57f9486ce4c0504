// VRM avatars and VRM animations are GLB files with an extension of their own.
import type { GLTF } from '@gltf-transform/core';
import { ROLES } from '../../engine/choices.ts';
import type { Role, Warning } from '../../engine/types.ts';
import { type Contents, warnOf } from '../model.ts';

interface Humanoid {
  humanBones?: Record<string, { node: number }>;
}

interface VrmExtensions {
  /** Version 0. */
  VRM?: {
    meta?: Partial<Record<'title' | 'author' | 'version' | 'contactInformation', string>>;
    humanoid?: { humanBones?: { bone: string; node: number }[] };
  };
  VRMC_vrm?: { meta?: object; humanoid?: Humanoid };
  VRMC_vrm_animation?: { humanoid?: Humanoid };
}

const extensionsOf = (json: GLTF.IGLTF): VrmExtensions => json.extensions ?? {};

/** A human bone's name is its role's, but for those along the spine and the fingers. Eyes and the jaw have none. */
function roleOf(bone: string): Role | undefined {
  const part = bone.replace(/^(upperC|c)hest$/, 'spine').replace(/Metacarpal|Proximal|Intermediate|Distal/, '');
  const name = part.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return ROLES.find((role) => role === name);
}

/** What an avatar or an animation says of its body. `joints` are their nodes. VRM 0 faces -Z, and VRM 1 +Z. */
export function avatarAnatomy(json: GLTF.IGLTF, joints: number[]): Contents['stated'] {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = extensionsOf(json);
  const named = Object.entries((VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones ?? {});
  const bones = VRM?.humanoid?.humanBones ?? named.map(([bone, { node }]) => ({ bone, node }));
  if (!VRM && bones.length === 0) return undefined;
  const roles = new Map(bones.map(({ bone, node }) => [node, roleOf(bone)]));
  const upright = { up: 'y', forward: VRM ? '-z' : 'z' } as const;
  return { body: 'humanoid', upright, roles: joints.map((node) => roles.get(node) ?? 'none') };
}

/** An animation has no skin to tell its joints from the nodes that stand for expressions and gaze, so it is given one. */
export function withAnimationSkin(json: GLTF.IGLTF): GLTF.IGLTF {
  const bones = Object.values(extensionsOf(json).VRMC_vrm_animation?.humanoid?.humanBones ?? {});
  if (bones.length === 0) return json;
  return { ...json, skins: [...(json.skins ?? []), { joints: bones.map(({ node }) => node) }] };
}

/** In the form of version 1. The terms of version 0 are those of another licence, so only its credit is taken. */
export function avatarMetaOf(json: GLTF.IGLTF): object | undefined {
  const { VRM, VRMC_vrm } = extensionsOf(json);
  // The thumbnail is an index among images that an export numbers anew.
  if (VRMC_vrm?.meta) return { ...VRMC_vrm.meta, thumbnailImage: undefined };
  if (!VRM?.meta) return undefined;
  const { title, author, version, contactInformation } = VRM.meta;
  return { ...(title && { name: title }), ...(author && { authors: [author] }), version, contactInformation };
}

export function avatarDataDropped(json: GLTF.IGLTF): Warning[] {
  const { VRM, VRMC_vrm } = extensionsOf(json);
  const message = `The avatar's ${VRM ? 'licence terms and ' : ''}expressions were left out.`;
  return warnOf((VRM ?? VRMC_vrm) ? 1 : 0, 'vrm-data-dropped', message);
}
