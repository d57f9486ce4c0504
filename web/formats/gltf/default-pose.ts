// Takes a primitive's vertices to where a viewer draws them. The loops are over flat arrays, since they run for millions.
import type { Attribute } from '../../engine/types.ts';
import { Matrix4 } from '../math.ts';
import { normaliseDirections } from '../pieces.ts';

/** The same number of joints and weights for each vertex. */
export interface RawWeights {
  joints: Uint16Array<ArrayBuffer>;
  weights: Float32Array<ArrayBuffer>;
  slots: number;
}

/** One matrix for all vertices, or several that each vertex blends by its weights. */
export class Placement {
  /** Column by column, as are the two arrays below. */
  private readonly matrices: Float64Array;
  private readonly first: Float64Array;
  private readonly blend = new Float64Array(16);

  constructor(
    matrices: Matrix4[],
    private readonly skin?: RawWeights,
  ) {
    this.matrices = new Float64Array(matrices.flatMap(({ elements }) => elements));
    this.first = new Float64Array((matrices[0] ?? new Matrix4()).elements);
  }

  /** Whether triangles must be wound the other way to keep facing outward. */
  mirrors(): boolean {
    return new Matrix4().fromArray(this.at(0)).determinant() < 0;
  }

  placePoints(local: Float32Array): Float64Array {
    const placed = new Float64Array(local.length);
    for (let vertex = 0, i = 0; i < local.length; vertex++, i += 3) {
      const m = this.at(vertex);
      const x = local[i]!;
      const y = local[i + 1]!;
      const z = local[i + 2]!;
      for (let row = 0; row < 3; row++)
        placed[i + row] = m[row]! * x + m[4 + row]! * y + m[8 + row]! * z + m[12 + row]!;
    }
    return placed;
  }

  /** Turns normals or tangents in place. A tangent's fourth number is its handedness. */
  turnDirections(directions: Attribute): void {
    const { semantic, values, width } = directions;
    const areNormals = semantic === 'NORMAL';
    const cofactors = new Float64Array(16);
    for (let vertex = 0, i = 0; i < values.length; vertex++, i += width) {
      const matrix = this.at(vertex);
      const handedness = findCofactors(matrix, cofactors) < 0 ? -1 : 1;
      transformAt(values, i, areNormals ? cofactors : matrix, areNormals ? handedness : 1);
      if (width === 4) values[i + 3] = values[i + 3]! * handedness < 0 ? -1 : 1;
    }
    normaliseDirections(directions);
  }

  /** Turns and scales, in place, what a morph target adds to the positions of `vertices`. */
  carryOffsets(offsets: Float32Array, vertices: Uint32Array): void {
    vertices.forEach((vertex, i) => transformAt(offsets, 3 * i, this.at(vertex), 1));
  }

  /** The same for its normals or tangents. They shrink as much as the `base` ones do on being made unit vectors. */
  turnOffsets(offsets: Float32Array, vertices: Uint32Array, semantic: 'NORMAL' | 'TANGENT', base: Float32Array): void {
    const width = semantic === 'NORMAL' ? 3 : 4;
    const cofactors = new Float64Array(16);
    const direction = new Float32Array(3);
    vertices.forEach((vertex, i) => {
      const matrix = semantic === 'NORMAL' ? cofactors : this.at(vertex);
      const sign = semantic === 'NORMAL' && findCofactors(this.at(vertex), cofactors) < 0 ? -1 : 1;
      for (let axis = 0; axis < 3; axis++) direction[axis] = base[width * vertex + axis]!;
      transformAt(direction, 0, matrix, 1);
      transformAt(offsets, 3 * i, matrix, sign / (Math.hypot(direction[0]!, direction[1]!, direction[2]!) || 1));
    });
  }

  /** Valid until the next call. A vertex with no weight follows the first matrix. */
  private at(vertex: number): Float64Array {
    if (!this.skin) return this.first;
    const { matrices, blend } = this;
    const { joints, weights, slots } = this.skin;
    const end = (vertex + 1) * slots;
    let total = 0;
    for (let slot = end - slots; slot < end; slot++) total += weights[slot]!;
    if (!(total > 0)) return this.first;

    for (let k = 0; k < 16; k++) blend[k] = 0;
    for (let slot = end - slots; slot < end; slot++) {
      if (weights[slot] === 0) continue;
      const share = weights[slot]! / total;
      const start = 16 * joints[slot]!;
      for (let k = 0; k < 16; k++) blend[k]! += share * matrices[start + k]!;
    }
    return blend;
  }
}

/** Multiplies the vector at `i` by a factor and by a matrix's linear part, in place. */
function transformAt(values: Float32Array, i: number, m: Float64Array, factor: number): void {
  const x = factor * values[i]!;
  const y = factor * values[i + 1]!;
  const z = factor * values[i + 2]!;
  for (let row = 0; row < 3; row++) values[i + row] = m[row]! * x + m[4 + row]! * y + m[8 + row]! * z;
}

/** The cofactors of the linear part, which are its inverse transpose times the determinant that is returned. */
function findCofactors(m: Float64Array, cofactors: Float64Array): number {
  for (let column = 0; column < 3; column++) {
    const a = 4 * ((column + 1) % 3);
    const b = 4 * ((column + 2) % 3);
    cofactors[4 * column] = m[a + 1]! * m[b + 2]! - m[a + 2]! * m[b + 1]!;
    cofactors[4 * column + 1] = m[a + 2]! * m[b]! - m[a]! * m[b + 2]!;
    cofactors[4 * column + 2] = m[a]! * m[b + 1]! - m[a + 1]! * m[b]!;
  }
  return m[0]! * cofactors[0]! + m[1]! * cofactors[1]! + m[2]! * cofactors[2]!;
}
