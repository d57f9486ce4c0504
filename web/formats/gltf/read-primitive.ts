import { type Node, Primitive, type Skin } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import { INFLUENCES } from '../../engine/layout.ts';
import type { Attribute } from '../../engine/types.ts';
import { Matrix4 } from '../math.ts';
import type { Piece } from '../pieces.ts';
import { floatsOf } from './accessors.ts';
import { Placement, type RawWeights } from './default-pose.ts';
import { readMorphs } from './read-morphs.ts';
import type { SceneGraph } from './scene-graph.ts';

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

function readTriangles(primitive: Primitive, mirrored: boolean): ArrayLike<number> {
  const indices = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const corners = 3 * countTriangles(primitive);
  if (indices && mode === TRIANGLES && !mirrored) return indices.subarray(0, corners);

  const triangles = new Uint32Array(corners);
  for (let t = 0; 3 * t < corners; t++) {
    const second = mode === TRIANGLES ? 3 * t + 1 : t + 1;
    const swapped = mirrored !== (mode === TRIANGLE_STRIP && t % 2 === 1);
    triangles[3 * t] = mode === TRIANGLE_FAN ? 0 : second - 1;
    triangles[3 * t + 1] = swapped ? second + 1 : second;
    triangles[3 * t + 2] = swapped ? second : second + 1;
  }
  if (indices) for (let i = 0; i < corners; i++) triangles[i] = indices[triangles[i]!]!;
  return triangles;
}

function readAttributes(primitive: Primitive): Attribute[] {
  const kept = primitive.listSemantics().filter((semantic) => KEPT_ATTRIBUTE.test(semantic));
  return kept.map((semantic) => {
    const accessor = primitive.getAttribute(semantic)!;
    const values = floatsOf(accessor).slice();
    // Exporters leave NaN in the UVs and tangents of collapsed faces, where nothing is drawn.
    for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = 0;
    return { semantic, width: accessor.getElementSize(), values };
  });
}

/** Weights as the skin numbers its joints, from every set of four that the primitive has. */
function readSkinWeights(primitive: Primitive, skinJointCount: number): RawWeights | undefined {
  const sets = [];
  for (let set = 0; ; set++) {
    const [joints, weights] = [primitive.getAttribute(`JOINTS_${set}`), primitive.getAttribute(`WEIGHTS_${set}`)];
    if (!joints || !weights) break;
    sets.push({ joints: joints.getArray() ?? [], weights: floatsOf(weights) });
  }
  if (sets.length === 0) return undefined;

  const slots = INFLUENCES * sets.length;
  const count = countVertices(primitive);
  const raw = { joints: new Uint16Array(slots * count), weights: new Float32Array(slots * count), slots };
  sets.forEach(({ joints, weights }, set) => {
    for (let vertex = 0; vertex < count; vertex++) {
      for (let slot = 0; slot < INFLUENCES; slot++) {
        const from = INFLUENCES * vertex + slot;
        if (!(weights[from]! > 0)) continue;
        if (!(joints[from]! < skinJointCount))
          throw new SinewError('bad-input', 'A vertex is weighted to a joint that its skin does not have.');
        const to = slots * vertex + INFLUENCES * set + slot;
        raw.joints[to] = joints[from]!;
        raw.weights[to] = weights[from]!;
      }
    }
  });
  return raw;
}

/** What each of a skin's joints does to its vertices in the default pose. */
function skinningMatrices(skin: Skin, graph: SceneGraph): Matrix4[] {
  const inverseBinds = skin.getInverseBindMatrices()?.getArray();
  return skin.listJoints().map((joint, j) => {
    const inverseBind = inverseBinds ? new Matrix4().fromArray(inverseBinds, 16 * j) : new Matrix4();
    return inverseBind.premultiply(graph.rest.get(joint)!);
  });
}

/** From the skin's numbers to the skeleton's, in place. */
function renumberJoints({ joints }: RawWeights, skin: Skin, graph: SceneGraph): void {
  const inSkeleton = Uint16Array.from(skin.listJoints(), (joint) => graph.joints.get(joint)!);
  for (let i = 0; i < joints.length; i++) joints[i] = inSkeleton[joints[i]!] ?? 0;
}

function rigidWeights(vertexCount: number, joint: number): RawWeights {
  return { joints: new Uint16Array(vertexCount).fill(joint), weights: new Float32Array(vertexCount).fill(1), slots: 1 };
}

/**
 * A primitive as a viewer shows it in the file's default pose, with weights on the skeleton's joints. One with no skin
 * rides on the joint above it.
 */
export function readPrimitive(
  primitive: Primitive,
  node: Node,
  graph: SceneGraph,
): Omit<Piece, 'material'> & { weights: RawWeights } {
  const skin = node.getSkin();
  const weights = skin && readSkinWeights(primitive, skin.listJoints().length);
  const placement = weights
    ? new Placement(skinningMatrices(skin, graph), weights)
    : new Placement([graph.rest.get(node)!]);
  const positions = placement.placePoints(floatsOf(primitive.getAttribute('POSITION')!));
  const indices = readTriangles(primitive, placement.mirrors());
  const attributes = readAttributes(primitive);
  for (const attribute of attributes) {
    if (attribute.semantic === 'NORMAL' || attribute.semantic === 'TANGENT') placement.turnDirections(attribute);
  }

  if (weights) renumberJoints(weights, skin, graph);
  return {
    name: node.getName() || (node.getMesh()?.getName() ?? ''),
    positions,
    indices,
    attributes,
    morphs: readMorphs(primitive, node, placement),
    weights: weights ?? rigidWeights(countVertices(primitive), Math.max(graph.jointCarrying(node), 0)),
  };
}
