// What can be done to a clip, wherever it came from. docs/clips.md describes each.
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type { Rig } from './rig.ts';
import type { Clip, Point } from './types.ts';

export const HAND_SHAPES = ['relaxed', 'open', 'fist', 'grip', 'point', 'thumbs-up', 'peace'] as const;
export const SPEED_RANGE = [0.05, 20] as const;
export const FADE_RANGE = [0.01, 60] as const;
export const DEFAULT_FADE_SECONDS = 0.3;

/** Times are in seconds, and angles in degrees. `other` is another clip, as it is when this step comes. */
export type ClipChange =
  | { kind: 'rename'; name: string }
  /** `as` is the copy's key. */
  | { kind: 'copy'; name: string; as?: string }
  | { kind: 'remove' }
  | { kind: 'trim'; from: number; to?: number }
  | { kind: 'speed'; factor: number }
  | { kind: 'reverse' }
  | { kind: 'mirror' }
  | { kind: 'in-place' }
  | { kind: 'heading'; degrees: number }
  | { kind: 'turn'; degrees: number }
  | { kind: 'loop'; whole?: boolean }
  | { kind: 'fade'; other: string; seconds?: number }
  | { kind: 'layer'; other: string; joint?: string }
  | { kind: 'hands'; shape: (typeof HAND_SHAPES)[number]; side?: 'left' | 'right' }
  | { kind: 'offset'; joint: string; turn?: Point; twist?: number; move?: Point };

/** The page knows a clip and a joint by its key, and the command by its name. With no clip, it is for every one. */
export type ClipEdit = ClipChange & { clip?: string };

/** Finds what a change refers to, or refuses. */
export interface Referents {
  clip(reference: string): Clip;
  joint(reference: string): number;
}

export function changedClip(core: Core, rig: Rig, clip: Clip, change: ClipChange, find: Referents): Clip {
  switch (change.kind) {
    case 'rename':
    case 'copy':
      return { ...clip, name: change.name };
    case 'remove':
      return clip;
    case 'trim':
      return core.trimmed(rig.skeleton, clip, change.from, change.to ?? Infinity);
    case 'speed':
      return core.atSpeed(rig.skeleton, clip, change.factor);
    case 'reverse':
      return core.reversed(rig, clip);
    case 'mirror':
      return core.mirroredClip(rig, clip);
    case 'in-place':
      return core.heldInPlace(rig, clip);
    case 'heading':
      return core.withHeading(rig, clip, change.degrees);
    case 'turn':
      return core.turnedBy(rig, clip, change.degrees);
    case 'loop':
      return core.looped(rig, clip, !change.whole);
    case 'fade':
      return core.crossFaded(rig, clip, find.clip(change.other), change.seconds ?? DEFAULT_FADE_SECONDS);
    case 'layer': {
      const from = change.joint === undefined ? undefined : find.joint(change.joint);
      return core.layered(rig, clip, find.clip(change.other), from);
    }
    case 'hands':
      return core.withHandShape(rig, clip, change.shape, change.side);
    case 'offset': {
      const { turn = [0, 0, 0], twist = 0, move = [0, 0, 0] } = change;
      return core.withOffset(rig.skeleton, clip, { joint: find.joint(change.joint), turn, twist, move });
    }
  }
}

/** Refuses a name for a clip that is blank, or is one of `taken`. */
export function checkClipName(name: string, taken: string[]): void {
  if (name.trim() === '') throw new SinewError('bad-input', 'A clip needs a name.');
  if (taken.includes(name)) throw new SinewError('bad-input', `Another clip is already named "${name}".`);
}

/** The keys of the clips that one of the page's edits reads, and of the one that it makes. */
export function flowOf(edit: ClipEdit): { reads: string[]; makes: string } {
  const clip = edit.clip ?? '';
  return { reads: 'other' in edit ? [clip, edit.other] : [clip], makes: edit.kind === 'copy' ? (edit.as ?? '') : clip };
}
