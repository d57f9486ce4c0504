// The best likeness of a character's skin that a link has room for: with textures if it can be, and else in colours.
import type { Character } from '../engine/types.ts';
import type { Copy } from './link-schema.ts';
import { coatsOf } from './packed-coats.ts';
import { packMesh } from './packed-mesh.ts';
import { Reducer } from './reducer.ts';
import { type Surface, surfacesOf } from './surfaces.ts';
import { Textures } from './textures.ts';

export type CopiedSkin = Pick<Copy, 'mesh' | 'coats' | 'images'>;
/** Gives the characters of a link that holds this. */
type Measure = (skin: CopiedSkin) => Promise<number>;

/** A little more than ever fits. */
const FIRST_TRY_TRIANGLES = 16_000;
const FEWEST_TRIANGLES = 100;
/** Of a link, what its textures may take from its triangles. */
const TEXTURE_SHARE = 0.3;
const BYTES_PER_CHARACTER = 3 / 4;

async function reducedToFit(reducer: Reducer, worn: Omit<CopiedSkin, 'mesh'>, characters: number, measure: Measure) {
  for (let triangles = FIRST_TRY_TRIANGLES; triangles >= FEWEST_TRIANGLES;) {
    const reduced = reducer.downTo(triangles);
    if (!reduced) break;
    const skin = { ...worn, mesh: await packMesh(reduced) };
    const length = await measure(skin);
    if (length <= characters) return skin;
    triangles = (0.96 * Math.min(triangles, skin.mesh.triangleCount) * characters) / length;
  }
  return undefined;
}

async function textured(character: Character, surfaces: Surface[], characters: number, measure: Measure) {
  const textures = await Textures.of(surfaces);
  const { coats, numbers } = coatsOf(surfaces, textures.images);
  if (coats.length === 0) return undefined;
  const reducer = await Reducer.of(character, surfaces, numbers);
  const finest = reducer.downTo(FIRST_TRY_TRIANGLES);
  if (!finest) return undefined;
  const spare = BYTES_PER_CHARACTER * (0.99 * characters - (await measure({ coats, mesh: await packMesh(finest) })));
  const fitted = await textures.within(Math.max(spare, BYTES_PER_CHARACTER * TEXTURE_SHARE * characters), spare);
  const images = fitted && textures.images.map((image) => fitted.get(image)!.bytes);
  return images && reducedToFit(reducer, { coats, images }, characters, measure);
}

/** Nothing if even the coarsest does not fit. */
export async function fittedCopy(
  character: Character,
  characters: number,
  measure: Measure,
): Promise<CopiedSkin | undefined> {
  const surfaces = surfacesOf(character);
  return (
    (await textured(character, surfaces, characters, measure)) ??
    reducedToFit(await Reducer.of(character, surfaces), {}, characters, measure)
  );
}
