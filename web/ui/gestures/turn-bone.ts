import { Quaternion, type Vector2 } from 'three';
import { handPoseOf, withHandPose } from '../../engine/recipe.ts';
import type { Studio } from '../../project/studio.ts';
import { rotationOf, turnOf } from '../../viewport/armature.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Gesture } from './gesture.ts';

/** Swings a bone about its joint, so that the point that was grabbed stays in line with the pointer. */
export function turnBone({ project, player }: Studio, probe: Probe, start: Vector2): Gesture | undefined {
  const joint = probe.partAt(start, player.view.value.skeleton);
  if (joint === undefined) return undefined;
  const { armature, exhibit } = probe.character;
  const hand = handPoseOf(exhibit.pose, exhibit.keys[joint]!);
  player.look({ joint: hand.joint });
  const pivot = armature.placeOf(joint);
  const before = armature.orientationBefore(joint, hand);
  const towards = (point: Vector2) =>
    probe.beside(point, pivot).place.sub(pivot).applyQuaternion(before.clone().invert()).normalize();
  let { pose } = exhibit;
  return {
    move(point) {
      const swing = new Quaternion().setFromUnitVectors(towards(start), towards(point));
      pose = withHandPose(exhibit.pose, { ...hand, turn: turnOf(swing.multiply(rotationOf(hand.turn))) });
      project.draftMarks({ pose });
    },
    finish: () => project.mark({ pose }),
  };
}
