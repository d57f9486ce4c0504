// glTF keeps opacity in the colour texture's alpha, and roughness and metalness in one texture. Older formats have an
// image for each. No canvas is used, so that the page and the command give the same bytes.
import { ImageUtils } from '@gltf-transform/core';
import { type DecodedPng, decode as decodePng, encode as encodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import type { Appearance } from '../../engine/types.ts';

export type Image = Appearance['images'][number];

/** Red, green, blue and alpha, a byte each. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3];
const FULL = 255;
const MOST_PIXELS = 8192 * 8192;
const WHITE: Pixels = { width: 1, height: 1, data: new Uint8Array(4).fill(FULL) };

function pixelsOfPng({ width, height, data, depth, channels, palette, transparency }: DecodedPng): Pixels {
  if (depth === 8 && channels === 4) return { width, height, data: data as Uint8Array };
  const most = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sampleAt = (x: number, y: number, channel: number) =>
    depth >= 8
      ? data[(y * width + x) * channels + channel]!
      : (data[y * rowBytes + ((x * depth) >> 3)]! >> (8 - depth - ((x * depth) & 7))) & most;
  const isIndexed = palette && channels === 1;
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      let isKeyed = !isIndexed && transparency !== undefined;
      for (let channel = RED; channel <= BLUE; channel++) {
        const stored = channels < 3 ? 0 : channel;
        const sample = sampleAt(x, y, stored);
        isKeyed &&= sample === transparency?.[stored];
        pixels[at + channel] = isIndexed ? palette[sample]![channel]! : (FULL * sample) / most;
      }
      if (isIndexed) pixels[at + ALPHA] = palette[sampleAt(x, y, 0)]![ALPHA] ?? FULL;
      else if (channels % 2 === 0) pixels[at + ALPHA] = (FULL * sampleAt(x, y, channels - 1)) / most;
      else pixels[at + ALPHA] = isKeyed ? 0 : FULL;
    }
  }
  return { width, height, data: pixels };
}

/** Nothing, for an image that is damaged or too large. */
export function decode({ mimeType, bytes }: Image): Pixels | undefined {
  try {
    const [width, height] = ImageUtils.getSize(bytes, mimeType)!;
    if (width * height > MOST_PIXELS) return undefined;
    if (mimeType === 'image/png') return pixelsOfPng(decodePng(bytes));
    return decodeJpeg(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 });
  } catch {
    return undefined;
  }
}

function hasAlpha({ data }: Pixels): boolean {
  for (let at = ALPHA; at < data.length; at += 4) if (data[at] !== FULL) return true;
  return false;
}

/** Whether it is a height map, and so no normal map, which is mostly blue. */
export function isGrey(image: Image): boolean {
  const data = decode(image)?.data;
  if (!data) return false;
  let tint = 0;
  for (let at = 0; at < data.length; at += 4) tint += Math.abs(data[at + BLUE]! - data[at + RED]!);
  return tint < data.length / 4;
}

/** For each channel, the image and the channel of it to take. The result is as fine as the finest of them. */
function combined(sources: [Pixels, channel: number][]): Image {
  const width = Math.max(...sources.map(([pixels]) => pixels.width));
  const height = Math.max(...sources.map(([pixels]) => pixels.height));
  const channels = sources.length;
  const data = new Uint8Array(channels * width * height);
  sources.forEach(([from, channel], into) => {
    const columns = Uint32Array.from({ length: width }, (_, x) => 4 * Math.floor((x * from.width) / width) + channel);
    for (let y = 0, at = into; y < height; y++) {
      const row = 4 * from.width * Math.floor((y * from.height) / height);
      for (let x = 0; x < width; x++, at += channels) data[at] = from.data[row + columns[x]!]!;
    }
  });
  return { mimeType: 'image/png', bytes: new Uint8Array(encodePng({ width, height, data, channels })) };
}

/**
 * A colour with an opacity, or a roughness or a glossiness with a metalness. One that is absent is white. An opacity is
 * its image's alpha if it has any, and otherwise its brightness.
 */
export function pack(
  how: 'withOpacity' | 'withRoughness' | 'withGlossiness',
  firstImage: Image | undefined,
  secondImage: Image | undefined,
): Image | undefined {
  if (how === 'withOpacity' && firstImage === secondImage) return firstImage;
  const [first, second] = [firstImage, secondImage].map((image) => (image ? decode(image) : WHITE));
  if (!first || !second) return undefined;
  if (how === 'withOpacity') {
    return combined([
      [first, RED],
      [first, GREEN],
      [first, BLUE],
      [second, hasAlpha(second) ? ALPHA : GREEN],
    ]);
  }
  const roughness =
    how === 'withGlossiness' && firstImage ? { ...first, data: first.data.map((x) => FULL - x) } : first;
  return combined([
    [WHITE, RED],
    [roughness, GREEN],
    [second, BLUE],
  ]);
}
