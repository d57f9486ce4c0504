import type { Descent } from './kept-keys.ts';
import type { EditedAnchor, Recipe } from './recipe.ts';
import type { Rig } from './rig.ts';
import type { Sample } from './choices.ts';
import type {
  Anchor,
  AttachmentReport,
  BindReport,
  Body,
  Character,
  Clip,
  ErrorCode,
  Filing,
  SpringChange,
  Stance,
  Warning,
} from './types.ts';

/** Of work that is saved in the browser. A change to Work needs a new one, and a migration. */
export const SAVE_VERSION = 3;

/** Where a model can be had again, so that a link need not carry it. */
export type Origin = { sample: Sample } | { url: string; bytes: number };

/** A model as it came. */
export interface Original {
  character: Character;
  warnings: Warning[];
  /** It already stands as it should. */
  placed: boolean;
  origin?: Origin;
  /** How its file's coordinates came to be these, if it was placed before it got here. */
  filing?: Filing;
}

/** What one motion came to. */
export interface Performance {
  id: string;
  clips: Clip[];
  /** For each joint, the one that drives it in the motion's own skeleton, or -1. */
  drivers?: number[];
  warnings: Warning[];
}

export interface KeyedClip {
  key: string;
  clip: Clip;
  /** For one that has been edited. */
  descent?: Descent;
}

/** What a recipe's clip edits came to. */
export interface EditedClips {
  /** With the removed ones, and before a name that is taken gets its number. */
  list: KeyedClip[];
  /** The edits that could not be made. */
  skipped: { step: number; code: ErrorCode; message: string }[];
}

/** A model, a recipe, and each stage of what they come to, so that an edit need only redo those after it. */
export interface Work {
  original: Original;
  recipe: Recipe;
  /** Placed, and with its skeleton, fitted or kept. One that is fitted has the joints of its attachments too. */
  base: {
    character: Character;
    warnings: Warning[];
    stance?: Stance;
    attachments?: AttachmentReport[];
    swings?: SpringChange[];
  };
  rig: Rig;
  unpainted: { weights: Body['weights']; report?: BindReport };
  /** The soft tissue that it has until that is edited. */
  chest: { anchors: Anchor[]; warnings: Warning[] };
  /** The motions that can be generated for it. */
  repertoire: string[];
  performances: Performance[];
  edited?: EditedClips;
  character: Character;
  /** For each of the character's clips. */
  clipKeys: string[];
}

export function warningsOf({ base, rig, chest, performances, edited }: Work): Warning[] {
  const incomplete = rig.shortfall ? [{ code: 'body-incomplete', count: 1, message: rig.shortfall }] : [];
  const skipped = (edited?.skipped ?? []).map(({ message }) => {
    return { code: 'clip-edit-skipped', count: 1, message: `An edit was passed over. ${message}` };
  });
  return [...base.warnings, ...incomplete, ...[chest, ...performances].flatMap(({ warnings }) => warnings), ...skipped];
}

/** The joints that the fit was unsure of, and that the user has not since put in place. */
export function doubtfulIn({ base, recipe, rig }: Work): number[] {
  const keys = (recipe.given?.fit.doubtful ?? []).map((joint) => base.character.labels.names[joint]!);
  const open = keys.filter((key) => !recipe.joints.some((change) => change.key === key && change.pinned));
  return open.map((key) => rig.keys.indexOf(key)).filter((joint) => joint >= 0);
}

export function anchorsOf({ recipe, chest }: Pick<Work, 'recipe' | 'chest'>): EditedAnchor[] {
  return recipe.tissue.anchors ?? chest.anchors;
}
