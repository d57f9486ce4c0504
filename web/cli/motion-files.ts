// The values of --motion and --from.
import { BUILT_IN_MOTIONS } from '../engine/choices.ts';
import { withChosenClips } from '../engine/chosen-clips.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { GAME_SET, refusalOfAll, sourceOf } from '../engine/motions.ts';
import type { Motion } from '../engine/recipe.ts';
import { load } from './files.ts';

export interface LoadedMotions {
  motions: Motion[];
  /** Why each of the other files could not be read. */
  unread: SinewError[];
}

export function isMotionFile(value: string): boolean {
  return ![...BUILT_IN_MOTIONS, GAME_SET, 'none'].includes(value);
}

/** Goes on past a file that cannot be read, and refuses only if that leaves no motion. */
export async function loadMotions(core: Core, values: string[], clipNames?: string[]): Promise<LoadedMotions> {
  const { motions, unread }: LoadedMotions = { motions: [], unread: [] };
  for (const value of values.filter((name) => name !== 'none')) {
    try {
      motions.push(isMotionFile(value) ? sourceOf(value, await load(core, value, { asMotion: true })) : value);
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      unread.push(error);
    }
  }
  const sources = motions.filter((motion) => typeof motion !== 'string');
  if (unread.length > 0 && (clipNames ? sources : motions).length === 0) throw refusalOfAll(unread);
  const chosen = withChosenClips(sources, clipNames);
  const narrowed = motions.map((motion) => (typeof motion === 'string' ? motion : chosen.shift()!));
  return { motions: narrowed.filter((motion) => typeof motion === 'string' || motion.clips.length > 0), unread };
}
