// Which moments of a clip, from which angles, a video or a strip is made of.
import { SinewError } from '../engine/errors.ts';
import { type Preview, durationOf } from '../engine/preview.ts';
import type { Viewpoint } from '../engine/view.ts';
import type { Frame } from './frames.ts';

/** The clip from where the camera is, or the character from all round. */
export type Subject = 'clip' | 'turntable';

export const VIDEO_RATE = 30;
/** Seconds. A clip is repeated until it lasts at least the first, and a turn takes about the second. */
const USUAL_LENGTHS = { clip: 3, turntable: 6 };
/** Seconds. The whole file is made in memory. */
const LONGEST_VIDEO = 120;

/**
 * One for each frame, such that the one after the last would be the first again. A turntable plays the clip if that is
 * playing, and otherwise holds the pose. Without `loops`, there are as many as make a usual length.
 */
export function videoFrames(subject: Subject, shown: Preview, viewpoint: Viewpoint, loops?: number): Frame[] {
  const { camera, seconds, speed, playing } = viewpoint;
  const view = subject === 'clip' ? { ...viewpoint.view, rest: false } : viewpoint.view;
  const duration = subject === 'clip' || (playing && !view.rest) ? durationOf(shown) : 0;
  const usual = USUAL_LENGTHS[subject];
  const laps = duration > 0 ? (loops ?? Math.ceil((usual * speed) / duration)) : 0;
  const length = (laps * duration) / speed || usual;
  if (length > LONGEST_VIDEO) {
    const cure = 'trim the clip, or choose a higher speed or fewer loops';
    const cause = `The video would last ${Math.ceil(length)} s, and the most is ${LONGEST_VIDEO} s`;
    throw new SinewError('over-limit', `${cause}; ${cure}.`);
  }
  const count = Math.max(Math.round(VIDEO_RATE * length), 1);
  return Array.from({ length: count }, (_, i) => ({
    view,
    camera,
    seconds: laps > 0 ? (duration * ((i * laps) % count)) / count : seconds,
    laps: Math.floor((i * laps) / count),
    turned: subject === 'turntable' ? (360 * i) / count : 0,
  }));
}

/** Evenly spaced. A clip that does not loop ends on its last pose, and a turntable holds the one that is shown. */
export function stripFrames(subject: Subject, shown: Preview, viewpoint: Viewpoint, count: number): Frame[] {
  const { view, camera, seconds } = viewpoint;
  const steps = shown.playback?.loops ? count : count - 1;
  return Array.from({ length: count }, (_, i) =>
    subject === 'clip'
      ? { view: { ...view, rest: false }, camera, seconds: (durationOf(shown) * i) / steps, laps: 0 }
      : { view, camera, seconds, laps: 0, turned: (360 * i) / count },
  );
}
