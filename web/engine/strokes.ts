// A recipe's painting, on a skeleton that may have changed since it was painted.
import type { Core } from './core.ts';
import type { Recipe, Stroke } from './recipe.ts';
import { type Rig, jointsIn } from './rig.ts';

const lacksTwin = ({ mirrored, tool, twin }: Stroke) =>
  mirrored && twin === undefined && (tool === 'add' || tool === 'subtract');

/** Names the other side of each mirrored stroke as `rig` has it, so that no later change to one side undoes the other. */
export function withTwins(core: Core, { skeleton, anatomy, keys }: Rig, recipe: Recipe): Recipe {
  const open = (stroke: Stroke) => lacksTwin(stroke) && keys.includes(stroke.joint);
  if (!recipe.strokes.some(open)) return recipe;
  const partners = core.mirrorPartners(skeleton, anatomy.upright);
  const strokes = recipe.strokes.map((stroke) => {
    if (!open(stroke)) return stroke;
    const twin = keys[partners[keys.indexOf(stroke.joint)]!];
    return twin === undefined ? { ...stroke, mirrored: false } : { ...stroke, twin };
  });
  return { ...recipe, strokes };
}

/** Whether the skeleton still has a joint for either side of it. Smoothing needs none. */
export function hasEffect({ keys }: Pick<Rig, 'keys'>, { tool, joint, twin }: Stroke): boolean {
  return tool === 'smooth' || keys.includes(joint) || (twin !== undefined && keys.includes(twin));
}

/** As the core takes them. */
export function strokesOn(rig: Rig, strokes: Stroke[]) {
  return strokes
    .filter((stroke) => hasEffect(rig, stroke))
    .map((stroke) => {
      const twin = stroke.twin === undefined ? undefined : rig.keys.indexOf(stroke.twin);
      return {
        ...stroke,
        joint: stroke.tool === 'smooth' ? 0 : rig.keys.indexOf(stroke.joint),
        ...(twin === -1 ? { mirrored: false, twin: undefined } : { twin }),
        dabs: new Float64Array(stroke.dabs),
        locked: jointsIn(rig, stroke.locked).filter((joint) => joint >= 0),
      };
    });
}
