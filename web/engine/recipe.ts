// All that a user has chosen for a model. With the model itself, it is enough to make the whole character again.
import type { Source } from './pipeline.ts';
import type { Settings } from './settings.ts';
import type {
  Anchor,
  BindOptions,
  BodyType,
  BrushTool,
  Clip,
  Envelope,
  MotionOptions,
  Point,
  Skeleton,
} from './types.ts';

/** Identifies a joint through every edit: the name that it came with, made unique. */
export type JointKey = string;

/** How much of the rig that a model came with is used. */
export type Keep = 'rig' | 'skeleton' | 'nothing';

/** What is left out stays as it came. A joint that the model did not come with has a name, a parent and a position. */
export interface JointChange {
  key: JointKey;
  name?: string;
  /** Null for a root. */
  parent?: JointKey | null;
  position?: Point;
  /** The user put it there, so it does not follow its neighbours. */
  pinned?: boolean;
  removed?: boolean;
}

/** As the core's Stroke. */
export interface Stroke {
  tool: BrushTool;
  joint: JointKey;
  dabs: number[];
  radius: number;
  strength: number;
  mirrored: boolean;
  locked: JointKey[];
}

export interface Binding extends Partial<Omit<BindOptions, 'envelopes'>> {
  envelopes?: (Partial<Omit<Envelope, 'joint'>> & { joint?: JointKey })[];
}

/** Clips that are ready to play on a skeleton, whose joints have these keys. */
export interface ReadyClips {
  skeleton: Skeleton;
  keys: JointKey[];
  clips: Clip[];
}

export interface AddedMotion {
  /** Begins the keys of its clips. */
  id: string;
  motion: string | Source | ReadyClips;
  options: Partial<MotionOptions>;
  /** Each names a joint of the source by its number, or none by -1. */
  corrections: { target: JointKey; source: number }[];
}

export interface Tissue {
  /** Until they are edited, they are the model's own, or else measured. */
  anchors?: Anchor[];
  firmness: number;
  on: boolean;
}

/** A joint turned by hand, on top of any clip. It is a test, and is in no export. */
export interface HandPose {
  joint: JointKey;
  /** A rotation vector in the axes of model space at bind, in degrees. */
  turn: Point;
  /** Degrees about its own bone. */
  twist: number;
}

export interface Recipe {
  keep: Keep;
  stance?: Settings['stance'];
  bodyType?: BodyType;
  joints: JointChange[];
  /** Without it, a rig that is kept has its own weights. */
  binding?: Binding;
  strokes: Stroke[];
  locked: JointKey[];
  /** The latest first. */
  motions: AddedMotion[];
  removedClips: string[];
  tissue: Tissue;
  pose: HandPose[];
}

export function blankRecipe(keep: Keep): Recipe {
  const tissue = { firmness: 0, on: true };
  return { keep, joints: [], strokes: [], locked: [], motions: [], removedClips: [], tissue, pose: [] };
}

export function handPoseOf(pose: HandPose[], joint: JointKey): HandPose {
  return pose.find((hand) => hand.joint === joint) ?? { joint, turn: [0, 0, 0], twist: 0 };
}

export function withHandPose(pose: HandPose[], hand: HandPose): HandPose[] {
  const others = pose.filter(({ joint }) => joint !== hand.joint);
  return [...hand.turn, hand.twist].some((degrees) => degrees !== 0) ? [...others, hand] : others;
}

/** To 0.01 mm, as an NXA stores lengths. Short numbers make short links. */
export function rounded(metres: number): number {
  return Math.round(metres * 1e5) / 1e5 + 0;
}
