// A tree with typed arrays in it, as compressed bytes: a u32 length, that much JSON, and then the arrays end to end.
import { type NumberArray, withArrays, withTickets } from '../engine/arrays.ts';
import { SinewError } from '../engine/errors.ts';

const ARRAY_TYPES = [Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array];

/** In zlib's format, whose checksum tells if it has been altered. */
export function wrapParcel(value: unknown): Promise<Blob> {
  const arrays: NumberArray[] = [];
  const tree = withTickets(value, (array) => {
    arrays.push(array);
    return [ARRAY_TYPES.findIndex((type) => array instanceof type), array.byteLength];
  });
  const json = new TextEncoder().encode(JSON.stringify(tree));
  const plain = new Blob([Uint32Array.of(json.length), json, ...arrays]);
  return new Response(plain.stream().pipeThrough(new CompressionStream('deflate'))).blob();
}

/** Stops as soon as more than `limit` bytes have come. `excess` is the sentence for that. */
export async function readUpTo(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number, excess: string) {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = stream.getReader();
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    if ((size += read.value.length) <= limit) continue;
    await reader.cancel();
    throw new SinewError('over-limit', excess);
  }
  return new Blob(chunks);
}

/** What comes out is only as sound as what went in, and must be checked if that came from outside. */
export async function openParcel(parcel: Blob, limit = Infinity): Promise<unknown> {
  const expanding = parcel.stream().pipeThrough(new DecompressionStream('deflate'));
  const excess = `It unpacks to more than ${limit / 1e6} MB, which is more than Sinew would have put in it.`;
  const plain = await (await readUpTo(expanding, limit, excess)).arrayBuffer();
  let offset = 4 + new DataView(plain).getUint32(0, true);
  return withArrays(JSON.parse(new TextDecoder().decode(plain.slice(4, offset))), (ticket) => {
    const [type, bytes] = ticket as [number, number];
    return new ARRAY_TYPES[type]!(plain.slice(offset, (offset += bytes >>> 0)));
  });
}
