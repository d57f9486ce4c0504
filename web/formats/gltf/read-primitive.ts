import { type Node, Primitive } from '@gltf-transform/core';
import { Matrix3, Matrix4, Vector3 } from 'three';
import { SinewError } from '../../engine/errors.ts';
import { INFLUENCES } from '../../engine/layout.ts';
import type { Attribute } from '../../engine/types.ts';
import { type Piece, normaliseDirections } from '../pieces.ts';
import { floatsOf } from './accessors.ts';
import type { SceneGraph } from './scene-graph.ts';

/** The same number of joints and weights for each vertex. Joints are numbered as in the skeleton. */
export interface RawWeights {
  joints: Uint16Array<ArrayBuffer>;
  weights: Float32Array<ArrayBuffer>;
  slots: number;
}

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

function readTriangles(primitive: Primitive, mirrored: boolean): Uint32Array {
  const indices = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const triangles = new Uint32Array(3 * countTriangles(primitive));
  for (let t = 0; 3 * t < triangles.length; t++) {
    const second = mode === TRIANGLES ? 3 * t + 1 : t + 1;
    const swapped = mirrored !== (mode === TRIANGLE_STRIP && t % 2 === 1);
    triangles[3 * t] = mode === TRIANGLE_FAN ? 0 : second - 1;
    triangles[3 * t + 1] = swapped ? second + 1 : second;
    triangles[3 * t + 2] = swapped ? second : second + 1;
  }
  return indices ? triangles.map((corner) => indices[corner]!) : triangles;
}

/** Weights as the skin numbers its joints, from every set of four that the primitive has. */
function readSkinWeights(primitive: Primitive, skinJointCount: number): RawWeights | undefined {
  const sets = [];
  for (let set = 0; ; set++) {
    const [joints, weights] = [primitive.getAttribute(`JOINTS_${set}`), primitive.getAttribute(`WEIGHTS_${set}`)];
    if (!joints || !weights) break;
    sets.push({ joints: floatsOf(joints), weights: floatsOf(weights) });
  }
  if (sets.length === 0) return undefined;

  const slots = INFLUENCES * sets.length;
  const length = slots * countVertices(primitive);
  const raw = { joints: new Uint16Array(length), weights: new Float32Array(length), slots };
  sets.forEach(({ joints, weights }, set) => {
    weights.forEach((weight, i) => {
      if (!(weight > 0)) return;
      if (joints[i]! >= skinJointCount)
        throw new SinewError('bad-input', 'A vertex is weighted to a joint that its skin does not have.');
      const at = Math.floor(i / INFLUENCES) * slots + set * INFLUENCES + (i % INFLUENCES);
      raw.joints[at] = joints[i]!;
      raw.weights[at] = weight;
    });
  });
  return raw;
}

/** For each vertex, the matrix that a viewer applies in the default pose. The same object is reused. */
function skinningMatrices(
  node: Node,
  graph: SceneGraph,
  { joints, weights, slots }: RawWeights,
): (vertex: number) => Matrix4 {
  const skin = node.getSkin()!;
  const inverseBinds = skin.getInverseBindMatrices()?.getArray();
  const matrices = skin.listJoints().map((joint, j) => {
    const inverseBind = inverseBinds ? new Matrix4().fromArray(inverseBinds, 16 * j) : new Matrix4();
    return inverseBind.premultiply(graph.rest.get(joint)!);
  });
  const blend = new Matrix4();
  return (vertex) => {
    blend.elements.fill(0);
    let total = 0;
    for (let slot = vertex * slots; slot < (vertex + 1) * slots; slot++) {
      const weight = weights[slot]!;
      if (weight === 0) continue;
      const { elements } = matrices[joints[slot]!]!;
      for (let k = 0; k < 16; k++) blend.elements[k]! += weight * elements[k]!;
      total += weight;
    }
    return total > 0 ? blend.multiplyScalar(1 / total) : (matrices[0] ?? blend.identity());
  };
}

function intoModelSpace(
  local: Float32Array,
  attributes: Attribute[],
  matrixOf: (vertex: number) => Matrix4,
): Float64Array {
  const positions = new Float64Array(local.length);
  const [normals, tangents] = ['NORMAL', 'TANGENT'].map((name) => attributes.find(({ semantic }) => semantic === name));
  const [vector, linear] = [new Vector3(), new Matrix3()];
  for (let v = 0; 3 * v < local.length; v++) {
    const matrix = matrixOf(v);
    vector
      .fromArray(local, 3 * v)
      .applyMatrix4(matrix)
      .toArray(positions, 3 * v);
    if (normals)
      vector
        .fromArray(normals.values, 3 * v)
        .applyMatrix3(linear.getNormalMatrix(matrix))
        .toArray(normals.values, 3 * v);
    if (!tangents) continue;
    vector
      .fromArray(tangents.values, 4 * v)
      .applyMatrix3(linear.setFromMatrix4(matrix))
      .toArray(tangents.values, 4 * v);
    tangents.values[4 * v + 3] = tangents.values[4 * v + 3]! * linear.determinant() < 0 ? -1 : 1;
  }
  for (const directions of [normals, tangents]) if (directions) normaliseDirections(directions);
  return positions;
}

/** A primitive as a viewer shows it in the file's default pose. One with no skin rides on the joint above it. */
export function readPrimitive(
  primitive: Primitive,
  node: Node,
  graph: SceneGraph,
): Omit<Piece, 'material'> & { weights: RawWeights } {
  const skinJoints = node.getSkin()?.listJoints();
  const skinned = skinJoints && readSkinWeights(primitive, skinJoints.length);
  const matrixOf = skinned ? skinningMatrices(node, graph, skinned) : () => graph.rest.get(node)!;
  const attributes = primitive
    .listSemantics()
    .filter((semantic) => KEPT_ATTRIBUTE.test(semantic))
    .map((semantic) => {
      const accessor = primitive.getAttribute(semantic)!;
      // Exporters leave NaN in the UVs and tangents of collapsed faces, where nothing is drawn.
      return {
        semantic,
        width: accessor.getElementSize(),
        values: floatsOf(accessor).map((x) => (Number.isFinite(x) ? x : 0)),
      };
    });

  const count = countVertices(primitive);
  const skeletonIndex = skinJoints?.map((joint) => graph.joints.get(joint)!) ?? [];
  return {
    name: node.getName() || (node.getMesh()?.getName() ?? ''),
    positions: intoModelSpace(floatsOf(primitive.getAttribute('POSITION')!), attributes, matrixOf),
    indices: readTriangles(primitive, matrixOf(0).determinant() < 0),
    attributes,
    weights: skinned
      ? { ...skinned, joints: skinned.joints.map((joint) => skeletonIndex[joint] ?? 0) }
      : {
          joints: new Uint16Array(count).fill(Math.max(graph.jointCarrying(node), 0)),
          weights: new Float32Array(count).fill(1),
          slots: 1,
        },
  };
}
