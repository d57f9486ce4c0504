// Scores a fitted skeleton against a reference's. docs/quality.md defines each figure.
import { Line3, Vector3 } from 'three';
import { type Score, mean, sizeOf } from './numbers.ts';
import type { Joint, Rig } from './rig.ts';
import { matchVertices, scoreDeformation } from './weights.ts';

const LIMB_JOINTS = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'].flatMap((joint) => [
  `Left${joint}`,
  `Right${joint}`,
]);
const SAMPLES_A_SIDE = 200;

export function isHumanoid(joints: Joint[]): boolean {
  return LIMB_JOINTS.every((wanted) => joints.some(({ name }) => name === wanted));
}

/** From parent to child, less those from a root that carries no weight. */
function bonesOf({ joints, weights }: Rig): Line3[] {
  const weighted = new Set(weights.flat().map(([joint]) => joint));
  const deforms = (joint: number) => joint >= 0 && (joints[joint]!.parent >= 0 || weighted.has(joint));
  return joints.filter(({ parent }) => deforms(parent)).map(({ parent, at }) => new Line3(joints[parent]!.at, at));
}

function meanDistance(from: Line3[], to: Line3[], step: number): number {
  const samples = from.flatMap((bone) => {
    const count = Math.ceil(bone.distance() / step);
    return Array.from({ length: count }, (_, i) => bone.at((i + 0.5) / count, new Vector3()));
  });
  const nearest = (bone: Line3, point: Vector3) =>
    bone.distance() > 0 ? bone.closestPointToPoint(point, true, new Vector3()) : bone.start;
  return mean(samples.map((point) => Math.min(...to.map((bone) => nearest(bone, point).distanceTo(point)))));
}

/** A landmark that the result lacks is 100 off. */
export function scoreJoints(reference: Rig, result: Rig): Score {
  const weights = matchVertices(reference, result);
  const size = sizeOf(reference.points);
  const longest = Math.max(...size);
  const [wanted, got, step] = [bonesOf(reference), bonesOf(result), longest / SAMPLES_A_SIDE];
  const bones = (50 * (meanDistance(wanted, got, step) + meanDistance(got, wanted, step))) / longest;
  if (!isHumanoid(reference.joints)) return { bones };
  const landmarks = reference.joints.filter(({ name }) => name === 'Head' || LIMB_JOINTS.includes(name));
  const errors = landmarks.map(({ name, at }) => {
    const fitted = result.joints.find((joint) => joint.name === name);
    return fitted ? (100 * at.distanceTo(fitted.at)) / size.y : 100;
  });
  const bent = scoreDeformation(reference, { ...result, weights }, new Set(landmarks.map(({ name }) => name)));
  return { bones, joint: mean(errors), worst: Math.max(...errors), ...bent };
}
