import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { INFLUENCES, splitIntoParts, unpackWeights } from '../engine/layout.ts';
import type { Character } from '../engine/types.ts';
import { vertexColours } from './colours.ts';

/** Vertices at one place whose colours differ by less than this are one; more, and the edge between them is kept. */
const SAME_COLOUR = 0.1;
const SEE_THROUGH = 0.35;
/** What a change in each attribute costs the simplifier, against a move of the model's whole size. */
const COLOUR_WEIGHT = 0.04;
const SKIN_WEIGHT = 0.05;

/** A character's surface with colours in place of its materials, and only some of its triangles. */
export interface Reduced {
  positions: Float32Array;
  colours: Float32Array;
  skin: ReturnType<typeof unpackWeights>;
  indices: Uint32Array;
  faceted: boolean;
}

function isFaceted(character: Character): boolean {
  let flat = 0;
  for (const { attributes, indices, triangleCount } of splitIntoParts(character)) {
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

/** The visible triangles, with the seams that only UVs and normals made closed up. */
function seamlessIndices({ triangles }: Character['body']['mesh'], positions: Float32Array, colours: Float32Array) {
  const firstAtPlace = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const nextColour = new Map<number, number>();
  const alike = (a: number, b: number) =>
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

/** Simplifies one character further and further, keeping its edges of colour and the places where it bends. */
export class Reducer {
  private constructor(
    private reduced: Reduced,
    private readonly attributes: Float32Array,
  ) {}

  static async of(character: Character): Promise<Reducer> {
    await MeshoptSimplifier.ready;
    const { mesh, weights, skeleton } = character.body;
    const positions = new Float32Array(mesh.positions);
    const [colours, skin] = [await vertexColours(character), unpackWeights(weights)];
    const size = MeshoptSimplifier.getScale(positions, 3);
    // The weighted mean of a vertex's joints stands for its weights: it changes quickly just where they do.
    const attributes = new Float32Array(2 * positions.length).map((_, i) => {
      const [vertex, member] = [Math.floor(i / 6), i % 6];
      if (member < 3) return colours[4 * vertex + member]!;
      let mean = 0;
      for (let slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++)
        mean += skin.weights[slot]! * skeleton.positions[3 * skin.joints[slot]! + member - 3]!;
      return mean / size;
    });
    const indices = seamlessIndices(mesh, positions, colours);
    return new Reducer({ positions, colours, skin, indices, faceted: isFaceted(character) }, attributes);
  }

  downTo(triangles: number): Reduced {
    const { positions } = this.reduced;
    let { indices } = this.reduced;
    const target = 3 * Math.floor(triangles);
    if (indices.length > target) {
      const weights = [COLOUR_WEIGHT, SKIN_WEIGHT].flatMap((weight) => [weight, weight, weight]);
      const simplified = MeshoptSimplifier.simplifyWithAttributes(
        ...([indices, positions, 3, this.attributes, 6, weights, null, target, 0.05] as const),
        ['Permissive', 'Prune'],
      )[0];
      if (simplified.length > 0) indices = simplified;
    }
    // A soup of loose triangles has no edges to collapse.
    if (indices.length > 1.1 * target)
      [indices] = MeshoptSimplifier.simplifySloppy(indices, positions, 3, null, target, 1);
    return (this.reduced = { ...this.reduced, indices });
  }
}
