// Markers, from the points of the skin that a user clicked.
import { withDefaults } from './choices.ts';
import type { Core } from './core.ts';
import type { Marker, Point } from './types.ts';
import type { Work } from './work.ts';

export type MarkedBody = 'humanoid' | 'quadruped';

/** What the core calls each place that is asked for, and what a user does. A limb's are on its left. */
const PLACES: Record<MarkedBody, Record<string, string>> = {
  humanoid: {
    Chin: 'chin',
    LeftHand: 'left wrist',
    LeftLowerArm: 'left elbow',
    LeftLowerLeg: 'left knee',
    Groin: 'groin',
  },
  quadruped: { Nose: 'nose', LeftFrontToes: 'left front paw', LeftHindToes: 'left hind paw', TailTip: "tail's tip" },
};

export interface Marking {
  body: MarkedBody;
  /** The right side's are not asked for. */
  mirrored: boolean;
  /** In the order of `placesToMark`, each with the line along which it was seen and the metres that a pointer covers. */
  clicks: { point: Point; sight: Point; slack?: number }[];
}

const isOnLimb = (name: string) => /^(Left|Right)/.test(name);
const toRight = (text: string) => text.replace('Left', 'Right').replace('left', 'right');

export function placesToMark({ body, mirrored }: Marking): { name: string; label: string }[] {
  return Object.entries(PLACES[body]).flatMap(([name, label]) => [
    { name, label },
    ...(isOnLimb(name) && !mirrored ? [{ name: toRight(name), label: toRight(label) }] : []),
  ]);
}

/** A limb's go to the middle of its flesh. They are mirrored about the others, which lie on the midline. */
export function markersOf(core: Core, { character: { body }, rig, recipe }: Work, marking: Marking): Marker[] {
  const { resolution } = withDefaults(core.defaultBindOptions(), { resolution: recipe.binding?.resolution });
  const markers = placesToMark(marking).map(({ name }, i) => {
    const { point, sight, slack = 0 } = marking.clicks[i]!;
    const joint = Math.max(rig.keys.indexOf(name), 0);
    const position = isOnLimb(name)
      ? core.centredInFlesh(body.mesh, resolution, rig.skeleton, joint, point, sight, slack)
      : point;
    return { name, position };
  });
  if (!marking.mirrored) return markers;
  const [first, last] = [markers[0]!.position, markers.at(-1)!.position];
  // An animal that was stood side-on has its midline along X.
  const across = marking.body === 'quadruped' && Math.abs(first[0] - last[0]) > Math.abs(first[2] - last[2]) ? 2 : 0;
  const twins = markers
    .filter(({ name }) => isOnLimb(name))
    .map(({ name, position }) => {
      return {
        name: toRight(name),
        position: position.with(across, first[across] + last[across] - position[across]) as Point,
      };
    });
  return [...markers, ...twins];
}
