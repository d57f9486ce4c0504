// A caller's Model is a frozen summary. The character behind it stays here, so that its layout is free to change.
import type { Recipe } from '../engine/recipe.ts';
import { summarise } from '../engine/summary.ts';
import type { Original } from '../engine/work.ts';
import type { Model } from './api.ts';

export interface Held extends Pick<Original, 'character' | 'warnings'> {
  /** The name that it was read under. */
  file: string;
  /** How to stand it upright, until a step has. Which step that is matters, since `rig` first discards the skeleton. */
  placing?: Pick<Recipe, 'stance' | 'keepPlacement'>;
  /** What its weights were limited to, which baking must keep to. */
  maxInfluences?: number;
}

const HELD = new WeakMap<Model, Held>();

function frozen<Item extends object>(items: Item[]): readonly Readonly<Item>[] {
  return Object.freeze(items.map((item) => Object.freeze({ ...item })));
}

export function modelOf({ file, character, warnings, placing, maxInfluences }: Held): Model {
  const { vertices, triangles, bound, anchors, clips } = summarise(character);
  const { body, labels } = character;
  const model = Object.freeze({
    vertices,
    triangles,
    joints: frozen(body.skeleton.parents.map((parent, joint) => ({ name: labels.names[joint] ?? '', parent }))),
    body: body.skeleton.parents.length > 0 ? body.anatomy.body : undefined,
    roles: Object.freeze(body.skeleton.parents.map((_, joint) => body.anatomy.roles[joint] ?? 'none')),
    bound,
    anchors: frozen(anchors.map((anchor) => ({ ...anchor, position: Object.freeze([...anchor.position] as const) }))),
    springs: Object.freeze([...new Set(character.springs.chains.map(({ name }) => name))]),
    clips: frozen(clips.map(({ name, seconds, loops }) => ({ name, seconds, loops }))),
    warnings: frozen(warnings),
  });
  HELD.set(model, { file, character, warnings, placing, maxInfluences });
  return model;
}

export function heldBy(model: Model): Held {
  const held = HELD.get(model);
  if (!held) throw new TypeError('Expected a model that a method of a Sinew has given, and has been awaited.');
  return held;
}
