import { type BufferAttribute, Vector3 } from 'three';
import type { TissueMotion } from '../engine/types.ts';

/** A part's positions as drawn, and where they begin among the character's vertices. */
export interface PartPositions {
  firstVertex: number;
  attribute: BufferAttribute;
}

/** The vertices of one part that one anchor moves, counted from the part's first. */
interface Patch {
  attribute: BufferAttribute;
  motion: TissueMotion;
  vertices: Uint32Array;
  shares: Float32Array;
  rest: Vector3[];
}

function patchOf({ firstVertex, attribute }: PartPositions, motion: TissueMotion): Patch {
  const countBelow = (limit: number) => motion.vertices.findLastIndex((vertex) => vertex < limit) + 1;
  const [begin, end] = [countBelow(firstVertex), countBelow(firstVertex + attribute.count)];
  const vertices = motion.vertices.subarray(begin, end).map((vertex) => vertex - firstVertex);
  const rest = Array.from(vertices, (vertex) => new Vector3().fromBufferAttribute(attribute, vertex));
  return { attribute, motion, vertices, shares: motion.shares.subarray(begin, end), rest };
}

function offsetAt({ offsets, ticksPerSecond }: TissueMotion, seconds: number): Vector3 {
  const ticks = Math.min(seconds * ticksPerSecond, offsets.length / 3 - 1);
  const tick = Math.min(Math.floor(ticks), offsets.length / 3 - 2);
  return new Vector3().fromArray(offsets, 3 * tick).lerp(new Vector3().fromArray(offsets, 3 * tick + 3), ticks - tick);
}

/** Plays back the core's simulation by moving bind positions, which the shader then skins. */
export class SoftTissue {
  private readonly patches: Patch[];

  constructor(
    parts: PartPositions[],
    readonly motions: TissueMotion[],
  ) {
    this.patches = parts
      .flatMap((part) => motions.map((motion) => patchOf(part, motion)))
      .filter(({ vertices }) => vertices.length > 0);
  }

  /** Puts the skin back where it is at bind. */
  settle(): void {
    for (const { attribute, vertices, rest } of this.patches) {
      vertices.forEach((vertex, i) => rest[i]!.toArray(attribute.array, 3 * vertex));
      attribute.addUpdateRange(3 * vertices[0]!, 3 * (vertices.at(-1)! + 1 - vertices[0]!));
      attribute.needsUpdate = true;
    }
  }

  /** `seconds` is the time in the clip. */
  show(seconds: number): void {
    this.settle();
    const position = new Vector3();
    for (const { attribute, motion, vertices, shares } of this.patches) {
      const offset = offsetAt(motion, seconds);
      vertices.forEach((vertex, i) => {
        position
          .fromBufferAttribute(attribute, vertex)
          .addScaledVector(offset, shares[i]!)
          .toArray(attribute.array, 3 * vertex);
      });
    }
  }
}
