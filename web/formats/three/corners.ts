/** The multiplier of Knuth's multiplicative hash. */
const GOLDEN_RATIO = 0x9e3779b1;

export interface Column {
  values: Float32Array;
  width: number;
}

/**
 * three.js's loaders repeat a vertex at every corner that uses it. This numbers the corners that are alike in every
 * column as one vertex, in order of first use. three.js's own `mergeVertices` builds a string for each corner, and
 * overflows on coordinates past a few hundred.
 */
export function shareCorners(
  corners: Uint32Array,
  columns: Column[],
): { indices: Uint32Array<ArrayBuffer>; cornerOfVertex: Uint32Array } {
  const words = columns.map(({ values, width }) => ({
    bits: new Int32Array(values.buffer, values.byteOffset, values.length),
    width,
  }));
  const hashOf = (corner: number) => {
    let hash = 0;
    for (const { bits, width } of words) {
      for (let i = corner * width; i < (corner + 1) * width; i++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ bits[i]!, GOLDEN_RATIO);
      }
    }
    return hash;
  };
  const alike = (a: number, b: number) => {
    for (const { bits, width } of words) {
      for (let i = 0; i < width; i++) if (bits[a * width + i] !== bits[b * width + i]) return false;
    }
    return true;
  };

  // An open-addressed table of vertices, at most half full, indexed by a hash's top bits.
  const shift = Math.clz32(2 * corners.length + 1);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  const indices = new Uint32Array(corners.length);
  const cornerOfVertex = new Uint32Array(corners.length);
  let vertexCount = 0;
  for (let i = 0; i < corners.length; i++) {
    const corner = corners[i]!;
    let slot = hashOf(corner) >>> shift;
    while (table[slot]! >= 0 && !alike(cornerOfVertex[table[slot]!]!, corner)) slot = (slot + 1) % table.length;
    if (table[slot]! < 0) {
      cornerOfVertex[vertexCount] = corner;
      table[slot] = vertexCount++;
    }
    indices[i] = table[slot]!;
  }
  return { indices, cornerOfVertex: cornerOfVertex.subarray(0, vertexCount) };
}
