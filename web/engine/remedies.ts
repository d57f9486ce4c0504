// Which of the page's tools mends a finding.
import type { Edit } from './edits.ts';
import { VARIATIONS } from './motions.ts';
import { OWN_MOTION, motionIdOf } from './recipe.ts';
import type { BrushTool, Finding } from './types.ts';
import type { Work } from './work.ts';

export type Remedy = { label: string; advice: string } & (
  | { tool: BrushTool | 'move-joint' | 'pose' | 'twist-joints'; joint: number }
  /** It is made at once. */
  | { edit: Edit }
);

const ARM_SPACE_STEP = 10;

/** Only a clip that was generated or retargeted can be made again. */
function withMoreArmSpace({ recipe, base }: Work, clip: string): Edit | undefined {
  const id = motionIdOf(clip);
  const isGait = id === OWN_MOTION && base.character.clips.length === 0;
  const added = recipe.motions.find((one) => one.id === id);
  if (!isGait && (!added || (typeof added.motion === 'object' && 'keys' in added.motion))) return undefined;
  const armSpace = ((added?.options ?? recipe.gait)?.armSpace ?? 0) + ARM_SPACE_STEP;
  return armSpace <= VARIATIONS.armSpace[1] ? { kind: 'vary-motion', motion: id, options: { armSpace } } : undefined;
}

function forTrunk({ joint, pose }: Finding, work: Work): Remedy {
  const { body, chains, roles } = work.rig.anatomy;
  const limb = chains.find(({ joints }) => joints.includes(joint));
  const edit = body === 'humanoid' && limb?.kind === 'arm' && withMoreArmSpace(work, work.clipKeys[pose.clip!]!);
  if (edit) return { label: 'Add arm space', advice: `This holds the arms ${ARM_SPACE_STEP}° farther out.`, edit };
  return {
    label: 'Pose the limb',
    advice: 'Turn the limb clear of the trunk, and keep the pose in this clip.',
    tool: 'pose',
    joint: limb?.joints.find((one) => roles[one]!.includes('upper')) ?? joint,
  };
}

function forFloor({ joint, pose, measure, severity }: Finding, { rig, clipKeys }: Work): Remedy {
  const roots = rig.keys.filter((_, j) => rig.skeleton.parents[j]! < 0);
  if (severity === 'warning' || roots.length > 1 || rig.anatomy.upright.up !== 'y') {
    const advice = 'Turn the foot or the leg out of the floor, and keep the pose in this clip.';
    return { label: 'Pose the foot', advice, tool: 'pose', joint };
  }
  return {
    label: 'Raise the clip',
    advice: 'The whole clip is too low. This lifts it by that much.',
    edit: {
      kind: 'edit-clip',
      clip: clipKeys[pose.clip!]!,
      change: { kind: 'offset', joint: roots[0]!, move: [0, measure, 0] },
    },
  };
}

function forCollapse({ joint, pose }: Finding, { rig }: Work): Remedy {
  if (pose.source !== 'clip') {
    const advice = 'The limb bends away from its joint. Move the joint to the bend, or paint the bend back to it.';
    return { label: 'Move the joint', advice, tool: 'move-joint', joint };
  }
  const { body, roles } = rig.anatomy;
  if (body === 'humanoid' && /-(arm|hand|upper-leg)$/.test(roles[joint]!)) {
    const advice = 'The clip wrings the limb. Add twist joints shares that out in the exported file.';
    return { label: 'Export with twist joints', advice, tool: 'twist-joints', joint };
  }
  const advice = 'The clip wrings the body here. Twist the joint back, and keep the pose in this clip.';
  return { label: 'Pose the joint', advice, tool: 'pose', joint };
}

export function remedyFor(finding: Finding, work: Work): Remedy {
  const { kind, joint } = finding;
  switch (kind) {
    case 'torn-skin':
      return { label: 'Smooth it', advice: 'Paint over the tear with Smooth.', tool: 'smooth', joint };
    case 'stray-weights':
      return {
        label: 'Paint it out',
        advice: 'Paint this bone off the marked skin with Subtract.',
        tool: 'subtract',
        joint,
      };
    case 'joint-outside':
      return {
        label: 'Move the joint',
        advice: 'Drag the joint to the middle of the flesh.',
        tool: 'move-joint',
        joint,
      };
    case 'collapsed-skin':
      return forCollapse(finding, work);
    case 'foot-under-floor':
      return forFloor(finding, work);
    case 'limb-through-trunk':
      return forTrunk(finding, work);
  }
}
