// The package's public types. Every later release must keep them, so they are written out here and follow nothing
// inside. docs/library.md describes them.

export type Axis = 'x' | '-x' | 'y' | '-y' | 'z' | '-z';
export type OutputFormat = 'glb' | 'fbx' | 'vrm' | 'nxa' | 'bvh' | 'vrma';
export type Bytes = Uint8Array | ArrayBuffer | Blob;
export type BodyType = 'humanoid' | 'quadruped' | 'creature';
/** Metres, in the model as it is written. */
export type Point = readonly [x: number, y: number, z: number];

/** Later releases may add codes. */
export type ErrorCode = 'bad-input' | 'truncated' | 'corrupted' | 'too-new' | 'over-limit' | 'unsupported';

/** A refused input. Its message is one sentence for the user, naming the cause. */
export interface Refusal extends Error {
  readonly code: ErrorCode;
}

/** Something that was repaired or left out. */
export interface Warning {
  readonly code: string;
  /** How many things it is about. */
  readonly count: number;
  readonly message: string;
}

/** A mass of soft tissue on a spring. docs/soft-tissue.md gives each field's unit. */
export interface Anchor {
  readonly position: Point;
  readonly side: number;
  readonly radius: number;
  readonly maxDisplacement: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly falloff: number;
  readonly axisMask: number;
  readonly stiffnessStep: number;
  readonly dampingStep: number;
}

/** A mesh, a rig or a set of clips. It never changes, and needs no disposing. Only a `Sinew` makes one. */
export interface Model {
  readonly vertices: number;
  readonly triangles: number;
  /** Parents come first. `parent` is an index into this list, or -1. */
  readonly joints: readonly { readonly name: string; readonly parent: number }[];
  /** If it has joints. */
  readonly body: BodyType | undefined;
  /** What each joint is, such as "left-upper-arm" or "none". Later releases may add roles. */
  readonly roles: readonly string[];
  /** Whether it has skin weights. */
  readonly bound: boolean;
  readonly anchors: readonly Anchor[];
  /** The names of its spring chains. */
  readonly springs: readonly string[];
  readonly clips: readonly { readonly name: string; readonly seconds: number; readonly loops: boolean }[];
  /** From reading it, and from every step since. */
  readonly warnings: readonly Warning[];
}

/** The name of a built-in motion, such as "walk", or "game" for a game's whole set; or a model whose clips to retarget. */
export type Motion = string | Model;

export interface LoadOptions {
  /** From 1, the default, to 8. The results are the same for any number. */
  threads?: number | undefined;
}

export interface ReadOptions {
  /** The files that the model may refer to, by their paths from its folder. Nothing else is opened. */
  sideFiles?: Readonly<Record<string, Bytes>> | undefined;
  /** The names of the clips to keep. The default is all. */
  clips?: readonly string[] | undefined;
  /** For a file that is wanted only for its clips. A calibration frame is dropped, and a very long capture is thinned. */
  asMotion?: boolean | undefined;
  /** The file's up axis, in place of the one detected. */
  up?: Axis | undefined;
  /** The axis that it faces, likewise. */
  forward?: Axis | undefined;
  /** Its unit, in place of the one declared or detected. */
  unit?: 'mm' | 'cm' | 'm' | 'in' | undefined;
  /** Leaves its coordinates as they are. By default it is stood upright, in metres, with its soles at 0. */
  keepPlacement?: boolean | undefined;
}

export interface StepOptions {
  /** Told the stage's name, and the fraction of it that is done. The names are for showing, and may change. */
  onProgress?: ((stage: string, fraction: number) => void) | undefined;
}

export interface BindOptions extends StepOptions {
  /** The default is "heat". */
  method?: 'heat' | 'geodesic' | 'surface' | 'envelope' | 'nearest' | undefined;
  /** Grid cells along the model's longest side, from 8 to 512. */
  resolution?: number | undefined;
  /** Joints that may move one vertex, from 1 to 4. */
  maxInfluences?: number | undefined;
  /** For the envelope method. One that names no joint is for all, and a later one wins. */
  envelopes?: readonly Envelope[] | undefined;
}

export interface Envelope {
  joint?: string | undefined;
  falloff?: 'fixed' | 'flexible' | 'linear' | 'parabolic' | undefined;
  strength?: number | undefined;
}

export interface AnatomyOptions {
  /** The kind of skeleton to fit, or to read a rig's own as. By default the shape decides. */
  body?: BodyType | undefined;
  /** What joints are, by their names. */
  roles?: Readonly<Record<string, string>> | undefined;
}

