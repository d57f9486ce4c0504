// The changes that the page makes to a character's motions and clips.
import { type ClipChange, type ClipEdit, checkClipName, flowOf } from './clip-edits.ts';
import { SinewError } from './errors.ts';
import { GAME_SET, gameMotionsAmong } from './motions.ts';
import { type AddedMotion, OWN_MOTION, type Recipe, motionIdOf } from './recipe.ts';
import type { Work } from './work.ts';

export type MotionEdit =
  /** The game set leaves out the motions that a clip is already named for. */
  | ({ kind: 'add-motion' } & Pick<AddedMotion, 'motion' | 'options'>)
  | { kind: 'vary-motion'; motion: string; options: AddedMotion['options'] }
  | { kind: 'correct-map'; motion: string; correction: AddedMotion['corrections'][number] }
  | { kind: 'remove-clip'; clip: string }
  | { kind: 'edit-clip'; clip: string; change: ClipChange }
  /** Makes the pose by hand a part of the clip. */
  | { kind: 'keep-pose'; clip: string }
  /** Takes one of the recipe's clip edits out, and makes the later ones again. */
  | { kind: 'drop-clip-edit'; step: number };

/** Choices outside the recipe are made by a clip's key, and outlast its removal or undoing. So no id comes twice. */
function unusedId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);
}

export function withMotionEdit(work: Work, edit: MotionEdit): Recipe {
  const { recipe } = work;
  const { clipEdits = [], motions } = recipe;
  const changed = (id: string, change: (added: AddedMotion) => Partial<AddedMotion>) => ({
    ...recipe,
    motions: motions.map((added) => (added.id === id ? { ...added, ...change(added) } : added)),
  });
  switch (edit.kind) {
    case 'add-motion':
      return { ...recipe, motions: [...newMotions(work, edit), ...motions] };
    case 'vary-motion':
      if (edit.motion === OWN_MOTION) return { ...recipe, gait: { ...recipe.gait, ...edit.options } };
      return changed(edit.motion, ({ options }) => ({ options: { ...options, ...edit.options } }));
    case 'correct-map':
      return changed(edit.motion, ({ corrections }) => ({ corrections: [...corrections, edit.correction] }));
    case 'remove-clip':
      return withoutUnused(work, { ...recipe, removedClips: [...recipe.removedClips, edit.clip] });
    case 'edit-clip':
      return { ...recipe, clipEdits: [...clipEdits, stepOf(work, edit.clip, edit.change)] };
    case 'keep-pose': {
      const offsets = recipe.pose.map((turned): ClipEdit => ({ kind: 'offset', clip: edit.clip, ...turned }));
      return { ...recipe, pose: [], clipEdits: [...clipEdits, ...offsets] };
    }
    case 'drop-clip-edit':
      return withoutUnused(work, { ...recipe, clipEdits: clipEdits.toSpliced(edit.step, 1) });
  }
}

function newMotions(work: Work, { motion, options }: Pick<AddedMotion, 'motion' | 'options'>): AddedMotion[] {
  const id = unusedId();
  if (motion !== GAME_SET) return [{ id, motion, options, corrections: [] }];
  return lackingForGame(work).map((name, i) => ({ id: `${id}-${i}`, motion: name, options, corrections: [] }));
}

export function lackingForGame({ repertoire, character }: Work): string[] {
  return gameMotionsAmong(repertoire).filter((motion) => !character.clips.some(({ name }) => name === motion));
}

function stepOf({ character, clipKeys }: Work, clip: string, change: ClipChange): ClipEdit {
  if (!('name' in change)) return { ...change, clip };
  const name = change.name.trim();
  const others = character.clips.filter((_, i) => clipKeys[i] !== clip || change.kind === 'copy');
  checkClipName(
    name,
    others.map((other) => other.name),
  );
  return { ...change, clip, name, ...(change.kind === 'copy' && { as: `${motionIdOf(clip)}/${unusedId()}` }) };
}

/** A removed clip's edits go with it, and a motion with the last of its clips, unless another clip is made from them. */
function withoutUnused({ clipKeys, performances }: Work, recipe: Recipe): Recipe {
  const needed = new Set(clipKeys.filter((key) => !recipe.removedClips.includes(key)));
  const clipEdits = recipe.clipEdits?.reduceRight<ClipEdit[]>((later, edit) => {
    const { reads, makes } = flowOf(edit);
    if (!needed.has(makes)) return later;
    for (const key of reads) needed.add(key);
    return [edit, ...later];
  }, []);
  // One that the skeleton cannot play for now has no clips to remove it by, and may come back.
  const dormant = performances.filter(({ clips }) => clips.length === 0).map(({ id }) => id);
  const kept = new Set([OWN_MOTION, ...dormant, ...[...needed].map(motionIdOf)]);
  const ofDormant = (edit: ClipEdit) => dormant.includes(motionIdOf(flowOf(edit).makes));
  return {
    ...recipe,
    clipEdits: recipe.clipEdits?.filter((edit) => clipEdits?.includes(edit) || ofDormant(edit)),
    motions: recipe.motions.filter(({ id }) => kept.has(id)),
    removedClips: recipe.removedClips.filter((key) => kept.has(motionIdOf(key))),
  };
}

/** What a refit keeps. Where the model's own clips and its usual gait change places, what was done to either goes. */
export function motionsThrough({ recipe: before, original }: Work, keep: Recipe['keep']): Partial<Recipe> {
  const swapped = original.character.clips.length > 0 && (keep === 'nothing') !== (before.keep === 'nothing');
  const stays = (key: string) => !swapped || motionIdOf(key) !== OWN_MOTION;
  return {
    motions: before.motions.map((added) => ({ ...added, corrections: [] })),
    gait: before.gait,
    removedClips: before.removedClips.filter(stays),
    clipEdits: before.clipEdits?.filter((edit) => flowOf(edit).reads.every(stays)),
  };
}

/** An older edit that cannot be made is passed over with a warning, but one that has just been asked for is refused. */
export function refuseNewlySkipped(before: Work, after: Work): void {
  const skipped = after.edited?.skipped.find(({ step }) => step >= (before.recipe.clipEdits?.length ?? 0));
  if (skipped) throw new SinewError(skipped.code, skipped.message);
}
