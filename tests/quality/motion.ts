// Scores a retargeted humanoid clip against its source, frame by frame. docs/quality.md defines each figure.
import { MathUtils, type Vector3 } from 'three';
import { type Score, mean, sizeOf } from './numbers.ts';
import type { Joint } from './rig.ts';

/** Twice the usual rate of keys, so that interpolation is scored too. */
export const SAMPLES_A_SECOND = 60;
/** Leg lengths a second. */
const PLANTED_SPEED = 0.12;
/** Leg lengths along the floor. The feet of a clip that stays in place are meant to slide. */
const LEAST_TRAVEL = 0.5;
const SIDES = ['Left', 'Right'];
const LIMB_BONES = [
  ['UpperArm', 'LowerArm'],
  ['LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg'],
  ['LowerLeg', 'Foot'],
] as const;

type Frame = Joint[];

const at = (frame: Frame, name: string) => frame.find((joint) => joint.name === name)!.at.clone();
const line = (frame: Frame, from: string, to: string) => at(frame, to).sub(at(frame, from));
const middle = (frame: Frame, pair: string) => at(frame, `Left${pair}`).lerp(at(frame, `Right${pair}`), 0.5);
const legLength = (frame: Frame) =>
  line(frame, 'LeftUpperLeg', 'LeftLowerLeg').length() + line(frame, 'LeftLowerLeg', 'LeftFoot').length();
const lowestAnkle = (frame: Frame) => Math.min(...SIDES.map((side) => at(frame, `${side}Foot`).y));
const boneLength = (frame: Frame, j: number) => frame[frame[j]!.parent]?.at.distanceTo(frame[j]!.at) ?? 0;

const limbLines = (frame: Frame) =>
  SIDES.flatMap((side) => LIMB_BONES.map(([a, b]) => line(frame, side + a, side + b)));
const torsoLines = (frame: Frame) => [
  line(frame, 'RightUpperLeg', 'LeftUpperLeg'),
  line(frame, 'RightUpperArm', 'LeftUpperArm'),
  middle(frame, 'UpperArm').sub(middle(frame, 'UpperLeg')),
];

function hipPath(frames: Frame[]): Vector3[] {
  return frames.map((frame) =>
    middle(frame, 'UpperLeg').sub(middle(frames[0]!, 'UpperLeg')).divideScalar(legLength(frame)),
  );
}

function footSpeeds(frames: Frame[]): number[] {
  const speeds = (foot: string) =>
    frames
      .slice(1)
      .map((frame, f) => (at(frame, foot).distanceTo(at(frames[f]!, foot)) * SAMPLES_A_SECOND) / legLength(frame));
  return SIDES.flatMap((side) => speeds(`${side}Foot`));
}

/** Both rigs face +Z at rest, and the result is to keep the source's heading and root motion. */
export function scoreMotion(source: Frame[], result: Frame[], rest: Frame): Score {
  if (result.length !== source.length) throw new Error(`the clip has ${result.length} frames, not ${source.length}`);
  const leg = legLength(rest);
  const degreesOff = (lines: (frame: Frame) => Vector3[]) =>
    MathUtils.radToDeg(
      mean(source.flatMap((frame, f) => lines(frame).map((one, i) => one.angleTo(lines(result[f]!)[i]!)))),
    );
  const [wantedPath, path] = [hipPath(source), hipPath(result)];
  const stretches = result.map((frame) =>
    Math.max(...rest.map((_, j) => Math.abs(boneLength(frame, j) - boneLength(rest, j)))),
  );
  const score = {
    aim: degreesOff(limbLines),
    torso: degreesOff(torsoLines),
    travel: 100 * mean(wantedPath.map((wanted, f) => wanted.distanceTo(path[f]!))),
    stretch: (1e6 * Math.max(...stretches)) / leg,
  };
  if (sizeOf(wantedPath).setY(0).length() < LEAST_TRAVEL) return score;
  const speeds = footSpeeds(result);
  const slides = footSpeeds(source).flatMap((speed, i) =>
    speed < PLANTED_SPEED ? Math.max(0, speeds[i]! - speed) : [],
  );
  const lift = Math.abs(Math.min(...result.map(lowestAnkle)) - lowestAnkle(rest));
  return { ...score, ...(slides.length > 0 && { slide: 100 * mean(slides) }), lift: (100 * lift) / leg };
}
