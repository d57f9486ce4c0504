// VRM avatars and VRM animations are GLB files with an extension of their own.
import type { GLTF } from '@gltf-transform/core';
import type { Character, Warning } from '../../engine/types.ts';
import { warnOf } from '../model.ts';

interface VrmExtensions {
  /** Version 0. */
  VRM?: { meta?: Partial<Record<'title' | 'author' | 'version' | 'contactInformation', string>> };
  VRMC_vrm?: { meta?: object };
  VRMC_vrm_animation?: { humanoid?: { humanBones?: Record<string, { node: number }> } };
}

const extensionsOf = (json: GLTF.IGLTF): VrmExtensions => json.extensions ?? {};

/** VRM 0 faces -Z. VRM 1 faces +Z, as glTF does. */
export function frameOf(json: GLTF.IGLTF): Character['body']['frame'] {
  return { up: 'y', forward: extensionsOf(json).VRM ? '-z' : 'z' };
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
  const message = `The avatar's ${VRM ? 'licence terms, ' : ''}expressions and spring bones were left out.`;
  return warnOf((VRM ?? VRMC_vrm) ? 1 : 0, 'vrm-data-dropped', message);
}
