import {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from 'mediabunny';
import { SinewError } from '../engine/errors.ts';
import type { Exhibit } from '../engine/preview.ts';
import { sidesOf } from '../engine/sides.ts';
import { type Frame, type OnFrame, type Size, framesOf } from './frames.ts';
import { Plate } from './plate.ts';
import { VIDEO_RATE } from './schedule.ts';

/** The height of a label's letters, as a share of the picture's shorter side. */
const TYPE_SHARE = 1 / 36;

/** An MP4 where the browser can encode H.264, which plays anywhere, and otherwise a WebM. */
export async function videoOf(exhibit: Exhibit, frames: Frame[], size: Size, onFrame: OnFrame) {
  // At less, an encoder without hardware smears the floor's lines and the bones.
  const quality = new Quality('very-high');
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { ...size, quality, frameRate: VIDEO_RATE });
  if (!codec) {
    const cause = isSecureContext
      ? `This browser can encode none of H.264, VP9 and VP8 at ${size.width} × ${size.height}`
      : 'A browser encodes video only for a page that is served by https or from localhost';
    throw new SinewError('unsupported', `${cause}. A strip of frames needs no encoder.`);
  }
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const plate = new Plate(size, TYPE_SHARE * Math.min(size.width, size.height));
  const source = new CanvasSource(plate.canvas, { codec, quality });
  const sides = sidesOf(exhibit, frames[0]!.view);
  output.addVideoTrack(source, { frameRate: VIDEO_RATE });
  await output.start();
  try {
    let done = 0;
    for await (const frame of framesOf(exhibit, frames, size)) {
      plate.clear();
      plate.lay(frame);
      plate.label(sides, size);
      await source.add(done / VIDEO_RATE, 1 / VIDEO_RATE);
      onFrame(++done / frames.length);
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return { contents: output.target.buffer!, extension: format.fileExtension };
}
