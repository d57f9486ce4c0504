// What a user has made by hand, counted, so that the page can say what an edit takes away besides what it was asked to.
import type { Edit } from './edits.ts';
import type { Recipe } from './recipe.ts';
import { hasEffect } from './strokes.ts';
import { counted } from './summary.ts';
import type { Work } from './work.ts';

const STROKE = 'paint stroke';

function tissueChoices({ tissue: { anchors, firmness, on } }: Recipe): number {
  return (anchors ? Math.max(anchors.length, 1) : 0) + Number(firmness !== 0) + Number(!on);
}

/** By the noun for one. */
function handiworkIn({ recipe, rig }: Work): Record<string, number> {
  const { method, resolution, maxInfluences, envelopes = [] } = recipe.binding ?? {};
  return {
    [STROKE]: recipe.strokes.filter((stroke) => hasEffect(rig, stroke)).length,
    'edited joint': recipe.joints.length,
    marker: recipe.markers?.length ?? 0,
    'locked bone': recipe.locked.length,
    'binding setting': [method, resolution, maxInfluences, ...envelopes].filter((one) => one !== undefined).length,
    'declared attachment': recipe.attachments?.declared?.length ?? 0,
    'spring setting': (recipe.springs?.length ?? 0) + Number(recipe.attachments?.chains === false),
    'soft-tissue setting': tissueChoices(recipe),
    'posed joint': recipe.pose.length,
    'clip edit': recipe.clipEdits?.length ?? 0,
    'joint-map correction': recipe.motions.reduce((sum, { corrections }) => sum + corrections.length, 0),
  };
}

/** Such as "3 paint strokes". Any change of the skeleton may cost painting, and starting it again may cost anything. */
export function lostThrough({ kind }: Edit, before: Work, after: Work): string[] {
  const [had, has] = [handiworkIn(before), handiworkIn(after)];
  const startsAgain = kind === 'refit' || kind === 'place-markers';
  const atRisk = startsAgain ? Object.keys(had) : kind === 'clear-paint' ? [] : [STROKE];
  return atRisk
    .filter((noun) => has[noun]! < had[noun]! && !(noun === 'marker' && kind === 'place-markers'))
    .map((noun) => counted(had[noun]! - has[noun]!, noun));
}

/** Whether another skeleton would cost the user anything. */
export function hasHandiwork(work: Work): boolean {
  return Object.values(handiworkIn(work)).some((count) => count > 0);
}
