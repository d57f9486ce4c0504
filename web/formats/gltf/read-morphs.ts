import type { Node, Primitive, PrimitiveTarget } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import type { Morph } from '../morphs.ts';
import { floatsOf } from './accessors.ts';

const SEMANTICS = ['POSITION', 'NORMAL', 'TANGENT'] as const;

/** What a target adds to each vertex. Nothing, if it or its primitive lacks that attribute. */
function offsetsOf(target: PrimitiveTarget, primitive: Primitive, semantic: string): Float32Array | undefined {
  const [accessor, base] = [target.getAttribute(semantic), primitive.getAttribute(semantic)];
  if (!accessor || !base) return undefined;
  const offsets = floatsOf(accessor);
  if (offsets.length === 3 * base.getCount()) return offsets;
  throw new SinewError('bad-input', 'A morph target does not have one value for each vertex of its mesh.');
}

/** Exporters leave NaN at collapsed faces, and that counts as no change. */
function changedVertices(columns: Float32Array[]): Uint32Array<ArrayBuffer> {
  const changed = new Uint8Array((columns[0]?.length ?? 0) / 3);
  for (const offsets of columns) {
    for (let i = 0; i < offsets.length; i++) if (offsets[i]) changed[Math.floor(i / 3)] = 1;
  }
  const vertices = new Uint32Array(changed.length);
  let count = 0;
  for (let vertex = 0; vertex < changed.length; vertex++) if (changed[vertex]) vertices[count++] = vertex;
  return vertices.slice(0, count);
}

function gathered(offsets: Float32Array, vertices: Uint32Array): Float32Array<ArrayBuffer> {
  const values = new Float32Array(3 * vertices.length);
  for (let i = 0; i < values.length; i++) values[i] = offsets[3 * vertices[Math.floor(i / 3)]! + (i % 3)]! || 0;
  return values;
}

export function readMorphs(primitive: Primitive, node: Node): Morph[] {
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  // Most programs list the names with the mesh, where the library finds them. VRM 0 lists them with the primitive.
  const { targetNames } = primitive.getExtras();
  return primitive.listTargets().map((target, index) => {
    const columns = SEMANTICS.map((semantic) => offsetsOf(target, primitive, semantic));
    const vertices = changedVertices(columns.filter((offsets) => offsets !== undefined));
    const [positions, normals, tangents] = columns.map((offsets) => offsets && gathered(offsets, vertices));
    const ownName: unknown = Array.isArray(targetNames) && targetNames[index];
    return {
      name: typeof ownName === 'string' ? ownName : target.getName(),
      weight: weights[index] ?? 0,
      vertices,
      positions: positions ?? new Float32Array(3 * vertices.length),
      normals: normals ?? new Float32Array(),
      tangents: tangents ?? new Float32Array(),
    };
  });
}
