import { flowOf } from '../engine/clip-edits.ts';
import type { Core } from '../engine/core.ts';
import { filingOf } from '../engine/edits.ts';
import { SinewError } from '../engine/errors.ts';
import { type Recipe, blankRecipe, motionIdOf, rounded } from '../engine/recipe.ts';
import { rigOf } from '../engine/rig.ts';
import type { Point } from '../engine/types.ts';
import type { Viewpoint } from '../engine/view.ts';
import type { Origin, Work } from '../engine/work.ts';
import type { CopiedSkin } from './fitted-copy.ts';
import { LINK_LIMITS, fragmentOf } from './fragment.ts';
import { type Link, MOST_CLIP_EDITS, MOST_MOTIONS, type PackedClip } from './link-schema.ts';
import type { Pin } from './note.ts';
import { packClip } from './packed-clip.ts';
import { packRig } from './packed-rig.ts';
import { wrapParcel } from './parcel.ts';

/** For the whole address, when the model is in it: 60,000, less room for the notes that a reply adds. */
const COPY_CHARACTERS = 58_000;
/** A clip loses keys until it packs into this. */
const CLIP_BYTES = 12_000;
const MOST_KEYS = 4000 - 1;

export interface Sharing {
  name: string;
  note: string;
  viewpoint: Viewpoint;
  /** The document's, for a reply to find it by. */
  identity: string;
  pins: Pin[];
}

type Heading = Pick<Link, 'name' | 'note' | 'viewpoint' | 'source' | 'pins'>;

export interface WrittenLink {
  address: string;
  /** If the model is in the link: how many triangles its copy has. */
  copyTriangles?: number;
  /** And how many textures. Without any, it is in vertex colours. */
  copyTextures?: number;
  /** Clips that came from files or with a copied model, and are not in the link. */
  clipsLeftOut: number;
}

/** A copy has no springs, so its clip is `swung` beforehand. */
async function packShownClip(core: Core, { character, clipKeys }: Work, viewpoint: Viewpoint, swung = false) {
  const shown = character.clips[clipKeys.indexOf(viewpoint.clip ?? '')];
  if (!shown) return undefined;
  const clip = swung ? core.swungClip(character.body, character.springs, shown) : shown;
  for (let keys = Math.min(clip.times.length, MOST_KEYS); ; keys = Math.floor(0.7 * keys)) {
    const packed = packClip(core, character.body.skeleton, clip, keys, viewpoint.seconds);
    if (keys <= 2 || (await wrapParcel(packed)).size <= CLIP_BYTES) return packed;
  }
}

/** Without the motions that came from files. */
function packRecipe({ given, ...recipe }: Recipe): Link['recipe'] {
  const motions = recipe.motions.flatMap(({ id, motion, options }) =>
    typeof motion === 'string' ? [{ id, motion, options }] : [],
  );
  return {
    ...recipe,
    motions,
    given: given && { ...packRig(given.fit), stance: given.stance, doubtful: given.fit.doubtful },
  };
}

/** Without the clips that a link cannot make again: those of files, and those that an edit has made from one. */
function remadeFrom({ recipe, clipKeys }: Work): { recipe: Recipe; unmade: string[] } {
  const fromFiles = recipe.motions.filter(({ motion }) => typeof motion !== 'string').map(({ id }) => id);
  const mixed = new Set<string>();
  const isUnmade = (key: string) => mixed.has(key) || fromFiles.includes(motionIdOf(key));
  const clipEdits = recipe.clipEdits?.filter((edit) => {
    const { reads, makes } = flowOf(edit);
    if (reads.some(isUnmade)) mixed.add(makes);
    return !mixed.has(makes);
  });
  const removedClips = [...recipe.removedClips, ...mixed];
  return { recipe: { ...recipe, clipEdits, removedClips }, unmade: clipKeys.filter(isUnmade) };
}

