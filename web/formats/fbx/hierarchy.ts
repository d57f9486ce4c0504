// Where an FBX's models stand: pivots, rotation orders and the three ways of inheriting scale.
import { eulerToQuat } from '@babylonjs/loaders/FBX/interpreter/animationCurve.js';
import { type FBXNodeTransformData, extractNodeTransform } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import { getPropertyTemplate } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { SinewError } from '../../engine/errors.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { StageNode } from '../scene/stage.ts';
import { type FbxFile, type FbxObject, nameOf, typeOf } from './file.ts';

export type Triple = [number, number, number];
/** What a take may key. Rotations are Euler angles in degrees. */
export type Keyable = Pick<FBXNodeTransformData, 'translation' | 'rotation' | 'scale'>;

export interface FbxModel extends FbxObject, StageNode {
  transform: FBXNodeTransformData;
}

const BONE_TYPES = ['LimbNode', 'Limb', 'Root'];
/** Unless they hold other models, these are no part of a character. */
const EQUIPMENT_TYPES = ['Camera', 'CameraSwitcher', 'CameraStereo', 'Light'];
/** `InheritType`s. By the third, which is the default, a parent's scale acts along the parent's own axes. */
const [ALONG_OWN_AXES, COMPENSATED] = [0, 2];
const XYZ = 0;
const UNIT_SCALE = new Vector3(1, 1, 1);

const vectorOf = (triple: Triple) => new Vector3(...triple);
const turnOf = (degrees: Triple, order = XYZ) => new Quaternion(...eulerToQuat(degrees, order));

/** Depth first, so parents come first. Of a model's several parents, the last counts. */
export function modelsOf(file: FbxFile): FbxModel[] {
  const all = new Map(file.all('Model').map((model) => [model.id, model]));
  const parentIds = new Map<number, number>();
  for (const { type, childId, parentId } of file.graph.connections) {
    if (type === 'OO' && all.has(childId) && all.has(parentId)) parentIds.set(childId, parentId);
  }
  const childrenOf = (id: number) => [...new Set(file.under({ id }, 'Model').map((child) => child.id))];
  const roots = [...new Set([...childrenOf(0), ...all.keys()])].filter((id) => !parentIds.has(id));
  const template = getPropertyTemplate(file.templates, 'Model');
  const models: FbxModel[] = [];
  const waiting = roots.map((id) => ({ id, parent: -1 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { id, parent } = next;
    const { node } = all.get(id)!;
    all.delete(id);
    const children = childrenOf(id).filter((child) => parentIds.get(child) === id);
    if (children.length === 0 && EQUIPMENT_TYPES.includes(typeOf(node))) continue;
    for (const child of children.reverse()) waiting.push({ id: child, parent: models.length });
    const isBone = BONE_TYPES.includes(typeOf(node));
    models.push({ id, node, parent, name: nameOf(node), isBone, transform: extractNodeTransform(node, template) });
  }
  if (all.size > 0) throw new SinewError('bad-input', "The file's nodes form a cycle: one is its own ancestor.");
  return models;
}

/** From a model's geometry to the model. Its children do not inherit this. */
export function geometricTransformOf({ transform }: FbxModel): Matrix4 {
  const { geometricTranslation, geometricRotation, geometricScaling } = transform;
  return new Matrix4().compose(vectorOf(geometricTranslation), turnOf(geometricRotation), vectorOf(geometricScaling));
}

/** One model's place, which can be worked out again and again. */
class Placement {
  readonly world = new Matrix4();
  /** `world` is this, after `scale`. */
  readonly unscaled = new Matrix4();
  readonly scale = new Vector3(1, 1, 1);
  /** The share of `scale` that it took from above. */
  readonly inherited = new Vector3(1, 1, 1);
  private readonly position = new Vector3();
  private readonly turn = new Quaternion();
  private readonly before: Quaternion;
  private readonly after: Quaternion;

  constructor(private readonly transform: FBXNodeTransformData) {
    this.before = turnOf(transform.preRotation);
    this.after = turnOf(transform.postRotation).invert();
  }

  /** In its parent's space it is T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, as the FBX SDK names them. */
  update(
    { translation, rotation, scale }: Keyable,
    parent: Pick<Placement, 'world' | 'unscaled' | 'scale' | 'inherited'>,
  ): void {
    const { rotationOrder, rotationPivot, rotationOffset, scalingPivot, scalingOffset, inheritType } = this.transform;
    const { position, turn } = this;
    turn.fromArray(eulerToQuat(rotation, rotationOrder)).premultiply(this.before).multiply(this.after);
    for (let i = 0; i < 3; i++)
      position.setComponent(i, scalingOffset[i]! + (1 - scale[i]!) * scalingPivot[i]! - rotationPivot[i]!);
    position.applyQuaternion(turn);
    for (let i = 0; i < 3; i++)
      position.setComponent(i, position.getComponent(i) + translation[i]! + rotationOffset[i]! + rotationPivot[i]!);

    const shears = inheritType !== ALONG_OWN_AXES && inheritType !== COMPENSATED;
    if (!shears) position.multiply(parent.scale);
    this.inherited.copy(shears ? UNIT_SCALE : inheritType === COMPENSATED ? parent.inherited : parent.scale);
    this.scale.fromArray(scale).multiply(this.inherited);
    this.unscaled.compose(position, turn, UNIT_SCALE).premultiply(shears ? parent.world : parent.unscaled);
    this.world.copy(this.unscaled).scale(this.scale);
  }
}

/** Places every model, given the keyable values of each. Each call overwrites the matrices of the last. */
export function placerOf(models: FbxModel[], root: Matrix4): (valuesOf: (model: FbxModel) => Keyable) => Matrix4[] {
  const top = { world: root, unscaled: root, scale: UNIT_SCALE, inherited: UNIT_SCALE };
  const placements = models.map(({ transform }) => new Placement(transform));
  const pose = placements.map(({ world }) => world);
  return (valuesOf) => {
    models.forEach((model, n) => placements[n]!.update(valuesOf(model), placements[model.parent] ?? top));
    return pose;
  };
}
