import { Vector3 } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import { sidesOf } from '../engine/sides.ts';
import { uprightBounds } from './character-view.ts';
import { type Frame, type OnFrame, framesOf } from './frames.ts';
import { Plate } from './plate.ts';

/** Pixels, for a character that is taller than long, and for any other. Two of either, one above the other, are stacked. */
const CELLS = { tall: { width: 360, height: 480 }, long: { width: 480, height: 360 } };
/** Pixels. */
const TYPE = 18;

/** A PNG of the frames in a row, each over its caption. Two sides make two rows. */
export async function stripOf(exhibit: Exhibit, frames: Frame[], captions: string[], onFrame: OnFrame) {
  const sides = sidesOf(exhibit, frames[0]!.view);
  const { y, z } = uprightBounds(exhibit.character.body).getSize(new Vector3());
  const { width, height } = CELLS[z > y ? 'long' : 'tall'];
  const column = { width, height: sides.length * height };
  const plate = new Plate({ width: frames.length * width, height: column.height + 2 * TYPE }, TYPE);
  let done = 0;
  for await (const frame of framesOf(exhibit, frames, column)) {
    plate.lay(frame, done * width);
    plate.caption(captions[done]!, (done + 0.5) * width, column.height + TYPE);
    onFrame(++done / frames.length);
  }
  plate.label(sides, column);
  return { contents: await plate.canvas.convertToBlob({ type: 'image/png' }), extension: '.png' };
}
