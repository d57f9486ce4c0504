import type { Core } from '../engine/core.ts';
import type { Pipeline } from '../engine/pipeline.ts';
import type { Recipe } from '../engine/recipe.ts';
import { rigOf } from '../engine/rig.ts';
import type { Original, Work } from '../engine/work.ts';
import type { Copy, Link } from './link-schema.ts';
import { unpackClip } from './packed-clip.ts';
import { unpackRig } from './packed-rig.ts';

const CARRIED = 'carried';

export async function originalOfCopy(core: Core, copy: Copy): Promise<Original> {
  const { appearance, ...skin } = await (await import('./packed-mesh.ts')).unpackMesh(core, copy.mesh);
  const { labels, ...rig } = unpackRig(core, copy, skin.mesh);
  const character = { ...core.emptyCharacter(), body: { ...skin, ...rig }, appearance, labels, anchors: copy.anchors };
  core.validate(character);
  const message = 'This is a reduced copy from a link, without its textures or its full detail.';
  return { character, warnings: [{ code: 'reduced-copy', count: 1, message }], placed: true };
}

/** A fit may come out otherwise in a later version, or a linked file may have been changed. */
function hasLostJoints({ base, recipe }: Work): boolean {
  const added = recipe.joints.filter(({ name, position }) => name !== undefined && position).map(({ key }) => key);
  const known = new Set([...rigOf(base.character).keys, ...added]);
  return [...recipe.joints.map(({ key }) => key), ...recipe.strokes.map(({ joint }) => joint)].some(
    (key) => !known.has(key),
  );
}

/** The work that a link describes, and the key of the clip to show. */
export function workIn(core: Core, pipeline: Pipeline, link: Link, original: Original): { work: Work; clip?: string } {
  const { given } = link.recipe;
  const unmeasured = { mirror: 0, confidence: new Float64Array(), warnings: [] };
  const recipe: Recipe = {
    ...link.recipe,
    given: given && {
      stance: given.stance,
      fit: { ...unpackRig(core, given), doubtful: given.doubtful, ...unmeasured },
    },
    motions: link.recipe.motions.map((added) => ({ ...added, corrections: [] })),
  };
  let work = pipeline.run(original, recipe);
  if (hasLostJoints(work)) {
    const message = 'Some edits in the link are to joints that this skeleton does not have, and were left out.';
    const warnings = [...work.base.warnings, { code: 'edits-lost', count: 1, message }];
    work = { ...work, base: { ...work.base, warnings } };
  }
  if (!link.carried) return { work, clip: link.viewpoint.clip };

  const { skeleton, keys } = work.rig;
  const motion = { skeleton, keys, clips: [unpackClip(core, skeleton, link.carried)] };
  const motions = [{ id: CARRIED, motion, options: {}, corrections: [] }, ...recipe.motions];
  const removedClips = recipe.removedClips.filter((key) => !key.startsWith(CARRIED));
  return { work: pipeline.run(original, { ...work.recipe, motions, removedClips }, work), clip: `${CARRIED}/0` };
}
