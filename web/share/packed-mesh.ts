// Before meshoptimizer's coding a vertex is 24 bytes: x, y and z as u16 at 0; red, green less red, and blue less green
// at 8; four weights at 12; and their joints as u16 at 16. The rest are zero.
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
const MATERIALS = JSON.stringify({
  materials: [{ doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.8 } }],
});

export async function packMesh({ positions, colours, skin, faceted, ...reduced }: Reduced): Promise<PackedMesh> {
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
    bytes.set([red!, green! - red!, blue! - green!], 2 * at + 8);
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
  return {
    vertexCount,
    triangleCount: indices.length / 3,
    corner,
    unit,
    faceted,
    vertices: MeshoptEncoder.encodeVertexBufferLevel(bytes, vertexCount, 2 * WORDS, 3, 1).slice(),
    triangles: MeshoptEncoder.encodeIndexBuffer(new Uint8Array(indices.buffer), indices.length, 4).slice(),
  };
}

async function decoded({ vertexCount, triangleCount, ...packed }: PackedMesh) {
  await MeshoptDecoder.ready;
  const [words, triangles] = [new Uint16Array(WORDS * vertexCount), new Uint32Array(3 * triangleCount)];
  try {
    MeshoptDecoder.decodeVertexBuffer(new Uint8Array(words.buffer), vertexCount, 2 * WORDS, packed.vertices);
    MeshoptDecoder.decodeIndexBuffer(new Uint8Array(triangles.buffer), triangles.length, 4, packed.triangles);
  } catch {
    throw new SinewError('corrupted', 'The model in it has been altered.');
  }
  return { words, bytes: new Uint8Array(words.buffer), triangles };
}

export async function unpackMesh(
  core: Core,
  packed: PackedMesh,
): Promise<Pick<Character['body'], 'mesh' | 'weights'> & Pick<Character, 'appearance'>> {
  const { vertexCount, triangleCount, corner, unit, faceted } = packed;
  const { words, bytes, triangles } = await decoded(packed);
  const [positions, colours] = [new Float64Array(3 * vertexCount), new Float32Array(3 * vertexCount)];
  const [joints, shares] = [new Uint16Array(INFLUENCES * vertexCount), new Float32Array(INFLUENCES * vertexCount)];
  for (let vertex = 0, at = 0; vertex < vertexCount; vertex++, at += WORDS) {
    for (let axis = 0, level = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = corner[axis]! + unit * words[at + axis]!;
      level = (level + bytes[2 * at + 8 + axis]!) & 255;
      colours[3 * vertex + axis] = toLinear(Math.min(level / COLOUR_LEVELS, 1));
    }
    joints.set(words.subarray(at + 8, at + 12), INFLUENCES * vertex);
    shares.set(bytes.subarray(2 * at + 12, 2 * at + 16), INFLUENCES * vertex);
  }
  const mesh = { positions, triangles };
  const attributes = [{ semantic: 'COLOR_0', width: 3, values: colours }];
  if (!faceted) attributes.push({ semantic: 'NORMAL', width: 3, values: new Float32Array(core.seamlessNormals(mesh)) });
  const parts = [{ name: 'Reduced copy', material: 0, vertexCount, triangleCount, attributes, morphs: [] }];
  return {
    mesh,
    weights: core.importWeights(joints, shares, INFLUENCES),
    appearance: { parts, materials: MATERIALS, images: [] },
  };
}
