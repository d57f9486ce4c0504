// A character's moving thumbnail: its whole mesh, skinned by the core, in one cycle of its usual gait.
import { encode } from 'fast-png';
import type { Core } from '../engine/core.ts';
import { NUMBERS_PER_POSE, pointAt } from '../engine/layout.ts';
import type { Character } from '../engine/types.ts';
import { type Work, doubtfulIn } from '../engine/work.ts';
import { paintedParts } from './paints.ts';
import { Raster } from './raster.ts';

export const FRAMES = 20;
/** In pixels. */
export const SIDE = 256;
const MARGIN = 14;
/** Radians round to its left and up from level, from where both a stride and a chest can be seen. */
const [YAW, PITCH] = [0.7, 0.2];
/** Only one in so many frames is measured for the framing. The margin takes the rest. */
const FRAMING_STEP = 3;
const DOUBT_MARK = { radius: 3.5, rim: 1.2, colour: [240, 48, 48], rimColour: [255, 255, 255] };

export interface Portrait {
  /** The frames, one below another. */
  png: Blob;
  seconds: number;
  /** How many joints are marked as doubtful. */
  marks: number;
}

function gaitOf(core: Core, { body, springs }: Character, motion: string) {
  const made = core.generateMotion(body, motion, { ...core.defaultMotionOptions(), inPlace: true });
  const clip = springs.chains.length > 0 ? core.swungClip(body, springs, made) : made;
  const seconds = clip.times.at(-1)!;
  const times = Float64Array.from({ length: FRAMES }, (_, frame) => (seconds * frame) / FRAMES);
  const { poses } = core.composedClip(body.skeleton, core.articulatedAt(body.skeleton, clip, times));
  const width = poses.length / FRAMES;
  return { seconds, poses: Array.from(times, (_, frame) => poses.slice(width * frame, width * (frame + 1))) };
}

/** From upright space to the camera's, in place: x to the right, y down and z towards it. */
function seen(points: Float64Array): Float64Array {
  const [cosYaw, sinYaw, cosPitch, sinPitch] = [Math.cos(YAW), Math.sin(YAW), Math.cos(PITCH), Math.sin(PITCH)];
  for (let at = 0; at < points.length; at += 3) {
    const [height, nearness] = [points[at + 1]!, points[at]! * sinYaw + points[at + 2]! * cosYaw];
    points[at] = points[at]! * cosYaw - points[at + 2]! * sinYaw;
    points[at + 1] = nearness * sinPitch - height * cosPitch;
    points[at + 2] = nearness * cosPitch + height * sinPitch;
  }
  return points;
}

/** What takes points from the camera's space to pixels, in place, so that the skin fills the picture in those poses. */
function framing(poses: Float64Array<ArrayBuffer>[], skinIn: (pose: Float64Array<ArrayBuffer>) => Float64Array) {
  const [least, most] = [new Float64Array(3).fill(Infinity), new Float64Array(3).fill(-Infinity)];
  for (const pose of poses) {
    skinIn(pose).forEach((value, i) => {
      least[i % 3] = Math.min(least[i % 3]!, value);
      most[i % 3] = Math.max(most[i % 3]!, value);
    });
  }
  const scale = (SIDE - 2 * MARGIN) / (Math.max(most[0]! - least[0]!, most[1]! - least[1]!) || 1);
  return (points: Float64Array) => {
    for (let i = 0; i < points.length; i++)
      points[i] = SIDE / 2 + scale * (points[i]! - (least[i % 3]! + most[i % 3]!) / 2);
    return points;
  };
}

export function portraitOf(core: Core, work: Work): Portrait {
  const { body: filed, springs, labels } = work.character;
  const stance = { frame: filed.anatomy.upright, metresPerUnit: 1, footing: undefined };
  const upright = core.standUpright({ ...core.emptyCharacter(), body: filed, springs, labels }, stance);
  const { body } = upright;
  const { seconds, poses } = gaitOf(core, upright, core.builtInMotions(body)[0]!);
  const skinIn = (pose: Float64Array<ArrayBuffer>) => seen(core.posedVertices(body, pose, 'linear'));
  const framed = framing(
    poses.filter((_, frame) => frame % FRAMING_STEP === 0),
    skinIn,
  );

  const [parts, doubtful, raster] = [paintedParts(work.character), doubtfulIn(work), new Raster(SIDE)];
  const data = new Uint8ClampedArray(4 * SIDE ** 2 * FRAMES);
  poses.forEach((pose, frame) => {
    const places = framed(skinIn(pose));
    for (const part of parts) raster.drawPart(places, part);
    for (const joint of doubtful) {
      const offset = pose.subarray(NUMBERS_PER_POSE * joint + 4);
      const place = Float64Array.from(pointAt(body.skeleton.positions, joint), (bind, axis) => bind + offset[axis]!);
      const [x, y] = pointAt(framed(seen(place)), 0);
      raster.drawDot(x, y, DOUBT_MARK.radius + DOUBT_MARK.rim, DOUBT_MARK.rimColour);
      raster.drawDot(x, y, DOUBT_MARK.radius, DOUBT_MARK.colour);
    }
    raster.takeInto(data.subarray(4 * SIDE ** 2 * frame));
  });
  const png = encode({ width: SIDE, height: SIDE * FRAMES, data }, { zlib: { level: 6 } });
  return { png: new Blob([new Uint8Array(png)], { type: 'image/png' }), seconds, marks: doubtful.length };
}
