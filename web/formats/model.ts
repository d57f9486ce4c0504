import type { Anatomy, Appearance, Character, SectionSize, Warning } from '../engine/types.ts';
import type { ModelFormat } from './kinds.ts';
import type { FindSideFile } from './side-files.ts';

/** A file, as a format's reader is given it. */
export interface Source {
  /** Without its folder or extension. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  findSideFile: FindSideFile;
  skipClips: boolean;
  asMotion: boolean;
  ignoreUnit: boolean;
}

/** What a format's reader finds in a file. */
export interface Contents {
  character: Character;
  /** What the file says of its body. An NXA's character has it already. */
  stated?: Partial<Omit<Anatomy, 'chains'>>;
  /** What was repaired or left out. */
  warnings: Warning[];
  /** Each joint's orientation at bind, as the file declares it: x, y, z, w. */
  bindQuats: Float64Array<ArrayBuffer>;
  /** In metres, where the format declares one. It has been applied, unless the reader was told to ignore it. */
  declaredUnit?: number;
  container?: { version: number; sections: SectionSize[] };
}

/** A file, read. */
export interface Model extends Contents {
  format: ModelFormat;
}

/** A file, written. */
export interface Written {
  bytes: Uint8Array<ArrayBuffer>;
  /** What could not be done, or the format cannot hold. */
  warnings: Warning[];
}

/** A list of one warning, or of none if `count` is 0. */
export function warnOf(count: number, code: string, message: string): Warning[] {
  return count > 0 ? [{ code, count, message }] : [];
}

export function keysThinned(count: number): Warning[] {
  const message =
    'A very long clip was thinned to as few as 30 keys a second, with each joint within 2° of its own; cut it into shorter takes to keep every frame.';
  return warnOf(count, 'keys-thinned', message);
}

export function unusualImages(images: Appearance['images']): Warning[] {
  const unusual = images.filter(({ mimeType, bytes }) => bytes.length > 0 && !/^image\/(png|jpeg)$/.test(mimeType));
  const message =
    'Some textures are neither PNG nor JPEG; they were kept as they are, and many programs will not show them.';
  return warnOf(unusual.length, 'unusual-textures', message);
}
