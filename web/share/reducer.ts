import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { INFLUENCES, unpackWeights } from '../engine/layout.ts';
import type { Character } from '../engine/types.ts';
import { vertexColours } from './colours.ts';
import type { Surface } from './surfaces.ts';

/** Vertices at one place whose colours differ by less than this are one; more, and the edge between them is kept. */
const SAME_COLOUR = 0.1;
/** Likewise for their UVs, in textures' widths. */
const SAME_UV = 1 / 2048;
const SEE_THROUGH = 0.35;
/** What a change in each attribute costs the simplifier, against a move of the model's whole size. */
const COLOUR_WEIGHT = 0.04;
const SKIN_WEIGHT = 0.05;
const UV_WEIGHT = 0.5;
const WEIGHTS = [COLOUR_WEIGHT, SKIN_WEIGHT].flatMap((weight) => [weight, weight, weight]).concat(UV_WEIGHT, UV_WEIGHT);
/** Of the model's size. A textured mesh keeps its seams, and is given up before that costs it its shape. */
const MOST_ERROR = { coloured: 0.05, textured: 0.02 };
/** The simplifier's flag for a vertex whose seam must stay. */
const PROTECT = 2;

/** A character's surface with colours and coats in place of its materials, and only some of its triangles. */
export interface Reduced {
  positions: Float32Array;
  colours: Float32Array;
  coats: Uint8Array;
  uvs: Float32Array;
  skin: ReturnType<typeof unpackWeights>;
  indices: Uint32Array;
  faceted: boolean;
}

function isFaceted(character: Character, surfaces: Surface[]): boolean {
  let flat = 0;
  for (const { attributes, indices, triangleCount } of surfaces.map(({ part }) => part)) {
    const normals = attributes.find(({ semantic }) => semantic === 'NORMAL')?.values;
    const alike = (a: number, b: number) =>
      [0, 1, 2].every((axis) => Math.abs(normals![3 * a + axis]! - normals![3 * b + axis]!) < 1e-3);
    for (let t = 0; t < triangleCount; t++) {
      const [a, b, c] = indices.subarray(3 * t, 3 * t + 3);
      if (!normals || (alike(a!, b!) && alike(a!, c!))) flat++;
    }
  }
  return flat > character.body.mesh.triangles.length / 3 / 2;
}

/** The visible triangles, with the seams closed up that only normals and unused UVs made. */
function seamlessIndices(triangles: Uint32Array, { positions, colours, coats, uvs }: Omit<Reduced, 'indices'>) {
  const firstAtPlace = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const nextColour = new Map<number, number>();
  const alike = (a: number, b: number) =>
    coats[a] === coats[b] &&
    [0, 1].every((axis) => Math.abs(uvs[2 * a + axis]! - uvs[2 * b + axis]!) < SAME_UV) &&
    [0, 1, 2].every((channel) => Math.abs(colours[4 * a + channel]! - colours[4 * b + channel]!) < SAME_COLOUR);
  const merged = firstAtPlace.map((first, vertex) => {
    let other = first;
    while (!alike(other, vertex)) {
      if (!nextColour.has(other)) nextColour.set(other, vertex);
      other = nextColour.get(other)!;
    }
    return other;
  });
  const opacityOf = (t: number) => [0, 1, 2].reduce((sum, k) => sum + colours[4 * triangles[3 * t + k]! + 3]!, 0) / 3;
  const visible = triangles.filter((_, corner) => opacityOf(Math.floor(corner / 3)) >= SEE_THROUGH);
  return (visible.length > 0 ? visible : triangles).map((vertex) => merged[vertex]!);
}

/** Simplifies one character further and further, keeping its seams, its edges of colour and the places where it bends. */
export class Reducer {
  private constructor(
    private reduced: Reduced,
    private readonly attributes: Float32Array,
  ) {}

  /** `numbers` has each surface's coat. Without them, it is all in vertex colours. */
  static async of(character: Character, surfaces: Surface[], numbers: number[] = []): Promise<Reducer> {
    await MeshoptSimplifier.ready;
    const { mesh, weights, skeleton } = character.body;
    const positions = new Float32Array(mesh.positions);
    const count = positions.length / 3;
    const [colours, skin] = [await vertexColours(surfaces, numbers, count), unpackWeights(weights)];
    const [coats, uvs] = [new Uint8Array(count), new Float32Array(2 * count)];
    surfaces.forEach(({ part: { firstVertex, vertexCount }, map }, i) => {
      if (!numbers[i]) return;
      coats.fill(numbers[i], firstVertex, firstVertex + vertexCount);
      uvs.set(map!.uvs, 2 * firstVertex);
    });
    const size = MeshoptSimplifier.getScale(positions, 3);
    // The weighted mean of a vertex's joints stands for its weights: it changes quickly just where they do.
    const attributes = new Float32Array(WEIGHTS.length * count).map((_, i) => {
      const [vertex, member] = [Math.floor(i / WEIGHTS.length), i % WEIGHTS.length];
      if (member < 3) return colours[4 * vertex + member]!;
      if (member >= 6) return uvs[2 * vertex + member - 6]!;
      let mean = 0;
      for (let slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++)
        mean += skin.weights[slot]! * skeleton.positions[3 * skin.joints[slot]! + member - 3]!;
      return mean / size;
    });
    const vertices = { positions, colours, coats, uvs, skin, faceted: isFaceted(character, surfaces) };
    return new Reducer({ ...vertices, indices: seamlessIndices(mesh.triangles, vertices) }, attributes);
  }

  /** Nothing if it cannot be brought so low. */
  downTo(triangles: number): Reduced | undefined {
    const { positions, coats } = this.reduced;
    let { indices } = this.reduced;
    const target = 3 * Math.floor(triangles);
    const textured = coats.some((coat) => coat > 0);
    if (indices.length > target) {
      const locks = coats.map((coat) => (coat > 0 ? PROTECT : 0));
      const simplified = MeshoptSimplifier.simplifyWithAttributes(
        ...([indices, positions, 3, this.attributes, WEIGHTS.length, WEIGHTS, locks, target] as const),
        MOST_ERROR[textured ? 'textured' : 'coloured'],
        ['Permissive', 'Prune'],
      )[0];
      if (simplified.length > 0) indices = simplified;
    }
    // A soup of loose triangles has no edges to collapse.
    if (indices.length > 1.1 * target) {
      if (textured) return undefined;
      [indices] = MeshoptSimplifier.simplifySloppy(indices, positions, 3, null, target, 1);
    }
    return indices.length > 0 ? (this.reduced = { ...this.reduced, indices }) : undefined;
  }
}
