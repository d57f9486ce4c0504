// Reviewers' notes as a document keeps them. The model may be stood up another way while they are away, or afterwards.
import { Vector3 } from 'three';
import { rounded } from '../engine/recipe.ts';
import type { Filing } from '../engine/types.ts';
import { uprighting } from '../engine/uprighting.ts';
import { MOST_PINS, type Pin, withPins } from './note.ts';

export interface KeptPins {
  /** Each with how the model stood when it was pinned. */
  pins: (Pin & { filing: Filing })[];
  /** The id and version of each that was removed, so that its reply does not bring it back. */
  removed: [string, number][];
}

export interface Merged {
  kept: KeptPins;
  /** The ids of those that are new or reworded. */
  added: string[];
  /** How many there was no room for. */
  leftOut: number;
}

export const NO_PINS: KeptPins = { pins: [], removed: [] };

/** It changes nothing the second time, and never a tick, unless the note has been reworded. */
export function merged(kept: KeptPins, pins: Pin[], filing: Filing): Merged {
  const removed = new Map(kept.removed);
  const wanted = pins.filter(({ id, version }) => version > (removed.get(id) ?? -1));
  const all = withPins(
    kept.pins,
    wanted.map((pin) => ({ ...pin, filing })),
  );
  const held = all.slice(0, MOST_PINS);
  const added = held.filter((pin) => !kept.pins.includes(pin)).map(({ id }) => id);
  return { kept: { ...kept, pins: held }, added, leftOut: all.length - held.length };
}

export function withTick(kept: KeptPins, id: string, done: boolean): KeptPins {
  return { ...kept, pins: kept.pins.map((pin) => (pin.id === id ? { ...pin, done } : pin)) };
}

export function withoutTicked({ pins, removed }: KeptPins): KeptPins {
  const ticked = pins.filter(({ done }) => done).map(({ id, version }): [string, number] => [id, version]);
  return { pins: pins.filter(({ done }) => !done), removed: [...removed, ...ticked] };
}

/** With their places on the model as it now stands. */
export function pinsOn({ pins }: KeptPins, now: Filing): Pin[] {
  return pins.map(({ filing: then, ...pin }) => {
    // Another file's mesh was laid over the first where that stood, so the places on it are as they were.
    if (then.filed.some((x, axis) => rounded(x) !== rounded(now.filed[axis]!))) return pin;
    const scale = now.stance.metresPerUnit / then.stance.metresPerUnit;
    const place = new Vector3(...pin.place)
      .sub(new Vector3(...then.placed))
      .applyMatrix4(uprighting(then.stance.frame).transpose().premultiply(uprighting(now.stance.frame)))
      .multiplyScalar(scale)
      .add(new Vector3(...now.placed));
    const camera = { ...pin.camera, span: scale * pin.camera.span };
    return { ...pin, place: place.toArray().map(rounded) as Pin['place'], camera };
  });
}