async function linkToRecipe(core: Core, work: Work, model: Origin, heading: Heading, page: string) {
  const { recipe: remade, unmade } = remadeFrom(work);
  const recipe = packRecipe(remade);
  if (recipe.motions.length > MOST_MOTIONS || (recipe.clipEdits?.length ?? 0) > MOST_CLIP_EDITS)
    throw new SinewError('over-limit', 'There are too many clips and edits for a link; save a review page instead.');
  const carried = unmade.includes(heading.viewpoint.clip ?? '')
    ? await packShownClip(core, work, heading.viewpoint)
    : undefined;
  const fragment = await fragmentOf({ ...heading, model, recipe, carried });
  if (fragment.length > LINK_LIMITS.characters)
    throw new SinewError('over-limit', 'There is too much painting for a link; save a review page instead.');
  return { address: `${page}#${fragment}`, clipsLeftOut: unmade.length - (carried ? 1 : 0) };
}

/** The copy comes with its finished skeleton, whose joints are then known by their present names. */
function stateOfCopy({ character, rig, recipe }: Work, heading: Heading, carried: PackedClip | undefined) {
  const { keys } = rigOf(character);
  const rekeyed = (key: string | undefined) => keys[rig.keys.indexOf(key ?? '')];
  const pose = recipe.pose.flatMap((turned) =>
    rekeyed(turned.joint) ? [{ ...turned, joint: rekeyed(turned.joint)! }] : [],
  );
  const view = { ...heading.viewpoint.view, joint: rekeyed(heading.viewpoint.view.joint) };
  const viewpoint = { ...heading.viewpoint, view };
  return { ...heading, viewpoint, recipe: packRecipe({ ...blankRecipe('rig'), pose }), carried };
}

async function linkWithCopy(core: Core, work: Work, heading: Heading, page: string): Promise<WrittenLink> {
  const { fittedCopy } = await import('./fitted-copy.ts');
  const { anchors, clips } = work.character;
  const state = stateOfCopy(work, heading, await packShownClip(core, work, heading.viewpoint, true));
  const rig = { ...packRig(work.rig, rounded), anchors };
  const addressOf = async (skin: CopiedSkin) =>
    `${page}#${await fragmentOf({ ...state, model: { copy: { ...rig, ...skin } } })}`;
  const skin = await fittedCopy(work.character, COPY_CHARACTERS, async (tried) => (await addressOf(tried)).length);
  const cause = heading.pins ? 'This rig and its notes are' : 'This rig is';
  if (!skin) throw new SinewError('over-limit', `${cause} too large for a link; save a review page instead.`);
  return {
    address: await addressOf(skin),
    copyTriangles: skin.mesh.triangleCount,
    copyTextures: skin.images?.length,
    clipsLeftOut: Math.max(clips.length - 1, 0),
  };
}

function headingOf(work: Work, { identity, pins, ...sharing }: Sharing): Heading {
  const { stance, filed, placed } = filingOf(work);
  const filing = {
    stance: { frame: stance.frame, metresPerUnit: stance.metresPerUnit },
    filed: filed.map(rounded) as Point,
    placed: placed.map(rounded) as Point,
  };
  return { ...sharing, source: { identity, filing }, ...(pins.length > 0 && { pins }) };
}

/** `page` is the address of Sinew itself. */
export function writeLink(core: Core, work: Work, sharing: Sharing, page: string): Promise<WrittenLink> {
  const [{ origin }, heading] = [work.original, headingOf(work, sharing)];
  return origin ? linkToRecipe(core, work, origin, heading, page) : linkWithCopy(core, work, heading, page);
}

/** For a review page, whose replies are made from it. A copy will do where a recipe is too long; or else nothing. */
export async function linkForReplies(core: Core, work: Work, sharing: Sharing, page: string) {
  const unlessTooLarge = (error: unknown) => {
    if (!(error instanceof SinewError) || error.code !== 'over-limit') throw error;
    return undefined;
  };
  const own = await writeLink(core, work, sharing, page).catch(unlessTooLarge);
  if (own || !work.original.origin) return own?.address;
  return (await linkWithCopy(core, work, headingOf(work, sharing), page).catch(unlessTooLarge))?.address;
}
