// A caller's Model is a frozen summary. The character behind it stays here, so that its layout is free to change.
import type { Outcome } from '../engine/pipeline.ts';
import type { Settings } from '../engine/settings.ts';
import { summarise } from '../engine/summary.ts';
import type { Model } from './api.ts';

export interface Held extends Pick<Outcome, 'character' | 'warnings'> {
  /** How to stand it upright, until a step has. Which step that is matters, since `rig` first discards the skeleton. */
  placing?: Pick<Settings, 'stance' | 'keepPlacement'>;
  /** What its weights were limited to, which baking must keep to. */
  maxInfluences?: number;
}

const HELD = new WeakMap<Model, Held>();

function frozen<Item extends object>(items: Item[]): readonly Readonly<Item>[] {
  return Object.freeze(items.map((item) => Object.freeze({ ...item })));
}

export function modelOf({ character, warnings, placing, maxInfluences }: Held): Model {
  const { vertices, triangles, bound, clips } = summarise(character);
  const { body, labels } = character;
  const model = Object.freeze({
    vertices,
    triangles,
    joints: frozen(body.skeleton.parents.map((parent, joint) => ({ name: labels.names[joint] ?? '', parent }))),
    bound,
    clips: frozen(clips.map(({ name, seconds, loops }) => ({ name, seconds, loops }))),
    warnings: frozen(warnings),
  });
  HELD.set(model, { character, warnings, placing, maxInfluences });
  return model;
}

export function heldBy(model: Model): Held {
  const held = HELD.get(model);
  if (!held) throw new TypeError('Expected a model that read, rig, bind or retarget has given, and has been awaited.');
  return held;
}
