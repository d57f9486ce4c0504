import { SinewError } from './errors.ts';
import type { Character } from './types.ts';

/** Keeps only the clips with these names, each of which one of the characters must have. */
export function withChosenClips(characters: Character[], names: readonly string[] | undefined): Character[] {
  if (!names) return characters;
  const available = characters.flatMap(({ clips }) => clips.map((clip) => clip.name));
  const missing = names.find((name) => !available.includes(name));
  if (missing !== undefined) {
    const present =
      available.length > 0 ? `the clips are ${available.map((name) => `"${name}"`).join(', ')}` : 'there are none';
    throw new SinewError('bad-input', `There is no clip "${missing}"; ${present}.`);
  }
  return characters.map((character) => ({
    ...character,
    clips: character.clips.filter((clip) => names.includes(clip.name)),
  }));
}
