// A COLLADA scene's nodes, each placed by a list of transforms.
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { Matrix4, Vector3 } from '../math.ts';
import type { StageNode } from '../scene/stage.ts';
import { type Collada, type Element, attributeOf, childOf, childrenOf, numbersIn } from './collada.ts';
import { matrixAt } from './read-geometry.ts';

export interface Transform {
  kind: string;
  sid: string;
  values: Float64Array;
}

export interface DaeNode extends StageNode {
  element: Element;
  transforms: Transform[];
}

/** Instances of instances can make a small file hold any number. */
const MOST_NODES = 250_000;
const RADIANS_PER_DEGREE = Math.PI / 180;

function matrixOf(kind: string, values: Float64Array): Matrix4 {
  const vectorAt = (first: number) => new Vector3().fromArray(values, first);
  if (kind === 'matrix') return matrixAt(values);
  if (kind === 'translate') return new Matrix4().makeTranslation(vectorAt(0));
  if (kind === 'scale') return new Matrix4().scale(vectorAt(0));
  if (kind === 'lookat') return new Matrix4().lookAt(vectorAt(0), vectorAt(3), vectorAt(6)).setPosition(vectorAt(0));
  const axis = vectorAt(0).normalize();
  return axis.lengthSq() > 0 ? new Matrix4().makeRotationAxis(axis, values[3]! * RADIANS_PER_DEGREE) : new Matrix4();
}

/** Depth first, so parents come first. A node that is instanced is there once for each time. */
export function nodesOf(collada: Collada): DaeNode[] {
  const { root } = collada;
  const scene =
    collada.instanced(childOf(root, 'scene', 'instance_visual_scene')) ??
    childOf(root, 'library_visual_scenes', 'visual_scene');
  const under = (element: Element | undefined, parent: number) =>
    childrenOf(element, 'node', 'instance_node')
      .flatMap((child) => (child.tagName === 'node' ? child : (collada.instanced(child) ?? [])))
      .map((child) => ({ element: child, parent }))
      .reverse();
  const nodes: DaeNode[] = [];
  const seen = new Set<Element>();
  const waiting = under(scene, -1);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { element, parent } = next;
    for (let above = seen.has(element) ? nodes[parent] : undefined; above; above = nodes[above.parent]) {
      if (above.element === element)
        throw new SinewError('bad-input', "The file's nodes form a cycle: one is its own ancestor.");
    }
    seen.add(element);
    for (const child of under(element, nodes.length)) waiting.push(child);
    const transforms = childrenOf(element, 'matrix', 'translate', 'rotate', 'scale', 'lookat').map((transform) => ({
      kind: transform.tagName,
      sid: attributeOf(transform, 'sid'),
      values: numbersIn(transform),
    }));
    const name = attributeOf(element, 'name') || attributeOf(element, 'sid') || attributeOf(element, 'id');
    nodes.push({ element, parent, name, transforms, isBone: attributeOf(element, 'type') === 'JOINT' });
    checkLimit(nodes.length, MOST_NODES, 'or more nodes');
  }
  return nodes;
}

/** Each node's map to the model's space, given the values of each transform. */
export function poseOf(nodes: DaeNode[], root: Matrix4, valuesOf: (transform: Transform) => Float64Array): Matrix4[] {
  const pose: Matrix4[] = [];
  for (const { parent, transforms } of nodes) {
    const world = (pose[parent] ?? root).clone();
    for (const transform of transforms) world.multiply(matrixOf(transform.kind, valuesOf(transform)));
    pose.push(world);
  }
  return pose;
}
