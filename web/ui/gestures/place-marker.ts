import type { Vector2 } from 'three';
import { type Marking, placesToMark } from '../../engine/markers.ts';
import type { Studio } from '../../project/studio.ts';
import type { Probe } from '../../viewport/probe.ts';

/** The last one refits the skeleton. */
export function placeMarker({ project, tools }: Studio, probe: Probe, point: Vector2, before: Marking): void {
  const skin = probe.skinAt(point)?.atBind;
  if (!skin) return;
  const click = { point: skin.toArray(), sight: probe.beside(point, skin).sight.toArray(), slack: probe.slackAt(skin) };
  const marking = { ...before, clicks: [...before.clicks, click] };
  const done = marking.clicks.length === placesToMark(marking).length;
  tools.marking.value = done ? undefined : marking;
  if (done) void project.edit({ kind: 'place-markers', marking });
}
