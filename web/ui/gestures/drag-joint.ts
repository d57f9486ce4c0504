import type { Signal } from '@preact/signals';
import type { Vector2 } from 'three';
import type { Edit } from '../../engine/edits.ts';
import type { Studio } from '../../project/studio.ts';
import type { Moment } from '../../viewport/character-view.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Gesture } from './gesture.ts';

export function dragJoint(
  { project, player, tools }: Studio,
  probe: Probe,
  start: Vector2,
  held: Signal<Moment['held']>,
): Gesture | undefined {
  const joint = probe.jointAt(start);
  if (joint === undefined) return undefined;
  const key = probe.character.exhibit.keys[joint]!;
  // In a clip, the joint was not where it is bound, so it would leap from under the pointer.
  const moving = !player.view.value.rest;
  player.look({ joint: key, rest: true, posed: false });
  const from = probe.character.armature.placeOf(joint);
  const grip = probe.onScreen(from).sub(start);
  let edit: Edit | undefined;
  return {
    move(point) {
      if (moving) return;
      const { place, sight } = probe.beside(point.clone().add(grip), from);
      held.value = { joint, place };
      edit = {
        kind: 'move-joint',
        joint: key,
        to: place.toArray(),
        sight: tools.centred.value ? sight.toArray() : undefined,
        slack: probe.slackAt(place),
        mirrored: tools.mirrorsJoints.value,
        neighboursFollow: tools.neighboursFollow.value,
      };
      project.draft(edit);
    },
    async finish() {
      const released = held.value;
      if (edit) await project.edit(edit);
      if (held.value === released) held.value = undefined;
    },
  };
}
