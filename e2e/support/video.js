import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';

/** Pixels each way, that a frame is shrunk to. */
export const DECODED_SIDE = 60;

/** Runs in the page. */
async function decoded({ config, packets, side }) {
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  const frames = [];
  const output = (frame) => {
    context.drawImage(frame, 0, 0, side, side);
    frames.push(context.getImageData(0, 0, side, side).data);
    frame.close();
  };
  const decoder = new VideoDecoder({ output, error: reportError });
  decoder.configure(config);
  for (const packet of packets) decoder.decode(new EncodedVideoChunk(packet));
  await decoder.flush();
  return frames;
}

/** A video file as a player would find it, with each frame decoded by the page's browser. */
export async function videoIn(page, bytes) {
  const input = new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS });
  const track = await input.getPrimaryVideoTrack();
  const packets = [];
  for await (const { type, microsecondTimestamp: timestamp, data } of new EncodedPacketSink(track).packets())
    packets.push({ type, timestamp, data });
  const config = await track.getDecoderConfig();
  const frames = await page.evaluate(decoded, { config, packets, side: DECODED_SIDE });
  return {
    format: (await input.getFormat()).name,
    size: [config.codedWidth, config.codedHeight],
    seconds: await input.computeDuration(),
    frames: frames.map((data) =>
      Array.from({ length: data.length / 4 }, (_, i) => {
        const [r, g, b] = data.subarray(4 * i);
        return { r, g, b, x: i % DECODED_SIDE, y: Math.floor(i / DECODED_SIDE) };
      }),
    ),
  };
}
