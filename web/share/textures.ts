// A character's base colour textures, made small enough for a link.
import type { PartArrays } from '../engine/layout.ts';
import { MOST_COATS, TEXTURE_SIDE } from './link-schema.ts';
import { imageTypeOf } from './packed-coats.ts';
import { type Image, type Surface, canvasOf, decodeImage, isOpaque } from './surfaces.ts';

/** Images that come to no more than this are never shrunk: they are palettes or pixel art, which would smear. */
const TINY_BYTES = 6000;
/** Below this many pixels a side, the chief texture shows less than the vertices' colours would. */
const LEAST_SIDE = 128;
const QUALITY = 0.6;

/** An image, and the surfaces that wear it. */
interface Use {
  image: Image;
  surfaces: Surface[];
  /** Square metres. */
  area: number;
  /** As it is, if a link can hold that; and at the largest size that a link takes. */
  whole?: Image;
  picture: OffscreenCanvas;
}

function areaOf({ positions, indices }: PartArrays): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const edge = (to: number, axis: number) =>
      positions[3 * indices[at + to]! + (axis % 3)]! - positions[3 * indices[at]! + (axis % 3)]!;
    const across = (axis: number) => edge(1, axis) * edge(2, axis + 1) - edge(1, axis + 1) * edge(2, axis);
    area += Math.hypot(across(0), across(1), across(2)) / 2;
  }
  return area;
}

function resized(picture: ImageBitmap | OffscreenCanvas, side: number): OffscreenCanvas {
  const scale = Math.min(side / Math.max(picture.width, picture.height), 1);
  const [width, height] = [picture.width, picture.height].map((pixels) => Math.max(Math.round(scale * pixels), 1));
  const canvas = canvasOf(width!, height!);
  canvas.drawImage(picture, 0, 0, width!, height!);
  return canvas.canvas;
}

/**
 * Spreads the colours of the UV islands over all that lies between them. That costs almost no bytes, and leaves nothing
 * foreign to bleed into an island as the picture shrinks.
 */
function padIslands(picture: OffscreenCanvas, surfaces: Surface[]): void {
  const { width, height } = picture;
  const islands = canvasOf(width, height);
  for (const { part, map } of surfaces) {
    for (let at = 0; at < part.indices.length; at += 3) {
      const corners = Array.from(part.indices.subarray(at, at + 3), (v) => map!.uvs.subarray(2 * v, 2 * v + 2));
      const tile = [0, 1].map((axis) => Math.floor(corners.reduce((sum, uv) => sum + uv[axis]!, 0) / 3));
      // A triangle that runs over the picture's edge may show any part of it.
      if (corners.some((uv) => uv.some((t, axis) => Math.abs(t - tile[axis]! - 0.5) > 0.51))) return;
      const [xs, ys] = [width, height].map((side, axis) => corners.map((uv) => side * (uv[axis]! - tile[axis]!)));
      // A palette's triangles have no area, so each corner keeps the texels around it too.
      xs!.forEach((x, k) => islands.fillRect(x - 1, ys![k]! - 1, 2, 2));
      islands.beginPath();
      xs!.forEach((x, k) => islands.lineTo(x, ys![k]!));
      islands.fill();
    }
  }
  islands.globalCompositeOperation = 'source-in';
  islands.drawImage(picture, 0, 0);
  const levels = [islands.canvas];
  for (let side = Math.max(width, height) >> 1; side >= 1; side >>= 1) levels.push(resized(levels.at(-1)!, side));
  const canvas = picture.getContext('2d')!;
  for (const level of levels.reverse()) {
    // Drawing over itself makes what is partly covered opaque.
    for (let again = 0; again < 3; again++) level.getContext('2d')!.drawImage(level, 0, 0);
    canvas.drawImage(level, 0, 0, width, height);
  }
}

async function useOf(image: Image, surfaces: Surface[], area: number): Promise<Use | undefined> {
  const bitmap = await decodeImage(image);
  if (!bitmap) return undefined;
  const picture = resized(bitmap, TEXTURE_SIDE);
  bitmap.close();
  if (surfaces.every(isOpaque)) padIslands(picture, surfaces);
  return { image, surfaces, area, picture, whole: imageTypeOf(image.bytes) ? image : undefined };
}

async function encoded(picture: OffscreenCanvas, side: number): Promise<Image> {
  const blob = await resized(picture, side).convertToBlob({ type: 'image/webp', quality: QUALITY });
  return { mimeType: blob.type, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

const sizeOf = (images: (Image | undefined)[]) => images.reduce((sum, one) => sum + (one?.bytes.length ?? Infinity), 0);

export class Textures {
  private constructor(private readonly uses: Use[]) {}

  /** Those that cover the most of the character, and that the browser can decode. */
  static async of(surfaces: Surface[]): Promise<Textures> {
    const images = new Set(surfaces.flatMap(({ map }) => map?.image ?? []));
    const worn = Array.from(images, (image) => {
      const own = surfaces.filter(({ map }) => map?.image === image);
      return [image, own, own.reduce((sum, { part }) => sum + areaOf(part), 0)] as const;
    });
    const uses: (Use | undefined)[] = [];
    for (const one of worn.sort((a, b) => b[2] - a[2]).slice(0, MOST_COATS)) uses.push(await useOf(...one));
    return new Textures(uses.filter((use) => !!use));
  }

  get images(): Image[] {
    return this.uses.map(({ image }) => image);
  }

  /**
   * What stands for each image, or nothing if they cannot be brought within `most` bytes. They stay as they are if they
   * fit in `spare`, which nothing else needs. Shrunk ones have pixels in proportion to the area that they cover.
   */
  async within(most: number, spare: number): Promise<Map<Image, Image> | undefined> {
    const room = sizeOf(this.uses.map(({ whole }) => whole)) <= spare ? spare : TINY_BYTES;
    const kept = new Map<Image, Image>();
    for (const { image, whole } of this.uses.toSorted((a, b) => a.image.bytes.length - b.image.bytes.length))
      if (sizeOf([...kept.values(), whole]) <= room) kept.set(image, image);

    const others = this.uses.filter(({ image }) => !kept.has(image));
    for (let side = TEXTURE_SIDE; side >= LEAST_SIDE;) {
      const fitted = new Map(kept);
      for (const { image, picture, area } of others) {
        const share = Math.sqrt(area / others[0]!.area) || 0;
        fitted.set(image, await encoded(picture, Math.max(share * side, LEAST_SIDE / 2)));
      }
      const size = sizeOf([...fitted.values()]);
      if (size <= most) return fitted;
      side *= Math.min(Math.max(Math.sqrt(most / size), 0.5), 0.9);
    }
    return undefined;
  }
}
