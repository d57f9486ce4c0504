import type { Character, SectionSize, Warning } from '../engine/types.ts';
import type { InputFormat } from './kinds.ts';

/** A file, read. */
export interface Model {
  format: InputFormat;
  character: Character;
  /** What was repaired or left out. */
  warnings: Warning[];
  /** Each joint's orientation at bind, as the file declares it: x, y, z, w. */
  bindQuats: Float64Array<ArrayBuffer>;
  container?: { version: number; sections: SectionSize[] };
}

/** A list of one warning, or of none if `count` is 0. */
export function warnOf(count: number, code: string, message: string): Warning[] {
  return count > 0 ? [{ code, count, message }] : [];
}
