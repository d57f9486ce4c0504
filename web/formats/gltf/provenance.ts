// Who made a model and what they called its pieces. None of it changes how the model looks, but an export gives it back.
import type { GLTF } from '@gltf-transform/core';
import * as v from 'valibot';
import type { Appearance } from '../../engine/types.ts';
import { avatarMetaOf } from './vrm.ts';

/** A member that a file has spoiled is only left out. */
const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

const PROVENANCE = v.object({
  copyright: lenient(v.string()),
  /** The `extras` of glTF's `asset`, where model sites put the author and the licence. */
  credits: lenient(v.looseObject({})),
  imageNames: lenient(v.array(v.string())),
  /** A part is named after its node. These are the names of a part and of its mesh, where they differ. */
  meshNames: lenient(v.array(v.tuple([v.string(), v.string()]))),
  /** VRM 1.0's `meta`. */
  avatar: lenient(v.looseObject({})),
});

export type Provenance = v.InferOutput<typeof PROVENANCE>;

function checked(json: unknown): Provenance {
  return v.parse(v.fallback(PROVENANCE, {}), json);
}

/** Nothing, if the file says none of it. */
export function provenanceIn(json: GLTF.IGLTF): Provenance | undefined {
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
    avatar: avatarMetaOf(json),
  });
  return Object.values(provenance).some(Boolean) ? provenance : undefined;
}

/** It rides in the `extras` of the materials' JSON. */
export function provenanceOf({ materials }: Appearance): Provenance {
  return checked((JSON.parse(materials || '{}') as GLTF.IProperty).extras);
}
