import type { GLTF } from '@gltf-transform/core';
import type { Appearance } from '../../engine/types.ts';
import type { GlbBuilder } from './glb-builder.ts';
import { type MaterialJson, materialMembers, materialsAsGltf } from './materials.ts';
import { provenanceOf } from './provenance.ts';

/** Were one of these required, a program without it would refuse the whole rig for the sake of a texture. */
const IMAGE_EXTENSION = /_texture_(webp|avif|basisu)$/;

const isPresent = ({ bytes }: Appearance['images'][number]) => bytes.length > 0;

/** For each item, its index once those that fail `keep` are gone, or nothing if it is one of them. */
function renumbering<Item>(items: Item[], keep: (item: Item) => boolean): (number | undefined)[] {
  let kept = 0;
  return items.map((item) => (keep(item) ? kept++ : undefined));
}

/** A copy in which each member that `isLink` picks has its `field` renumbered, or is gone with what it pointed at. */
function relinked<Json>(
  json: Json,
  isLink: (key: string) => boolean,
  field: string,
  numbers: (number | undefined)[],
): Json {
  return JSON.parse(JSON.stringify(json), (key, value: Record<string, unknown> | null) => {
    const index = value?.[field];
    if (!isLink(key) || typeof index !== 'number') return value;
    return numbers[index] === undefined ? undefined : { ...value, [field]: numbers[index] };
  }) as Json;
}

/** A texture names an image itself, or through an extension for another image format, or both. */
function withImages(texture: GLTF.ITexture, imageNumbers: (number | undefined)[]): GLTF.ITexture | undefined {
  const source = imageNumbers[texture.source ?? -1];
  const extensions = relinked(texture.extensions ?? {}, () => true, 'source', imageNumbers);
  if (Object.keys(extensions).length > 0) return { ...texture, source, extensions };
  return source === undefined ? undefined : { ...texture, source, extensions: undefined };
}

/** For each image and each texture, its number in an export, or nothing if it is left out. */
export function numberingOf(appearance: Appearance): Record<'images' | 'textures', (number | undefined)[]> {
  const images = renumbering(appearance.images, isPresent);
  const { textures = [] } = materialsAsGltf(appearance, []);
  return { images, textures: renumbering(textures, (texture) => withImages(texture, images) !== undefined) };
}

/** The materials as they came, less every use of an image that was missing. */
export function addMaterials(glb: GlbBuilder, appearance: Appearance): MaterialJson & Pick<GLTF.IGLTF, 'images'> {
  const json = materialsAsGltf(appearance, []);
  const { images: imageNumbers, textures: textureNumbers } = numberingOf(appearance);
  const textures = (json.textures ?? []).map((texture) => withImages(texture, imageNumbers));
  const { imageNames = [] } = provenanceOf(appearance);
  return {
    ...materialMembers({
      ...json,
      extensionsRequired: json.extensionsRequired?.filter((name) => !IMAGE_EXTENSION.test(name)),
      materials: relinked(json.materials ?? [], (key) => key.endsWith('Texture'), 'index', textureNumbers),
      textures: textures.filter((texture) => texture !== undefined),
    }),
    images: appearance.images
      .map((image, index) => ({ ...image, name: imageNames[index] || undefined }))
      .filter(isPresent)
      .map(({ name, mimeType, bytes }) => ({ name, mimeType, bufferView: glb.addView(bytes) })),
  };
}
