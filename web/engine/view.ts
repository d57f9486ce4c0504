import type { JointKey } from './recipe.ts';
import type { BindOptions, Blending, Point } from './types.ts';

export interface CameraView {
  /** What it looks at, with the character standing upright over the origin. */
  target: Point;
  /** Degrees: round to the character's left from in front, and up from level. */
  yaw: number;
  pitch: number;
  /** Metres across the picture's shorter side, at the target. */
  span: number;
  /** Almost without perspective, for placing joints. */
  flat: boolean;
  /** Width over height of the pane that it was set up in, which says how much the user could see. */
  aspect?: number;
}

/** How a character is being looked at. It changes nothing in it. */
export interface View {
  skeleton: boolean;
  blending: Blending;
  /** Without the clip. */
  rest: boolean;
  /** With the joints that were turned by hand. */
  posed: boolean;
  /** The selected joint, and whether its weights are shown. */
  joint?: JointKey;
  heat: boolean;
  /** What stands beside the character: the other blending, or the weights of another method. */
  compare?: 'skinning' | BindOptions['method'];
  /** Marks where the skin has lost volume. */
  stain: boolean;
  /** How much of the voxel volume is shown, from its back at 0 to its front at 1. */
  voxels?: number;
  /** Marks the soft tissue's anchors. */
  anchors?: boolean;
  /** The chosen one's number. Without it, the first is. */
  anchor?: number;
}

export const PLAIN_VIEW: View = {
  skeleton: true,
  blending: 'linear',
  rest: false,
  posed: true,
  heat: false,
  stain: false,
};

/** All that two people need to be looking at the same thing. */
export interface Viewpoint {
  view: View;
  /** What is left out is chosen to suit the character and the screen. */
  camera: Partial<CameraView>;
  /** Its key. Without one, the first. */
  clip?: string;
  seconds: number;
  speed: number;
  playing: boolean;
}
