import { type PartArrays, splitIntoParts } from '../engine/layout.ts';
import type { Appearance, Character } from '../engine/types.ts';
import { type MaterialJson, materialsAsGltf } from '../formats/gltf/materials.ts';

/** A few thousand vertices can show no more of a texture than this many pixels a side. */
const SAMPLED_SIDE = 512;
/** The viewport's colour for a part with no material, in linear light. */
const CLAY = [0.485, 0.456, 0.418, 1];

type Material = NonNullable<MaterialJson['materials']>[number];
type Sampler = (u: number, v: number, channel: number) => number;
interface TextureTransform {
  offset?: [number, number];
  rotation?: number;
  scale?: [number, number];
}

export const toLinear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
const toSrgb = (light: number) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** Nothing for an image that the browser cannot decode, as in the viewport. */
async function samplerOf({ bytes, mimeType }: Appearance['images'][number]): Promise<Sampler | undefined> {
  const image = await createImageBitmap(new Blob([bytes], { type: mimeType })).catch(() => undefined);
  if (!image) return undefined;
  const [width, height] = [Math.min(image.width, SAMPLED_SIDE), Math.min(image.height, SAMPLED_SIDE)];
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.imageSmoothingQuality = 'high';
  canvas.drawImage(image, 0, 0, width, height);
  image.close();
  const { data } = canvas.getImageData(0, 0, width, height);
  const pixel = (t: number, count: number) => Math.min(Math.floor((t - Math.floor(t)) * count), count - 1);
  return (u, v, channel) => {
    const value = (data[4 * (pixel(v, height) * width + pixel(u, width)) + channel] ?? 255) / 255;
    return channel < 3 ? toLinear(value) : value;
  };
}

/** A vertex on the rim of its UV island is looked up a little way into its triangles, clear of the next island. */
function lookUpPoints({ attributes, indices }: PartArrays, set: number, transform: TextureTransform = {}) {
  const own = attributes.find(({ semantic }) => semantic === `TEXCOORD_${set}`)?.values;
  if (!own) return undefined;
  const sums = own.slice();
  const counts = new Float32Array(own.length / 2).fill(1);
  indices.forEach((vertex, corner) => {
    const next = indices[corner - (corner % 3) + ((corner + 1) % 3)]!;
    for (const axis of [0, 1]) sums[2 * vertex + axis]! += 0.8 * own[2 * vertex + axis]! + 0.2 * own[2 * next + axis]!;
    counts[vertex]!++;
  });
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return (vertex: number): [number, number] => {
    const [u, v] = [0, 1].map((axis) => (scale[axis]! * sums[2 * vertex + axis]!) / counts[vertex]!);
    return [offset[0] + cos * u! + sin * v!, offset[1] - sin * u! + cos * v!];
  };
}

function paintPart(part: PartArrays, material: Material | undefined, sampler: Sampler | undefined, out: Float32Array) {
  const { baseColorFactor, baseColorTexture: map } = material?.pbrMetallicRoughness ?? {};
  const tint = part.attributes.find(({ semantic }) => semantic === 'COLOR_0');
  const factor = material ? (baseColorFactor ?? [1, 1, 1, 1]) : CLAY;
  const transform = map?.extensions?.KHR_texture_transform as TextureTransform | undefined;
  const uvOf = sampler && lookUpPoints(part, map?.texCoord ?? 0, transform);
  const opaque = (material?.alphaMode ?? 'OPAQUE') === 'OPAQUE';
  for (let vertex = 0; vertex < part.vertexCount; vertex++) {
    const uv = uvOf?.(vertex);
    for (let channel = 0; channel < 4; channel++) {
      const painted = tint && channel < tint.width ? tint.values[tint.width * vertex + channel]! : 1;
      const light = Math.min(Math.max(factor[channel]! * painted * (uv ? sampler!(...uv, channel) : 1), 0), 1);
      out[4 * (part.firstVertex + vertex) + channel] = channel < 3 ? toSrgb(light) : opaque ? 1 : light;
    }
  }
}

/** Each vertex's base colour, with its texture: sRGB and opacity, from 0 to 1. */
export async function vertexColours(character: Character): Promise<Float32Array> {
  const { appearance, body } = character;
  const { materials = [], textures = [] } = materialsAsGltf(appearance, []);
  const samplers = new Map<number, Sampler | undefined>();
  const colours = new Float32Array((4 * body.mesh.positions.length) / 3);
  for (const part of splitIntoParts(character)) {
    const material = materials[part.material];
    const texture = textures[material?.pbrMetallicRoughness?.baseColorTexture?.index ?? -1];
    const alternatives = Object.values(texture?.extensions ?? {}) as { source?: number }[];
    const source = texture?.source ?? alternatives[0]?.source ?? -1;
    const image = appearance.images[source];
    if (image && !samplers.has(source)) samplers.set(source, await samplerOf(image));
    paintPart(part, material, samplers.get(source), colours);
  }
  return colours;
}
