import type { Vector2 } from 'three';
import type { Edit } from '../../engine/edits.ts';
import type { BrushTool } from '../../engine/types.ts';
import type { Studio } from '../../project/studio.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Gesture } from './gesture.ts';
import { Trail } from './trail.ts';

export function paint(
  { project, player, tools }: Studio,
  probe: Probe,
  start: Vector2,
  tool: BrushTool,
): Gesture | undefined {
  const trail = Trail.from(probe, start, tools.radius.value);
  const { joint } = player.view.value;
  if (!trail || joint === undefined || player.joint.value < 0) return undefined;
  const brush = { tool, joint, radius: trail.radius, strength: tools.strength.value };
  const edit = (): Edit => ({
    kind: 'paint',
    stroke: { ...brush, mirrored: tools.mirrorsPaint.value, dabs: trail.dabs() },
  });
  project.draft(edit());
  return {
    immediate: true,
    move(point) {
      if (tool !== 'rigid' && trail.extendTo(point)) project.draft(edit());
    },
    finish: () => project.edit(edit()),
  };
}
