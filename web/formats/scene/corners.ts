/** The multiplier of Knuth's multiplicative hash. */
const GOLDEN_RATIO = 0x9e3779b1;

/** Something that a mesh's corners have, such as a position or a normal. */
export interface Column {
  values: Float32Array;
  width: number;
  /** For each corner, its row of `values`; one that is out of range stands for zeros. By default, the corner's own. */
  rows?: ArrayLike<number>;
}

/** Text rounds to both 0 and -0, whose bits differ. */
const unsignedZero = (word: number | undefined = 0) => word << 1 && word;

function bitsOf({ values, width, rows }: Column) {
  return { bits: new Int32Array(values.buffer, values.byteOffset, values.length), width, rows };
}

/**
 * Numbers the corners that are alike in every column as one vertex, in order of first use. The `rarelyTelling`
 * columns count as much as the others, but are not worth hashing.
 */
export function shareCorners(
  corners: Uint32Array,
  columns: Column[],
  rarelyTelling: Column[],
): { indices: Uint32Array<ArrayBuffer>; cornerOfVertex: Uint32Array } {
  const hashed = columns.map(bitsOf);
  const compared = [...hashed, ...rarelyTelling.map(bitsOf)];
  const hashOf = (corner: number) => {
    let hash = 0;
    for (const { bits, width, rows } of hashed) {
      const first = width * (rows ? rows[corner]! : corner);
      for (let i = 0; i < width; i++)
        hash = Math.imul(hash ^ (hash >>> 15) ^ unsignedZero(bits[first + i]), GOLDEN_RATIO);
    }
    return hash;
  };
  const alike = (a: number, b: number) => {
    for (const { bits, width, rows } of compared) {
      const [ofA, ofB] = [width * (rows ? rows[a]! : a), width * (rows ? rows[b]! : b)];
      if (ofA === ofB) continue;
      for (let i = 0; i < width; i++) if (unsignedZero(bits[ofA + i]) !== unsignedZero(bits[ofB + i])) return false;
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

/** The column's rows at those corners, one after another, and no wider than `width`. */
export function gather(column: Column, corners: Uint32Array, width = column.width): Float32Array<ArrayBuffer> {
  const { values, rows } = column;
  const gathered = new Float32Array(corners.length * width);
  for (let at = 0; at < corners.length; at++) {
    const first = column.width * (rows ? rows[corners[at]!]! : corners[at]!);
    for (let i = 0; i < width; i++) gathered[at * width + i] = (values[first + i] ?? 0) + 0;
  }
  return gathered;
}
