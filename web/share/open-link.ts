import type { Core } from '../engine/core.ts';
import type { Pipeline } from '../engine/pipeline.ts';
import { type Recipe, motionIdOf } from '../engine/recipe.ts';
import type { Original, Work } from '../engine/work.ts';
import { carriedEdits } from './carried-edits.ts';
import type { Copy, Link } from './link-schema.ts';
import { CARRIED_CLIP } from './note.ts';
import { unpackClip } from './packed-clip.ts';
import { unpackRig } from './packed-rig.ts';

const CARRIED = motionIdOf(CARRIED_CLIP);

export async function originalOfCopy(core: Core, copy: Copy): Promise<Original> {
  const [{ unpackMesh }, { materialsOf }] = await Promise.all([
    import('./packed-mesh.ts'),
    import('./packed-coats.ts'),
  ]);
  const { coats = [], images = [] } = copy;
  const { parts, ...skin } = await unpackMesh(core, copy.mesh, coats.length);
  const appearance = { parts, ...(await materialsOf(coats, images)) };
  const { labels, ...rig } = unpackRig(core, copy, skin.mesh);
  const character = { ...core.emptyCharacter(), body: { ...skin, ...rig }, appearance, labels, anchors: copy.anchors };
  core.validate(character);
  const message = `This is a reduced copy from a link, without ${coats.length > 0 ? '' : 'textures or '}its full detail.`;
  return { character, warnings: [{ code: 'reduced-copy', count: 1, message }], placed: true };
}

/** The work that a link describes, and the key of the clip to show. */
export function workIn(core: Core, pipeline: Pipeline, link: Link, original: Original): { work: Work; clip?: string } {
  const { given } = link.recipe;
  const unmeasured = { mirror: 0, confidence: new Float64Array(), warnings: [], figures: 1 };
  const recipe: Recipe = {
    ...link.recipe,
    given: given && {
      stance: given.stance,
      fit: { ...unpackRig(core, given), doubtful: given.doubtful, ...unmeasured },
    },
    motions: link.recipe.motions.map((added) => ({ ...added, corrections: [] })),
  };
  let work = pipeline.run(original, recipe);
  const [edits, warnings] = [carriedEdits(work), [...work.base.warnings]];
  if (edits.recipe !== work.recipe) work = pipeline.run(original, edits.recipe, work);
  if (recipe.keep === 'nothing' && !given)
    warnings.push({
      code: 'fitted-anew',
      count: 1,
      message: 'The link does not hold its skeleton, so that was fitted anew.',
    });
  if (edits.lost > 0) {
    const message = 'Some edits in the link are to joints that this skeleton does not have, and were left out.';
    warnings.push({ code: 'edits-lost', count: edits.lost, message });
  }
  work = { ...work, base: { ...work.base, warnings } };
  if (!link.carried) return { work, clip: link.viewpoint.clip };

  const { skeleton, keys } = work.rig;
  const motion = { skeleton, keys, clips: [unpackClip(core, skeleton, link.carried)] };
  const motions = [{ id: CARRIED, motion, options: {}, corrections: [] }, ...recipe.motions];
  const removedClips = recipe.removedClips.filter((key) => !key.startsWith(CARRIED));
  return { work: pipeline.run(original, { ...work.recipe, motions, removedClips }, work), clip: CARRIED_CLIP };
}