/** Later releases may add kinds. */
export type AttachmentKind = 'body' | 'prop' | 'armour' | 'base' | 'hair' | 'ear' | 'tail' | 'wing' | 'cape' | 'skirt';

/** What some of the mesh is: a part by its name, the piece nearest to a point, or all within a radius of that. */
export type Attachment = { kind: AttachmentKind; joint?: string | undefined } & (
  { part: string } | { at: Point; radius?: number | undefined }
);

/** Sets the spring chains of one name, or begins one at the joint of that name. docs/attachments.md gives the units. */
export interface Spring {
  name: string;
  preset?: 'stiff' | 'hair' | 'cloth' | 'floppy' | undefined;
  frequency?: number | undefined;
  damping?: number | undefined;
  gravity?: number | undefined;
  radius?: number | undefined;
  removed?: boolean;
}

export interface TransferOptions {
  /** Keeps the rig's own mesh too. */
  withMesh?: boolean | undefined;
  /** Joints that may move one vertex, from 1 to 4. */
  maxInfluences?: number | undefined;
}

export interface DynaOptions extends StepOptions {
  springs?: readonly Spring[] | undefined;
  /** The anchors to begin with: the chest as measured, which is the default, the rig's own, or none. */
  start?: 'chest' | 'own' | 'none' | undefined;
  add?: readonly Point[] | undefined;
  /** Anchors are numbered from 0, after those that are added and before any is removed. */
  set?: readonly (Partial<Anchor> & { anchor: number })[] | undefined;
  remove?: readonly number[] | undefined;
  /** Steps every anchor this many levels firmer, from -4 to 3. */
  firmness?: number | undefined;
}

export interface MotionOptions extends StepOptions {
  /** Takes the travel out of the motion. */
  inPlace?: boolean | undefined;
  /** Swaps its left and right. */
  mirror?: boolean | undefined;
  /** Degrees, from -30 to 45, that the arms are held farther out. */
  armSpace?: number | undefined;
  /** Of a generated motion: from weary at -1 to lively at 1. */
  energy?: number | undefined;
  /** Likewise, from short steps to long. */
  stride?: number | undefined;
  /** Likewise, from slouched to proud. */
  posture?: number | undefined;
  /** For joints of the rig, the motion's joint that is to drive each, or null for none. */
  map?: Readonly<Record<string, string | null>> | undefined;
}

export type HandShape = 'relaxed' | 'open' | 'fist' | 'grip' | 'point' | 'thumbs-up' | 'peace';

/**
 * Clips and joints are given by name, times in seconds and angles in degrees. With no `clip`, it is for every clip but
 * its `other`. docs/clips.md describes each kind.
 */
export type ClipEdit = { clip?: string | undefined } & (
  | { kind: 'rename' | 'copy'; name: string }
  | { kind: 'remove' | 'reverse' | 'mirror' | 'in-place' }
  | { kind: 'trim'; from: number; to?: number | undefined }
  | { kind: 'speed'; factor: number }
  | { kind: 'heading' | 'turn'; degrees: number }
  | { kind: 'loop'; whole?: boolean | undefined }
  | { kind: 'fade'; other: string; seconds?: number | undefined }
  | { kind: 'layer'; other: string; joint?: string | undefined }
  | { kind: 'hands'; shape: HandShape; side?: 'left' | 'right' | undefined }
  | { kind: 'offset'; joint: string; turn?: Point | undefined; twist?: number | undefined; move?: Point | undefined }
);

export interface RigOptions extends AnatomyOptions, BindOptions, MotionOptions {
  /** Which to rig, if the model has several. They are numbered from 0, the largest. */
  figure?: number | undefined;
  /** Where fitted joints are, by their names, or `Chin`, `Groin`, `Nose` or `TailTip`. The rest is fitted to them. */
  pins?: Readonly<Record<string, Point>> | undefined;
  /** Corrects what was recognised. A later one outranks an earlier. */
  attachments?: readonly Attachment[] | undefined;
  /** Whether hair, cloth and wings get joints that swing. The default is that they do. */
  chains?: boolean | undefined;
  springs?: readonly Spring[] | undefined;
  /** The default is the body's usual gait. */
  motions?: readonly Motion[] | undefined;
}

