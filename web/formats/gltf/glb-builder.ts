import type { GLTF } from '@gltf-transform/core';

type Numbers = Float32Array | Uint16Array | Uint32Array;

/** What a buffer view is bound as when it is drawn. */
export const TARGETS = { vertices: 34962, indices: 34963 };

const COMPONENT_TYPES = { Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 } as const;
export const TYPE_OF_WIDTH: Record<number, GLTF.AccessorType> = {
  1: 'SCALAR',
  2: 'VEC2',
  3: 'VEC3',
  4: 'VEC4',
  16: 'MAT4',
};
/** "glTF", "JSON" and "BIN", as little-endian words. */
const TAGS = { file: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 };
const VERSION = 2;
const FILE_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const SPACE = 0x20;

function aligned(byteLength: number): number {
  return 4 * Math.ceil(byteLength / 4);
}

function boundsOf(numbers: Numbers, width: number): { min: number[]; max: number[] } {
  const bounds = { min: [] as number[], max: [] as number[] };
  for (let column = 0; column < width; column++) {
    let [least, most] = [Infinity, -Infinity];
    for (let i = column; i < numbers.length; i += width) {
      const value = numbers[i]!;
      if (value < least) least = value;
      if (value > most) most = value;
    }
    bounds.min.push(least);
    bounds.max.push(most);
  }
  return bounds;
}

/** glTF forbids an empty list where it allows none. */
export function withoutEmptyLists<Json extends object>(json: Json): Json {
  return Object.fromEntries(
    Object.entries(json).filter(([, value]) => !Array.isArray(value) || value.length > 0),
  ) as Json;
}

/**
 * Gathers a GLB's binary data, and copies each array once, whole. glTF-Transform's writer interleaves vertices a number
 * at a time and copies the result several times over, which on a dense mesh takes as long as binding it.
 */
export class GlbBuilder {
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly views: GLTF.IBufferView[] = [];
  private readonly contents: Uint8Array[] = [];
  private byteLength = 0;

  /** Returns the buffer view's index. */
  addView({ buffer, byteOffset, byteLength }: ArrayBufferView, target?: number): number {
    this.contents.push(new Uint8Array(buffer, byteOffset, byteLength));
    this.views.push({ buffer: 0, byteOffset: this.byteLength, byteLength, target });
    this.byteLength += aligned(byteLength);
    return this.views.length - 1;
  }

  /** Returns the accessor's index. glTF wants positions and key times `bounded`. */
  addAccessor(numbers: Numbers, width: number, { target, bounded }: { target?: number; bounded?: true } = {}): number {
    this.accessors.push({
      bufferView: this.addView(numbers, target),
      componentType: COMPONENT_TYPES[numbers[Symbol.toStringTag]],
      type: TYPE_OF_WIDTH[width]!,
      count: numbers.length / width,
      ...(bounded && boundsOf(numbers, width)),
    });
    return this.accessors.length - 1;
  }

  /** An accessor of `count` vectors, of which all but those at `indices` are zero. Some must be. */
  addSparseVectors(vectors: Float32Array, indices: Uint32Array, count: number): number {
    const { min, max } = boundsOf(vectors, 3);
    this.accessors.push({
      componentType: COMPONENT_TYPES.Float32Array,
      type: 'VEC3',
      count,
      min: min.map((least) => Math.min(least, 0)),
      max: max.map((most) => Math.max(most, 0)),
      sparse: {
        count: indices.length,
        indices: { bufferView: this.addView(indices), componentType: COMPONENT_TYPES.Uint32Array },
        values: { bufferView: this.addView(vectors) },
      },
    });
    return this.accessors.length - 1;
  }

  finish(json: GLTF.IGLTF): Uint8Array<ArrayBuffer> {
    const { accessors, views: bufferViews, byteLength } = this;
    const buffers = byteLength > 0 ? [{ byteLength }] : [];
    const text = new TextEncoder().encode(
      JSON.stringify(withoutEmptyLists({ ...json, accessors, bufferViews, buffers })),
    );
    const textStart = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES;
    const textEnd = textStart + aligned(text.length);
    const binaryStart = textEnd + CHUNK_HEADER_BYTES;

    const file = new Uint8Array(byteLength > 0 ? binaryStart + byteLength : textEnd);
    const words = new Uint32Array(file.buffer);
    words.set([TAGS.file, VERSION, file.length, textEnd - textStart, TAGS.json]);
    file.fill(SPACE, textStart, textEnd).set(text, textStart);
    if (byteLength > 0) words.set([byteLength, TAGS.binary], textEnd / 4);
    this.contents.forEach((bytes, view) => file.set(bytes, binaryStart + bufferViews[view]!.byteOffset!));
    return file;
  }
}
