// Before meshoptimizer's coding a vertex is 24 bytes: x, y and z as u16 at 0; red, green less red, and blue less green
// at 8; its coat at 11; four weights at 12; and their joints as u16 at 16. The rest are zero. UVs are coded apart, as
// two u16 for each vertex.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { INFLUENCES } from '../engine/layout.ts';
import { rounded } from '../engine/recipe.ts';
import type { Character, Point } from '../engine/types.ts';
import { toLinear } from './colours.ts';
import type { PackedMesh } from './link-schema.ts';
import type { Reduced } from './reducer.ts';

const WORDS = 12;
const POSITION_LEVELS = 1500;
const COLOUR_LEVELS = 47;
const WEIGHT_LEVELS = 24;
/** To a texture's width, unless it is tiled too often for that. */
const UV_LEVELS = 1024;

const altered = () => new SinewError('corrupted', 'The model in it has been altered.');

function quantisedUvs(kept: Uint32Array, uvs: Float32Array) {
  const values = Float32Array.from({ length: 2 * kept.length }, (_, i) => uvs[2 * kept[i >> 1]! + (i % 2)]! || 0);
  const lowest = (axis: number) => values.reduce((low, t, i) => (i % 2 === axis ? Math.min(low, t) : low), 0);
  const corner: [number, number] = [Math.floor(lowest(0)), Math.floor(lowest(1))];
  const reach = values.reduce((most, t, i) => Math.max(most, t - corner[i % 2]!), 0);
  const unit = Math.max(1 / UV_LEVELS, reach / 65_534);
  // Each stands for the middle of its step, so that a palette's colour is never read from the cell beside it.
  return { corner, unit, words: Uint16Array.from(values, (t, i) => Math.floor((t - corner[i % 2]!) / unit)) };
}

export async function packMesh({ positions, colours, coats, skin, faceted, ...reduced }: Reduced): Promise<PackedMesh> {
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  await MeshoptEncoder.ready;
  const indices = reduced.indices.slice();
  const [places, vertexCount] = MeshoptEncoder.reorderMesh(indices, true, true);
  const kept = new Uint32Array(vertexCount);
  places.forEach((place, vertex) => place < vertexCount && (kept[place] = vertex));

  const ends = (pick: (a: number, b: number) => number) =>
    [0, 1, 2].map((axis) => Array.from(kept, (vertex) => positions[3 * vertex + axis]!).reduce((a, b) => pick(a, b)));
  const corner = ends(Math.min).map(rounded) as Point;
  const unit = Math.max(...ends(Math.max).map((high, axis) => high - corner[axis]!)) / POSITION_LEVELS;
  const words = new Uint16Array(WORDS * vertexCount);
  const bytes = new Uint8Array(words.buffer);
  kept.forEach((vertex, place) => {
    const at = WORDS * place;
    corner.forEach(
      (low, axis) => (words[at + axis] = Math.max(Math.round((positions[3 * vertex + axis]! - low) / unit), 0)),
    );
    const [red, green, blue] = colours
      .subarray(4 * vertex, 4 * vertex + 3)
      .map((value) => Math.round(value * COLOUR_LEVELS));
    bytes.set([red!, green! - red!, blue! - green!, coats[vertex]!], 2 * at + 8);
    // In the order of their joints, neighbours' weights are alike slot by slot.
    const shares = Array.from({ length: INFLUENCES }, (_, slot) => INFLUENCES * vertex + slot)
      .map((slot) => [skin.joints[slot]!, Math.round(skin.weights[slot]! * WEIGHT_LEVELS)] as const)
      .filter(([, weight]) => weight > 0)
      .sort(([a], [b]) => a - b);
    shares.forEach(([joint, weight], slot) => {
      words[at + 8 + slot] = joint;
      bytes[2 * at + 12 + slot] = weight;
    });
  });
  const coded = (values: Uint16Array) =>
    MeshoptEncoder.encodeVertexBufferLevel(
      new Uint8Array(values.buffer),
      vertexCount,
      values.byteLength / vertexCount,
      3,
      1,
    ).slice();
  const uvs = kept.some((vertex) => coats[vertex]) ? quantisedUvs(kept, reduced.uvs) : undefined;
  return {
    vertexCount,
    triangleCount: indices.length / 3,
    corner,
    unit,
    faceted,
    vertices: coded(words),
    uvs: uvs && { corner: uvs.corner, unit: uvs.unit, vertices: coded(uvs.words) },
    triangles: MeshoptEncoder.encodeIndexBuffer(new Uint8Array(indices.buffer), indices.length, 4).slice(),
  };
}

