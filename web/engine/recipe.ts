// All that a user has chosen for a model. With the model itself, it is enough to make the whole character again.
import type { ClipEdit } from './clip-edits.ts';
import type {
  Anchor,
  AttachmentKind,
  BindOptions,
  BodyType,
  BrushTool,
  Character,
  Clip,
  Envelope,
  Fit,
  Marker,
  MotionOptions,
  Point,
  Role,
  Skeleton,
  SpringChange,
  Stance,
  StanceOverrides,
  Warning,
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
  role?: Role;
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
  /** The joint that its mirror image paints, which was its own joint's partner when it was made. */
  twin?: JointKey;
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

/** A character whose clips to retarget. */
export interface Source extends Pick<Character, 'labels' | 'clips'> {
  body: Pick<Character['body'], 'skeleton' | 'anatomy'>;
  /** What to call it in a message, and what reading it came across. */
  file?: string;
  warnings?: Warning[];
}
/** That, or the name of a motion to generate. */
export type Motion = string | Source;

/** The id of a model's own clips, or of its usual gait. */
export const OWN_MOTION = 'first';

export function motionIdOf(clipKey: string): string {
  return clipKey.split('/')[0]!;
}

export interface AddedMotion {
  /** Begins the keys of its clips. */
  id: string;
  motion: Motion | ReadyClips;
  options: Partial<MotionOptions>;
  /** Each names a joint of the source by its number, or none by -1. */
  corrections: { target: JointKey; source: number }[];
}

/** One with a level of its own does not take that of the whole tissue. */
export type EditedAnchor = Anchor & { firmness?: number };

export interface Tissue {
  /** The default is the model's own anchors, or a humanoid's chest if it has none and is being rigged. */
  start?: 'chest' | 'own' | 'none';
  /** Edited by hand, and taking the place of those. */
  anchors?: EditedAnchor[];
  add?: Point[];
  /** Anchors are numbered from 0, after those that are added and before any is removed. */
  set?: (Partial<Anchor> & { anchor: number })[];
  remove?: number[];
  firmness: number;
  on: boolean;
}

/** What some of the surface is: a part by its name, or as the core's Declaration has it. */
export interface Declared {
  kind: AttachmentKind;
  part?: string;
  dabs?: number[];
  radius?: number;
  /** One of the fitted skeleton's. */
  joint?: JointKey;
}

export interface Attachments {
  /** The default is to give them. */
  chains?: boolean;
  declared?: Declared[];
}

/** `name` is that of some spring chains, or the key of a joint for a new one to begin at. */
export type SpringChoice = Pick<SpringChange, 'name'> & Partial<Omit<SpringChange, 'joint'>>;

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
  stance?: Partial<StanceOverrides>;
  /** The model's coordinates stay as they are, and only how it stands is noted. */
  keepPlacement?: boolean;
  /** What to fit; or, for a skeleton that is kept, what to read it as. */
  bodyType?: BodyType;
  /** For the fit, on the model as it is stood upright. */
  markers?: Marker[];
  /** How it stood when they were placed, if they were placed by eye. */
  markedOn?: Stance;
  /** The skeleton that the model was fitted, which a better fit must not change until the user asks for another. */
  given?: { stance?: Stance; fit: Fit };
  /** For a skeleton that is fitted. */
  attachments?: Attachments;
  joints: JointChange[];
  /** Without it, a rig that is kept has its own weights. */
  binding?: Binding;
  strokes: Stroke[];
  locked: JointKey[];
  /** The latest first. */
  motions: AddedMotion[];
  /** How a model with no clips of its own gets its usual gait. Null for not at all. */
  gait?: Partial<MotionOptions> | null;
  /** They are hidden only after the edits, which may still draw on them. */
  removedClips: string[];
  clipEdits?: ClipEdit[];
  tissue: Tissue;
  springs?: SpringChoice[];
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
