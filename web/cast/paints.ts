// The base colour of each triangle, in the little detail that a thumbnail can show.
import { type PartArrays, splitIntoParts } from '../engine/layout.ts';
import type { Character } from '../engine/types.ts';
import { type MaterialJson, materialsAsGltf } from '../formats/gltf/materials.ts';
import { type Pixels, decode } from '../formats/scene/pixels.ts';

/** A texture is averaged down to about this many pixels a side, which also keeps it from shimmering. */
const TEXTURE_SIDE = 384;
/** The viewport's colour for a part with no material, in linear light. */
const CLAY = [0.485, 0.456, 0.418, 1];
const WHITE: Pixels = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };

/** For each vertex: u, v, and then the red, green and blue that the texture is multiplied by, in sRGB from 0 to 1. */
export const PAINT_WIDTH = 5;

export interface PaintedPart extends Pick<PartArrays, 'firstVertex' | 'indices'> {
  paint: Float32Array;
  texture: Pixels;
  /** Where the texture's alpha is below this, nothing is drawn. */
  leastAlpha: number;
}

type Material = NonNullable<MaterialJson['materials']>[number];
type TextureTransform = Partial<{ offset: [number, number]; rotation: number; scale: [number, number] }>;

function shrunk({ width: fullWidth, height: fullHeight, data: full }: Pixels): Pixels {
  const [across, down] = [Math.ceil(fullWidth / TEXTURE_SIDE), Math.ceil(fullHeight / TEXTURE_SIDE)];
  const [width, height] = [Math.floor(fullWidth / across), Math.floor(fullHeight / down)];
  const sums = new Uint32Array(4 * width * height);
  for (let y = 0; y < height * down; y++) {
    for (let x = 0; x < width * across; x++) {
      const [from, to] = [4 * (y * fullWidth + x), 4 * (Math.floor(y / down) * width + Math.floor(x / across))];
      for (let channel = 0; channel < 4; channel++) sums[to + channel]! += full[from + channel]!;
    }
  }
  return { width, height, data: new Uint8Array(sums.map((sum) => sum / (across * down))) };
}

function paintOf({ attributes, vertexCount }: PartArrays, material: Material | undefined): Float32Array {
  const { baseColorFactor = material ? [1, 1, 1] : CLAY, baseColorTexture: map } = material?.pbrMetallicRoughness ?? {};
  const uvs = attributes.find(({ semantic }) => semantic === `TEXCOORD_${map?.texCoord ?? 0}`)?.values;
  const tint = attributes.find(({ semantic }) => semantic === 'COLOR_0');
  const transform = (map?.extensions?.KHR_texture_transform ?? {}) as TextureTransform;
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const paint = new Float32Array(PAINT_WIDTH * vertexCount);
  for (let vertex = 0, at = 0; vertex < vertexCount; vertex++) {
    const [u, v] = [scale[0] * (uvs?.[2 * vertex] ?? 0), scale[1] * (uvs?.[2 * vertex + 1] ?? 0)];
    paint[at++] = offset[0] + cos * u + sin * v;
    paint[at++] = offset[1] - sin * u + cos * v;
    for (let channel = 0; channel < 3; channel++)
      paint[at++] = (baseColorFactor[channel]! * (tint?.values[tint.width * vertex + channel] ?? 1)) ** (1 / 2.2);
  }
  return paint;
}

/** A texture that is neither PNG nor JPEG is left out. What is see-through is either drawn or not. */
export function paintedParts(character: Character): PaintedPart[] {
  const { materials = [], textures = [] } = materialsAsGltf(character.appearance, []);
  const decoded = new Map<number, Pixels>();
  return splitIntoParts(character).map((part) => {
    const material = materials[part.material];
    const { baseColorTexture, baseColorFactor } = material?.pbrMetallicRoughness ?? {};
    const source = textures[baseColorTexture?.index ?? -1]?.source ?? -1;
    const image = character.appearance.images[source];
    if (!decoded.has(source)) decoded.set(source, shrunk((image && decode(image)) ?? WHITE));
    const opaque = (material?.alphaMode ?? 'OPAQUE') === 'OPAQUE';
    return {
      firstVertex: part.firstVertex,
      indices: part.indices,
      paint: paintOf(part, material),
      texture: decoded.get(source)!,
      leastAlpha: opaque ? 0 : (0.35 * 255) / (baseColorFactor?.[3] ?? 1),
    };
  });
}
