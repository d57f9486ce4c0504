// How the core's structs lie in flat arrays.
import type { Appearance, Body, Part, Point } from './types.ts';

/** A rotation x, y, z, w, then an offset x, y, z. */
export const NUMBERS_PER_POSE = 7;
/** A vertex's weights are this many joints, then as many weights. */
export const INFLUENCES = 4;
export const WEIGHT_SUM = 4096;

/** One part's share of a character's arrays, in the form that glTF and three.js take. */
export interface PartArrays extends Part {
  firstVertex: number;
  positions: Float32Array<ArrayBuffer>;
  /** Counted from the part's first vertex. */
  indices: Uint32Array<ArrayBuffer>;
  skin?: { joints: Uint16Array<ArrayBuffer>; weights: Float32Array<ArrayBuffer> };
}

export function pointAt(positions: Float64Array, index: number): Point {
  return [positions[3 * index]!, positions[3 * index + 1]!, positions[3 * index + 2]!];
}

export function unpackWeights(packed: Uint16Array): NonNullable<PartArrays['skin']> {
  const joints = new Uint16Array(packed.length / 2);
  const weights = new Float32Array(packed.length / 2);
  for (let first = 0; first < joints.length; first += INFLUENCES) {
    for (let slot = 0; slot < INFLUENCES; slot++) {
      joints[first + slot] = packed[2 * first + slot]!;
      weights[first + slot] = packed[2 * first + INFLUENCES + slot]! / WEIGHT_SUM;
    }
  }
  return { joints, weights };
}

/** The parts that have triangles. A character that lists no parts is one plain part. */
export function splitIntoParts({
  body: { mesh, weights },
  appearance,
}: {
  body: Pick<Body, 'mesh' | 'weights'>;
  appearance: Appearance;
}): PartArrays[] {
  const whole: Part = {
    name: '',
    material: -1,
    vertexCount: mesh.positions.length / 3,
    triangleCount: mesh.triangles.length / 3,
    attributes: [],
    morphs: [],
  };
  let [vertexEnd, triangleEnd] = [0, 0];
  const parts = (appearance.parts.length > 0 ? appearance.parts : [whole]).map((part): PartArrays => {
    const [firstVertex, firstTriangle] = [vertexEnd, triangleEnd];
    vertexEnd += part.vertexCount;
    triangleEnd += part.triangleCount;
    const indices = mesh.triangles.slice(3 * firstTriangle, 3 * triangleEnd);
    for (let i = 0; firstVertex > 0 && i < indices.length; i++) indices[i]! -= firstVertex;
    return {
      ...part,
      firstVertex,
      positions: new Float32Array(mesh.positions.subarray(3 * firstVertex, 3 * vertexEnd)),
      indices,
      skin:
        weights.length > 0
          ? unpackWeights(weights.subarray(2 * INFLUENCES * firstVertex, 2 * INFLUENCES * vertexEnd))
          : undefined,
    };
  });
  return parts.filter((part) => part.triangleCount > 0);
}
