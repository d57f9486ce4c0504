// Motions as a user asks for them: by name, as the game set, or from a file.
import { GAME_MOTIONS } from './choices.ts';
import { SinewError } from './errors.ts';
import type { Source } from './recipe.ts';
import type { Character, MotionOptions, Warning } from './types.ts';

/** In place of a motion's name: all of a game's motions that suit the body. */
export const GAME_SET = 'game';

/** The range of each option that varies a motion. Arm space is in degrees, and alone acts on a file's clips too. */
export const VARIATIONS = {
  energy: [-1, 1],
  stride: [-1, 1],
  posture: [-1, 1],
  armSpace: [-30, 45],
} as const satisfies Partial<Record<keyof MotionOptions, readonly [number, number]>>;

export function gameMotionsAmong(repertoire: string[]): string[] {
  return GAME_MOTIONS.filter((name) => repertoire.includes(name));
}

/** What is said of a file's surface has no bearing on its clips. */
const OF_SURFACE = /texture|material|side-file|lines|tissue|mesh|face|triangle|colour|weight/;

/** A file's clips, without its mesh. */
export function sourceOf(file: string, { character, warnings }: { character: Character; warnings: Warning[] }): Source {
  const { body, labels, clips } = character;
  if (clips.length === 0) {
    const why = warnings.find(({ code }) => code.startsWith('clips-'))?.message;
    throw new SinewError('unsupported', `${file}: The file has no clips.${why ? ` ${why}` : ''}`);
  }
  const relevant = warnings.filter(({ code }) => !OF_SURFACE.test(code));
  return { body: { skeleton: body.skeleton, anatomy: body.anatomy }, labels, clips, file, warnings: relevant };
}

/** One refusal for several motions, none of which could be used. */
export function refusalOfAll(refusals: SinewError[]): SinewError {
  return new SinewError(refusals[0]!.code, [...new Set(refusals.map(({ message }) => message))].join(' '));
}