export interface WriteOptions {
  /** Replaces soft tissue and springs with keys, which play in any viewer. */
  bakeTissue?: boolean | undefined;
  /** Whose names a fitted humanoid's joints get. The default is "godot". */
  names?: 'godot' | 'mixamo' | 'unreal' | undefined;
  /** Binds a humanoid anew in a T, with its clips to match. */
  tPose?: boolean | undefined;
  /** Adds twist joints to a humanoid's forearms, upper arms and thighs. */
  twist?: boolean | undefined;
  /** Merges the fingers down to these. */
  fingers?: 'none' | 'mitten' | 'three' | 'full' | undefined;
  /** Merges the joints that show least until there are no more than this. */
  maxJoints?: number | undefined;
  /** Gives any humanoid that engine's own joints, axes and rest pose. It outranks `names`. */
  skeleton?: 'godot' | 'mixamo' | 'unreal' | undefined;
  /** Resamples every clip to this rate, from 1 to 240, and to a whole number of frames. */
  fps?: number | undefined;
  /** Writes only the skeleton and the clips. A BVH and a VRMA are always so. */
  animationOnly?: boolean | undefined;
  /** For a VRM. */
  avatar?: AvatarOptions | undefined;
}

/** What is left out stays as the model has it. */
export interface AvatarOptions {
  /** The default is 1. */
  version?: 0 | 1 | undefined;
  title?: string | undefined;
  author?: string | undefined;
  licence?:
    'restricted' | 'cc0' | 'cc-by' | 'cc-by-sa' | 'cc-by-nd' | 'cc-by-nc' | 'cc-by-nc-sa' | 'cc-by-nc-nd' | undefined;
  /** Whether a face with eyeballs is given eye and jaw joints that it lacks. The default is true. A VRM keeps its own bones. */
  face?: boolean | undefined;
}

export interface WrittenFiles {
  /** `ending` is what follows the model's own name in the file's, such as ".fbx" or "@walk.fbx". */
  readonly files: readonly { readonly ending: string; readonly bytes: Uint8Array }[];
  readonly warnings: readonly Warning[];
}

export interface Written {
  readonly bytes: Uint8Array;
  /** What could not be done, or the format cannot hold. */
  readonly warnings: readonly Warning[];
}

/** Later releases may add kinds. */
export type FindingKind =
  'torn-skin' | 'collapsed-skin' | 'stray-weights' | 'joint-outside' | 'foot-under-floor' | 'limb-through-trunk';

/** One fault of a rig, at its worst. docs/checking.md describes each kind. */
export interface Finding {
  readonly kind: FindingKind;
  readonly severity: 'error' | 'warning';
  readonly joint: string;
  /** None for a place under the skin. */
  readonly vertex: number | undefined;
  /** At bind. */
  readonly place: Point;
  /** `clip` is the name of one of the model's own. */
  readonly pose: {
    readonly source: 'rest' | 'range-of-motion' | 'clip';
    readonly clip: string | undefined;
    readonly seconds: number;
  };
  /** Metres; or for collapsed skin, the share of a cross-section that is lost. */
  readonly measure: number;
  /** Those that have the same fault, but less. */
  readonly otherClips: readonly string[];
  readonly message: string;
}

/** Each method rejects with a `SinewError` for a refused input, and with a `TypeError` for a wrong call. */
export interface Sinew {
  /** Opens any format that the command does. `name` is the file's, whose extension counts if it has no signature. */
  read(name: string, bytes: Bytes, options?: ReadOptions): Promise<Model>;
  /** Fits a skeleton, binds it, declares soft tissue and adds motion, replacing any rig. */
  rig(model: Model, options?: RigOptions): Promise<Model>;
  /** Computes new weights, and keeps the joints and the clips. */
  bind(model: Model, options?: BindOptions): Promise<Model>;
  /** Corrects what a rig's body and joints are. */
  describe(model: Model, options: AnatomyOptions): Promise<Model>;
  /** Declares soft tissue. */
  dyna(model: Model, options?: DynaOptions): Promise<Model>;
  /** Adds motions' clips before the rig's own. One that cannot be used gets a warning, unless none can. */
  retarget(model: Model, motion: Motion | readonly Motion[], options?: MotionOptions): Promise<Model>;
  /** Makes the edits in turn. */
  editClips(model: Model, edits: readonly ClipEdit[]): Promise<Model>;
  /** Binds meshes to a rig that they lie over, as their files have them. Neither is stood upright. */
  transfer(rig: Model, meshes: readonly Model[], options?: TransferOptions): Promise<Model>;
  /** What a rigger would find wrong with a bound model, worst first. */
  check(model: Model): Promise<readonly Finding[]>;
  write(model: Model, format: OutputFormat, options?: WriteOptions): Promise<Written>;
  /** The model with no clips, unless `animationOnly`, and then an animation-only file for each clip. */
  writeSplit(model: Model, format: OutputFormat, options?: WriteOptions): Promise<WrittenFiles>;
}
