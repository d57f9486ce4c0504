import { Box3, Vector3 } from 'three';

/** Named figures. Lower is better for all. */
export type Score = Record<string, number>;

export const mean = (numbers: number[]) => numbers.reduce((sum, x) => sum + x, 0) / numbers.length;

export const sizeOf = (points: Vector3[]) => new Box3().setFromPoints(points).getSize(new Vector3());

/** A repeatable stream of numbers between 0 and 1, by Park and Miller's generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
