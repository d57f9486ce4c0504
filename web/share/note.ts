// What people write about a character: the author's one note for its reviewers, and theirs, which are pinned to it.
import { OWN_MOTION, motionIdOf } from '../engine/recipe.ts';
import type { Point } from '../engine/types.ts';

/** The longest note that a link takes, and the longest name to sign one with, in UTF-16 units. */
export const NOTE_LENGTH = 500;
export const SIGNATURE_LENGTH = 40;
/** Of the name of a pin's clip. A longer one is found by its key. */
export const CLIP_NAME_LENGTH = 200;
/** In a link, and so in a document. */
export const MOST_PINS = 200;

/** The key that a link's packed clip has, once that is opened. */
export const CARRIED_CLIP = 'carried/0';

interface NamedClip {
  key: string;
  name: string;
}

/** A note about one place at one moment. */
export interface Pin {
  /** Random, and the same in every link and document that it comes to be in. */
  id: string;
  /** One more for each time that it was reworded after being sent. */
  version: number;
  text: string;
  by: string;
  /** In model space at bind, which a reduced copy shares with its model. */
  place: Point;
  /** Without one, it is about the rest pose. */
  clip?: NamedClip;
  frame: number;
  /** From where its writer saw it, as in a CameraView. */
  camera: { yaw: number; pitch: number; span: number };
  done: boolean;
}

/** The clip that a pin is about. A copy's has another key, and the keys of a model's own clips pass to others. */
export function clipOf({ clip }: Pin, clips: NamedClip[]): NamedClip | undefined {
  const keyed = clips.find(({ key }) => key === clip?.key);
  if (keyed && (keyed.name === clip!.name || motionIdOf(keyed.key) !== OWN_MOTION)) return keyed;
  return clips.find(({ name }) => name === clip?.name) ?? keyed;
}

/** `earlier`, with those of `later` that it lacks or has an older wording of. */
export function withPins<One extends Pin>(earlier: One[], later: One[]): One[] {
  const all = new Map(earlier.map((pin) => [pin.id, pin]));
  for (const pin of later) if (pin.version > (all.get(pin.id)?.version ?? -1)) all.set(pin.id, pin);
  return [...all.values()];
}
