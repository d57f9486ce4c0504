// The edits in a link may be to a skeleton that is gone: the first release's links hold none, and a linked file may
// have been changed.
import { pointAt } from '../engine/layout.ts';
import type { JointKey, Recipe } from '../engine/recipe.ts';
import { rigOf } from '../engine/rig.ts';
import type { Work } from '../engine/work.ts';

/** Where the edits show that a joint was: its own place, or else a child's, or else where it was painted. */
function placeOf(key: JointKey, { joints, strokes }: Recipe): number[] | undefined {
  return (
    joints.find((change) => change.key === key)?.position ??
    joints.find(({ parent, position }) => parent === key && position)?.position ??
    strokes.find(({ joint }) => joint === key)?.dabs
  );
}

/** Gives the edits of each joint that is no longer there to the nearest one, and counts those that say of no place. */
export function carriedEdits({ base, recipe }: Work): { recipe: Recipe; lost: number } {
  const { keys, skeleton } = rigOf(base.character);
  const added = recipe.joints.filter(
    ({ name, position, parent }) => name !== undefined && position && parent !== undefined,
  );
  const known = new Set([...keys, ...added.map(({ key }) => key)]);
  const edited = recipe.joints.map(({ key }) => key);
  const named = [
    ...edited,
    ...recipe.joints.flatMap(({ parent }) => parent ?? []),
    ...recipe.strokes.flatMap(({ joint, twin }) => [joint, twin ?? joint]),
  ];
  const gone = [...new Set(named)].filter((key) => !known.has(key));

  const heirs = new Map<JointKey, JointKey>();
  for (const key of gone) {
    const place = placeOf(key, recipe);
    const taken = edited.includes(key) ? [...edited, ...heirs.values()] : [];
    const gap = (joint: number) =>
      Math.hypot(...pointAt(skeleton.positions, joint).map((x, axis) => x - place![axis]!));
    const free = [...keys.keys()].filter((joint) => skeleton.parents[joint]! >= 0 && !taken.includes(keys[joint]!));
    if (place && free.length > 0) heirs.set(key, keys[free.sort((a, b) => gap(a) - gap(b))[0]!]!);
  }
  const heir = (key: JointKey) => heirs.get(key) ?? key;
  const carried = {
    ...recipe,
    joints: recipe.joints.map((change) => ({
      ...change,
      key: heir(change.key),
      ...(change.parent && { parent: heir(change.parent) }),
    })),
    strokes: recipe.strokes.map((stroke) => ({
      ...stroke,
      joint: heir(stroke.joint),
      twin: stroke.twin && heir(stroke.twin),
      locked: stroke.locked.map(heir),
    })),
    locked: recipe.locked.map(heir),
    pose: recipe.pose.map((turned) => ({ ...turned, joint: heir(turned.joint) })),
  };
  return { recipe: heirs.size > 0 ? carried : recipe, lost: gone.length - heirs.size };
}
