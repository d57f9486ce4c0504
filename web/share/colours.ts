import { type Image, type Surface, canvasOf, decodeImage, isOpaque } from './surfaces.ts';

/** A few thousand vertices can show no more of a texture than this many pixels a side. */
const SAMPLED_SIDE = 512;
/** The viewport's colour for a part with no material, in linear light. */
const CLAY = [0.485, 0.456, 0.418, 1];

type Sampler = (u: number, v: number, channel: number) => number;

export const toLinear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
const toSrgb = (light: number) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

async function samplerOf(encoded: Image): Promise<Sampler | undefined> {
  const image = await decodeImage(encoded);
  if (!image) return undefined;
  const [width, height] = [Math.min(image.width, SAMPLED_SIDE), Math.min(image.height, SAMPLED_SIDE)];
  const canvas = canvasOf(width, height);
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
function lookUpPoints(own: Float32Array, indices: Uint32Array): Float32Array {
  const sums = own.slice();
  const counts = new Float32Array(own.length / 2).fill(1);
  indices.forEach((vertex, corner) => {
    const next = indices[corner - (corner % 3) + ((corner + 1) % 3)]!;
    for (const axis of [0, 1]) sums[2 * vertex + axis]! += 0.8 * own[2 * vertex + axis]! + 0.2 * own[2 * next + axis]!;
    counts[vertex]!++;
  });
  return sums.map((sum, i) => sum / counts[i >> 1]!);
}

function paint(surface: Surface, sampler: Sampler | undefined, out: Float32Array) {
  const { part, material, map } = surface;
  const tint = part.attributes.find(({ semantic }) => semantic === 'COLOR_0');
  const factor = material ? (material.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1]) : CLAY;
  const uvs = sampler && lookUpPoints(map!.uvs, part.indices);
  const opaque = isOpaque(surface);
  for (let vertex = 0; vertex < part.vertexCount; vertex++) {
    for (let channel = 0; channel < 4; channel++) {
      const painted = tint && channel < tint.width ? tint.values[tint.width * vertex + channel]! : 1;
      const mapped = uvs ? sampler(uvs[2 * vertex]!, uvs[2 * vertex + 1]!, channel) : 1;
      const light = Math.min(Math.max(factor[channel]! * painted * mapped, 0), 1);
      out[4 * (part.firstVertex + vertex) + channel] = channel < 3 ? toSrgb(light) : opaque ? 1 : light;
    }
  }
}

/** Each vertex's base colour: sRGB and opacity, from 0 to 1. It has the texture in it, unless the surface has a coat. */
export async function vertexColours(surfaces: Surface[], coats: number[], count: number): Promise<Float32Array> {
  const samplers = new Map<Image | undefined, Sampler | undefined>();
  const colours = new Float32Array(4 * count);
  for (const [i, surface] of surfaces.entries()) {
    const image = coats[i] ? undefined : surface.map?.image;
    if (image && !samplers.has(image)) samplers.set(image, await samplerOf(image));
    paint(surface, samplers.get(image), colours);
  }
  return colours;
}
