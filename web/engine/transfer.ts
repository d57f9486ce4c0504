import { withDefaults } from './choices.ts';
import type { Core } from './core.ts';
import { AS_FILED, filingOf } from './edits.ts';
import { withoutRig } from './pipeline.ts';
import type { Character, Point } from './types.ts';
import type { Work } from './work.ts';

export interface Transferred {
  /** The rig, with that mesh in place of its own. */
  character: Character;
  /** The share of its surface whose weights were copied, and not filled in. */
  matched: number;
}

/** Binds the mesh of `model` to a rig that it lies over. Any rig of its own is dropped. */
export function transferred(core: Core, rig: Character, model: Character, maxInfluences?: number): Transferred {
  const { mesh } = model.body;
  const most = withDefaults(core.defaultBindOptions(), { maxInfluences }).maxInfluences;
  const { weights, matched } = core.transferWeights(mesh, rig.body, most);
  return { character: { ...rig, body: { ...rig.body, mesh, weights }, appearance: model.appearance }, matched };
}

/** A mesh may have been made over the model as its file had it, or as it was stood upright here. */
export function laidOver(core: Core, work: Work, model: Character): Character {
  const asItIs = { ...AS_FILED, footing: [0, 0, 0] as Point };
  return core.layOver(withoutRig(core, model), asItIs, work.character.body, filingOf(work)).character;
}
