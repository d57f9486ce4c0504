import { type Node, Primitive } from '@gltf-transform/core';
import type { Attribute } from '../../engine/types.ts';
import { floatsOf } from './accessors.ts';
import { readMorphs } from './read-morphs.ts';

const KEPT_ATTRIBUTE = /^(NORMAL|TANGENT|TEXCOORD_\d+|COLOR_\d+)$/;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export function hasTriangles(primitive: Primitive): boolean {
  return (
    [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode()) && !!primitive.getAttribute('POSITION')
  );
}

export function countVertices(primitive: Primitive): number {
  return primitive.getAttribute('POSITION')?.getCount() ?? 0;
}

export function countTriangles(primitive: Primitive): number {
  const corners = primitive.getIndices()?.getCount() ?? countVertices(primitive);
  return primitive.getMode() === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

function readTriangles(primitive: Primitive): Uint32Array<ArrayBuffer> {
  const indices = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const corners = 3 * countTriangles(primitive);
  if (indices && mode === TRIANGLES) return new Uint32Array(indices.subarray(0, corners));

  const triangles = new Uint32Array(corners);
  for (let t = 0; 3 * t < corners; t++) {
    const second = mode === TRIANGLES ? 3 * t + 1 : t + 1;
    const swapped = mode === TRIANGLE_STRIP && t % 2 === 1;
    triangles[3 * t] = mode === TRIANGLE_FAN ? 0 : second - 1;
    triangles[3 * t + 1] = swapped ? second + 1 : second;
    triangles[3 * t + 2] = swapped ? second : second + 1;
  }
  if (indices) for (let i = 0; i < corners; i++) triangles[i] = indices[triangles[i]!]!;
  return triangles;
}

function attributeOf(primitive: Primitive, semantic: string): Attribute {
  const accessor = primitive.getAttribute(semantic)!;
  return { semantic, width: accessor.getElementSize(), values: floatsOf(accessor) };
}

/** A primitive as the core takes it. `numbers` has those of the scene's nodes. */
export function readPrimitive(primitive: Primitive, node: Node, material: number, numbers: Map<Node, number>) {
  const semantics = primitive.listSemantics();
  const skinning = [];
  for (let set = 0; semantics.includes(`JOINTS_${set}`) && semantics.includes(`WEIGHTS_${set}`); set++) {
    skinning.push(attributeOf(primitive, `JOINTS_${set}`), attributeOf(primitive, `WEIGHTS_${set}`));
  }
  const inverseBinds = node.getSkin()?.getInverseBindMatrices();
  return {
    node: numbers.get(node)!,
    part: {
      name: node.getName() || node.getMesh()!.getName(),
      material,
      vertexCount: countVertices(primitive),
      triangleCount: countTriangles(primitive),
      attributes: semantics.filter((name) => KEPT_ATTRIBUTE.test(name)).map((name) => attributeOf(primitive, name)),
      morphs: readMorphs(primitive, node),
    },
    positions: attributeOf(primitive, 'POSITION').values,
    triangles: readTriangles(primitive),
    skin: (node.getSkin()?.listJoints() ?? []).map((joint) => numbers.get(joint)!),
    inverseBinds: inverseBinds ? floatsOf(inverseBinds) : new Float32Array(),
    skinning,
  };
}
