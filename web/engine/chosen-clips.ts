import { SinewError } from './errors.ts';
import type { Character } from './types.ts';

export function missingClip(name: string, available: string[]): SinewError {
  const present =
    available.length > 0 ? `the clips are ${available.map((other) => `"${other}"`).join(', ')}` : 'there are none';
  return new SinewError('bad-input', `There is no clip "${name}"; ${present}.`);
}

/** Keeps only the clips with these names, each of which one of the characters must have. */
export function withChosenClips<Owner extends Pick<Character, 'clips'>>(
  characters: Owner[],
  names: readonly string[] | undefined,
): Owner[] {
  if (!names) return characters;
  const available = characters.flatMap(({ clips }) => clips.map((clip) => clip.name));
  const missing = names.find((name) => !available.includes(name));
  if (missing !== undefined) throw missingClip(missing, available);
  return characters.map((character) => ({
    ...character,
    clips: character.clips.filter((clip) => names.includes(clip.name)),
  }));
}
