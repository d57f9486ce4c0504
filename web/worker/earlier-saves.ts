// Brings saved work up to date. Every stage is kept as it was, so that it opens as the very rig that its owner left.
import type { Core } from '../engine/core.ts';
import type { AddedMotion } from '../engine/recipe.ts';
import { changedRig, rigOf } from '../engine/rig.ts';
import type { Anatomy, Body, BodyType, Character, Fit } from '../engine/types.ts';
import type { Work } from '../engine/work.ts';

type SavedBody = Partial<Body> & { frame?: Anatomy['upright'] };
type SavedFit = Pick<Fit, 'mirror' | 'confidence' | 'doubtful'> & { type: BodyType };

/** Version 1 had a frame where a body now has its anatomy, and its fit outside the recipe. */
function fromVersion1(core: Core, saved: unknown): Work {
  const work = saved as Work & { base: { fit?: SavedFit } };
  const empty = core.emptyCharacter().body;
  const described = <Owner extends { body: SavedBody }>(owner: Owner, type?: BodyType, known?: Anatomy): Owner => {
    const { frame, ...body } = owner.body;
    const anatomy =
      known ?? core.readAnatomy({ ...empty, ...body, anatomy: { ...empty.anatomy, upright: frame! } }, type);
    return { ...owner, body: { ...body, anatomy } };
  };
  const withSource = (added: AddedMotion) =>
    typeof added.motion === 'object' && 'body' in added.motion ? { ...added, motion: described(added.motion) } : added;

  const { fit, ...base } = work.base;
  const character: Character = described(base.character, fit?.type);
  const { skeleton, anatomy, labels } = rigOf(character);
  const given = fit && { stance: base.stance, fit: { ...fit, skeleton, anatomy, labels, warnings: [], figures: 1 } };
  const { bodyType, joints, motions } = work.recipe;
  const rig = { ...changedRig(core, rigOf(character), anatomy.body, joints), skeleton: work.rig.skeleton };
  return {
    ...work,
    original: { ...work.original, character: described(work.original.character) },
    recipe: { ...work.recipe, given, bodyType: fit && bodyType, motions: motions.map(withSource) },
    base: { ...base, character },
    rig,
    character: described(work.character, undefined, rig.anatomy),
  };
}

/** Version 2 had no springs, and so no chains are found for it unless its owner asks. */
function fromVersion2(core: Core, work: Work): Work {
  const { springs } = core.emptyCharacter();
  const sprung = <Owner extends { character: Character }>(owner: Owner) => ({
    ...owner,
    character: { ...owner.character, springs },
  });
  const recipe = work.recipe.given ? { ...work.recipe, attachments: { chains: false } } : work.recipe;
  return { ...sprung(work), original: sprung(work.original), base: sprung(work.base), recipe };
}

export function migrated(core: Core, saved: unknown, version: number): Work {
  return fromVersion2(core, version === 1 ? fromVersion1(core, saved) : (saved as Work));
}
