// Pictures of a character that are drawn off the screen and off the clock: for videos, strips and thumbnails.
import { SinewError } from '../engine/errors.ts';
import type { Exhibit } from '../engine/preview.ts';
import type { CameraView } from '../engine/view.ts';
import { completed, holding, isCloseUp } from './framing.ts';
import type { Layout } from './panes.ts';
import { type Shot, Theatre } from './theatre.ts';

/** In pixels. */
export interface Size {
  width: number;
  height: number;
}

export interface Frame extends Shot {
  /** Degrees that the camera has gone on round the character, from where it would otherwise be. */
  turned?: number;
}

/** Is told the share of the frames that is done, and may throw to stop the rest. */
export type OnFrame = (fraction: number) => void;

/** The frames that are measured to find what all of them need, at most. */
const MOST_SIGHTINGS = 90;

/** As on a sharp screen, so that bones keep their share of the picture at any size that is likely. */
export function layoutOf(size: Size): Layout {
  const [width, height] = [size.width / 2, size.height / 2];
  return { width, height, ratio: 2, clearing: { x: 0, y: 0, width, height } };
}

/** Lets the page answer its user. A timer would wait a second in a tab that is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

function theatreOn(canvas: HTMLCanvasElement): Theatre {
  try {
    return new Theatre(canvas);
  } catch {
    throw new SinewError('unsupported', 'This browser has no WebGL 2, so nothing can be drawn.');
  }
}

/** Each frame's camera, at one distance for them all, with the character whole in each. A close-up stays as it is. */
function camerasFor(theatre: Theatre, frames: Frame[], layout: Layout): CameraView[] {
  const placings = theatre.place(frames[0]!, layout);
  const aspect = placings[0]!.pane.width / placings[0]!.pane.height;
  const cameras = frames.map(({ camera: chosen, turned = 0 }) => {
    const camera = completed(chosen, theatre.bounds, aspect);
    return { ...camera, yaw: camera.yaw + turned };
  });
  if (isCloseUp(frames[0]!.camera, theatre.bounds)) return cameras;
  const every = Math.ceil(frames.length / MOST_SIGHTINGS);
  const sightings = frames.flatMap((frame, i) =>
    (i % every === 0 ? placings : []).map((placing) => {
      theatre.arrange(placing, frame, layout);
      return { points: placing.character.outline(), camera: cameras[i]! };
    }),
  );
  const framing = holding(sightings, aspect);
  return cameras.map((camera) => ({ ...camera, ...framing }));
}

/**
 * Gives one canvas again and again, with each frame in turn on a clear background; copy it before asking for the next.
 * All that it took is freed when the loop ends, in whatever way.
 */
export async function* framesOf(exhibit: Exhibit, frames: Frame[], size: Size): AsyncGenerator<HTMLCanvasElement> {
  if (frames.length === 0) return;
  const canvas = document.createElement('canvas');
  const [theatre, layout] = [theatreOn(canvas), layoutOf(size)];
  try {
    await theatre.open(exhibit);
    for (const [i, camera] of camerasFor(theatre, frames, layout).entries()) {
      theatre.draw({ ...frames[i]!, camera }, layout);
      if (theatre.lost) throw new SinewError('unsupported', 'The browser took the graphics card away; try again.');
      yield canvas;
      await nextTask();
    }
  } finally {
    theatre.dispose();
  }
}
