// A humanoid as people bring it: posed, on a pedestal, or wearing and holding things.
import { type BufferGeometry, CylinderGeometry, MathUtils, Matrix4, PlaneGeometry, Vector3 } from 'three';
import { sizeOf } from './numbers.ts';
import { type Corners, type Rig, skinned } from './rig.ts';

export interface Situation {
  reference: Rig;
  /** What is there besides the body. */
  added?: BufferGeometry;
}

const placeOf = ({ joints }: Rig, name: string) => joints.find((joint) => joint.name === name)!.at.clone();
const between = (rig: Rig, pair: string) => placeOf(rig, `Left${pair}`).lerp(placeOf(rig, `Right${pair}`), 0.5);
const floorOf = ({ points }: Rig) => points.reduce((least, { y }) => Math.min(least, y), Infinity);
const about = (axis: 'X' | 'Y' | 'Z', degrees: number) =>
  new Matrix4()[`makeRotation${axis}`](MathUtils.degToRad(degrees));

/** Turns the named joints, by the rig's own weights. */
function posed(rig: Rig, turns: Record<string, Matrix4>): Rig {
  const matrixOf = (j: number): Matrix4 => {
    if (j < 0) return new Matrix4();
    const { name, parent, at } = rig.joints[j]!;
    const turn = (turns[name] ?? new Matrix4()).clone();
    return matrixOf(parent).multiply(turn.setPosition(at.clone().sub(at.clone().applyMatrix4(turn))));
  };
  const matrices = rig.joints.map((_, j) => matrixOf(j));
  return {
    ...rig,
    points: rig.points.map((point, v) => skinned(point, rig.weights[v]!, matrices)),
    joints: rig.joints.map((joint, j) => ({ ...joint, at: joint.at.clone().applyMatrix4(matrices[j]!) })),
  };
}

/** Brings both arms to so many degrees below level. */
function withArmsAt(rig: Rig, degrees: number): Rig {
  const { x, y } = placeOf(rig, 'LeftHand').sub(placeOf(rig, 'LeftUpperArm'));
  const more = degrees - MathUtils.radToDeg(Math.atan2(-y, x));
  return posed(rig, { LeftUpperArm: about('Z', -more), RightUpperArm: about('Z', more) });
}

export const SITUATIONS: Record<string, (rig: Rig) => Situation> = {
  striding: (rig) => ({
    reference: posed(withArmsAt(rig, 60), {
      LeftLowerArm: about('X', -60),
      Head: about('Y', 25),
      LeftUpperLeg: about('X', -25),
      LeftLowerLeg: about('X', 25),
      RightUpperLeg: about('X', 10),
    }),
  }),
  pedestal(reference) {
    const tall = sizeOf(reference.points).y;
    const centre = between(reference, 'Foot').setY(floorOf(reference) - 0.025 * tall);
    return {
      reference,
      added: new CylinderGeometry(0.35 * tall, 0.35 * tall, 0.05 * tall).translate(...centre.toArray()),
    };
  },
  staff(rig) {
    const [reference, tall] = [withArmsAt(rig, 40), sizeOf(rig.points).y];
    const grip = placeOf(reference, 'RightLowerArm').lerp(placeOf(reference, 'RightHand'), 1.25);
    const rod = new CylinderGeometry(0.011 * tall, 0.011 * tall, 0.9 * tall, 12, 24);
    return { reference, added: rod.translate(grip.x, floorOf(rig) + 0.5 * tall, grip.z) };
  },
  cape(rig) {
    const reference = withArmsAt(rig, 50);
    const [top, hem] = [between(reference, 'UpperArm'), between(reference, 'LowerLeg').y];
    const back = reference.points.reduce(
      (least, { y, z }) => (y > hem && y < top.y ? Math.min(least, z) : least),
      top.z,
    );
    const sheet = new PlaneGeometry(3 * (placeOf(reference, 'LeftUpperArm').x - top.x), top.y - hem, 12, 24);
    return { reference, added: sheet.translate(top.x, (top.y + hem) / 2, back) };
  },
};

export function meshOf({ reference, added }: Situation): Rig {
  if (!added) return reference;
  const [position, index] = [added.getAttribute('position'), added.getIndex()!];
  const points = Array.from({ length: position.count }, (_, v) => new Vector3().fromBufferAttribute(position, v));
  const cornersOf = (t: number) => [0, 1, 2].map((c) => reference.points.length + index.getX(3 * t + c)) as Corners;
  const triangles = Array.from({ length: index.count / 3 }, (_, t) => cornersOf(t));
  return { ...reference, points: [...reference.points, ...points], triangles: [...reference.triangles, ...triangles] };
}