async function decoded({ vertexCount, triangleCount, ...packed }: PackedMesh) {
  await MeshoptDecoder.ready;
  const [words, triangles] = [new Uint16Array(WORDS * vertexCount), new Uint32Array(3 * triangleCount)];
  const uvWords = new Uint16Array(2 * vertexCount);
  try {
    if (packed.uvs)
      MeshoptDecoder.decodeVertexBuffer(new Uint8Array(uvWords.buffer), vertexCount, 4, packed.uvs.vertices);
    MeshoptDecoder.decodeVertexBuffer(new Uint8Array(words.buffer), vertexCount, 2 * WORDS, packed.vertices);
    MeshoptDecoder.decodeIndexBuffer(new Uint8Array(triangles.buffer), triangles.length, 4, packed.triangles);
  } catch {
    throw altered();
  }
  if (triangles.some((vertex) => vertex >= vertexCount)) throw altered();
  return { words, bytes: new Uint8Array(words.buffer), uvWords, triangles };
}

/** Puts each coat's vertices and triangles together, as a part's must be. `order` has the vertices as they were numbered. */
function grouped(coatOf: (vertex: number) => number, vertexCount: number, corners: Uint32Array) {
  const order = Uint32Array.from({ length: vertexCount }, (_, i) => i).sort((a, b) => coatOf(a) - coatOf(b) || a - b);
  const places = new Uint32Array(vertexCount);
  order.forEach((vertex, place) => (places[vertex] = place));
  const coatAt = (corner: number) => coatOf(corners[corner]!);
  if (corners.some((_, corner) => coatAt(corner) !== coatAt(corner - (corner % 3)))) throw altered();
  const sorted = corners.map((_, corner) => corner).sort((a, b) => coatAt(a) - coatAt(b) || a - b);
  const groups = Array.from(new Set(order.map(coatOf)), (coat) => ({
    material: coat,
    vertexCount: order.filter((vertex) => coatOf(vertex) === coat).length,
    triangleCount: corners.filter((vertex) => coatOf(vertex) === coat).length / 3,
  }));
  return { order, triangles: sorted.map((corner) => places[corners[corner]!]!), groups };
}

/** A part's material is the number of its coat. */
export async function unpackMesh(
  core: Core,
  packed: PackedMesh,
  coatCount: number,
): Promise<Pick<Character['body'], 'mesh' | 'weights'> & Pick<Character['appearance'], 'parts'>> {
  const { vertexCount, corner, unit, faceted } = packed;
  const { words, bytes, uvWords, triangles: corners } = await decoded(packed);
  const { order, triangles, groups } = grouped((vertex) => bytes[2 * WORDS * vertex + 11]!, vertexCount, corners);
  if (groups.some(({ material }) => material > (packed.uvs ? coatCount : 0))) throw altered();

  const [positions, colours] = [new Float64Array(3 * vertexCount), new Float32Array(3 * vertexCount)];
  const [joints, shares] = [new Uint16Array(INFLUENCES * vertexCount), new Float32Array(INFLUENCES * vertexCount)];
  const uvs = new Float32Array(2 * vertexCount);
  order.forEach((from, vertex) => {
    const at = WORDS * from;
    for (let axis = 0, level = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = corner[axis]! + unit * words[at + axis]!;
      level = (level + bytes[2 * at + 8 + axis]!) & 255;
      colours[3 * vertex + axis] = toLinear(Math.min(level / COLOUR_LEVELS, 1));
    }
    packed.uvs?.corner.forEach(
      (low, axis) => (uvs[2 * vertex + axis] = low + packed.uvs!.unit * (uvWords[2 * from + axis]! + 0.5)),
    );
    joints.set(words.subarray(at + 8, at + 12), INFLUENCES * vertex);
    shares.set(bytes.subarray(2 * at + 12, 2 * at + 16), INFLUENCES * vertex);
  });
  const mesh = { positions, triangles };
  const normals = faceted ? undefined : new Float32Array(core.seamlessNormals(mesh));
  let end = 0;
  const parts = groups.map((group) => {
    const first = end;
    end += group.vertexCount;
    const own = (semantic: string, width: number, all?: Float32Array<ArrayBuffer>) =>
      all ? [{ semantic, width, values: all.slice(width * first, width * end) }] : [];
    const attributes = [
      own('COLOR_0', 3, colours),
      own('NORMAL', 3, normals),
      own('TEXCOORD_0', 2, group.material > 0 ? uvs : undefined),
    ].flat();
    return { ...group, name: 'Reduced copy', attributes, morphs: [] };
  });
  return { mesh, weights: core.importWeights(joints, shares, INFLUENCES), parts };
}
