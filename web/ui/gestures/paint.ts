import type { Vector2 } from 'three';
import type { Edit } from '../../engine/edits.ts';
import type { BrushTool } from '../../engine/types.ts';
import type { Studio } from '../../project/studio.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Gesture } from './gesture.ts';

/** In brush radii. */
const DAB_SPACING = 0.35;

export function paint(
  { project, player, tools }: Studio,
  probe: Probe,
  start: Vector2,
  tool: BrushTool,
): Gesture | undefined {
  const first = probe.skinAt(start);
  const { joint } = player.view.value;
  if (!first || joint === undefined || player.joint.value < 0) return undefined;
  const pixels = tools.radius.value;
  const brush = { tool, joint, radius: pixels * first.metresPerPixel, strength: tools.strength.value };
  const dabs = [first.atBind];
  const edit = (): Edit => ({
    kind: 'paint',
    stroke: { ...brush, mirrored: tools.mirrored.value, dabs: dabs.flatMap((dab) => dab.toArray()) },
  });
  const last = start.clone();
  project.draft(edit());
  return {
    immediate: true,
    move(point) {
      const [count, spacing] = [dabs.length, DAB_SPACING * pixels];
      while (tool !== 'rigid' && last.distanceTo(point) >= spacing) {
        const skin = probe.skinAt(last.add(point.clone().sub(last).setLength(spacing)));
        if (skin) dabs.push(skin.atBind);
      }
      if (dabs.length > count) project.draft(edit());
    },
    finish: () => project.edit(edit()),
  };
}
