import type { Attribute, Mesh, Part } from '../engine/types.ts';

/** One part of a model as a reader finds it, already in model space. */
export interface Piece {
  name: string;
  material: number;
  positions: ArrayLike<number>;
  /** Counted from the piece's first vertex. */
  indices: ArrayLike<number>;
  attributes: Attribute[];
  morphs?: Part['morphs'];
}

function addTo(indices: Uint32Array, offset: number): void {
  for (let i = 0; i < indices.length; i++) indices[i]! += offset;
}

export function joinPieces(pieces: Piece[]): { mesh: Mesh; parts: Part[] } {
  const positions = new Float64Array(pieces.reduce((sum, piece) => sum + piece.positions.length, 0));
  const triangles = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  let [firstVertex, corner] = [0, 0];
  const parts = pieces.map(({ name, material, attributes, morphs = [], ...piece }) => {
    positions.set(piece.positions, 3 * firstVertex);
    triangles.set(piece.indices, corner);
    if (firstVertex > 0) addTo(triangles.subarray(corner, corner + piece.indices.length), firstVertex);
    corner += piece.indices.length;
    firstVertex += piece.positions.length / 3;
    return {
      name,
      material,
      attributes,
      morphs,
      vertexCount: piece.positions.length / 3,
      triangleCount: piece.indices.length / 3,
    };
  });
  return { mesh: { positions, triangles }, parts };
}
