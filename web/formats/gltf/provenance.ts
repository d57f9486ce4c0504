// Who made a model and what they called its pieces. None of it changes how the model looks, but an export gives it back.
import type { GLTF } from '@gltf-transform/core';
import * as v from 'valibot';
import type { Appearance } from '../../engine/types.ts';
import { FACE, type Face, lenient } from './vrm-face.ts';
import { metaFromVersion0 } from './vrm-licence.ts';
import { PROPERTIES } from './vrm-mtoon.ts';
import { extensionsOf } from './vrm.ts';

const object = lenient(v.looseObject({}));

const PROVENANCE = v.object({
  copyright: lenient(v.string()),
  /** The `extras` of glTF's `asset`, where model sites put the author and the licence. */
  credits: object,
  imageNames: lenient(v.array(v.string())),
  /** A part is named after its node. These are the names of a part and of its mesh, where they differ. */
  meshNames: lenient(v.array(v.tuple([v.string(), v.string()]))),
  /** VRM 1.0's `meta`. */
  avatar: object,
  /** The number of the avatar's picture among the images. */
  thumbnail: lenient(v.number()),
  face: lenient(FACE),
  /** What a file of VRM 0 said in its own terms, for an export in that version to give back exactly. */
  avatar0: lenient(
    v.object({ meta: object, humanoid: object, materials: v.optional(v.array(lenient(PROPERTIES)), []) }),
  ),
});

export type Provenance = v.InferOutput<typeof PROVENANCE>;

function checked(json: unknown): Provenance {
  return v.parse(v.fallback(PROVENANCE, {}), json);
}

function avatarIn(json: GLTF.IGLTF): object {
  const { VRM, VRMC_vrm } = extensionsOf(json);
  if (!VRM || VRMC_vrm) {
    const { thumbnailImage, ...meta } = VRMC_vrm?.meta ?? {};
    return { avatar: VRMC_vrm && meta, thumbnail: thumbnailImage };
  }
  const { meta, humanoid, materialProperties } = VRM;
  return {
    avatar: metaFromVersion0(meta ?? {}),
    thumbnail: json.textures?.[meta?.texture ?? -1]?.source,
    avatar0: { meta, humanoid: { ...humanoid, humanBones: undefined }, materials: materialProperties },
  };
}

/** Nothing, if the file says none of it. */
export function provenanceIn(json: GLTF.IGLTF, face?: Face): Provenance | undefined {
  const { asset, images = [], meshes = [], nodes = [] } = json;
  const meshNames = nodes.flatMap(({ name, mesh = -1 }) => {
    const meshName = meshes[mesh]?.name;
    return name && meshName && name !== meshName ? [[name, meshName]] : [];
  });
  const provenance = checked({
    copyright: asset.copyright,
    credits: asset.extras,
    imageNames: images.some(({ name }) => name) ? images.map(({ name = '' }) => name) : undefined,
    meshNames: meshNames.length > 0 ? meshNames : undefined,
    ...avatarIn(json),
    face,
  });
  return Object.values(provenance).some(Boolean) ? provenance : undefined;
}

/** It rides in the `extras` of the materials' JSON. */
export function provenanceOf({ materials }: Appearance): Provenance {
  return checked((JSON.parse(materials || '{}') as GLTF.IProperty).extras);
}
