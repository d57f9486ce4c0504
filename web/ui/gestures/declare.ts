import type { Vector2 } from 'three';
import type { Studio } from '../../project/studio.ts';
import type { Declaring } from '../../project/tools.ts';
import type { Probe } from '../../viewport/probe.ts';
import { Trail } from './trail.ts';
import type { Gesture } from './gesture.ts';

/** Says what a piece is with a click, or a region with a drag. */
export function declare(
  { project, tools }: Studio,
  probe: Probe,
  start: Vector2,
  tool: Declaring,
): Gesture | undefined {
  const trail = Trail.from(probe, start, tools.radius.value);
  if (!trail) return undefined;
  const declared = () => ({ kind: tool.kind, dabs: trail.dabs(), radius: tool.brushed ? trail.radius : 0 });
  return {
    immediate: true,
    move(point) {
      if (tool.brushed && trail.extendTo(point)) project.draft({ kind: 'declare', declared: declared() });
    },
    finish: () => project.edit({ kind: 'declare', declared: declared() }),
  };
}
