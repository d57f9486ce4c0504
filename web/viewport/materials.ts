import { type Material, MeshStandardMaterial, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { PartArrays } from '../engine/layout.ts';
import type { Appearance } from '../engine/types.ts';
import { materialsAsGltf } from '../formats/gltf/materials.ts';

/** One for each of a character's materials; nothing for one that three.js cannot make. */
export type Palette = (Material | undefined)[];

export async function loadPalette(appearance: Appearance): Promise<Palette> {
  const uris = appearance.images.map(({ bytes, mimeType }) =>
    URL.createObjectURL(new Blob([bytes], { type: mimeType })),
  );
  try {
    const json = { ...materialsAsGltf(appearance, uris), extensionsRequired: [] };
    const { parser } = await new GLTFLoader().parseAsync(JSON.stringify(json), '');
    const load = async (i: number) => (await parser.getDependency('material', i)) as Material;
    const results = await Promise.allSettled((json.materials ?? []).map((_, i) => load(i)));
    return results.map((result) => (result.status === 'fulfilled' ? result.value : undefined));
  } finally {
    for (const uri of uris) URL.revokeObjectURL(uri);
  }
}

/** The part's own copy of its material, set for the attributes that it has, as GLTFLoader would. */
export function materialFor(part: PartArrays, palette: Palette): Material {
  const has = (semantic: string) => part.attributes.some((attribute) => attribute.semantic === semantic);
  const material = palette[part.material]?.clone() ?? new MeshStandardMaterial({ color: 0xb9b4ad, roughness: 0.8 });
  material.vertexColors = has('COLOR_0');
  if (material instanceof MeshStandardMaterial) {
    material.flatShading = !has('NORMAL');
    if (!has('TANGENT')) material.normalScale.y *= -1;
  }
  return material;
}

export function isMetallic(material: Material | undefined): boolean {
  return material instanceof MeshStandardMaterial && material.metalness > 0;
}

/** Its textures are shared by every copy of its materials, so those can no longer be drawn. */
export function disposePalette(palette: Palette): void {
  for (const value of palette.flatMap((material) => Object.values(material ?? {}) as unknown[])) {
    if (!(value instanceof Texture)) continue;
    value.dispose();
    if (value.image instanceof ImageBitmap) value.image.close();
  }
}
