// Version 1 of what a link holds. Links are out in the world, so nothing here may change its meaning: a new member must
// be optional, and anything else needs a new version. docs/sharing.md describes it.
import * as v from 'valibot';
import { AXES, BIND_METHODS, BODY_TYPES, FALLOFFS, ROLES, SAMPLES } from '../engine/choices.ts';
import { clipEditSchema, variationEntries } from '../engine/clip-schema.ts';
import { ATTACHMENT_KINDS, SPRING_PRESETS, forSpringFields } from '../engine/spring-fields.ts';
import { CLIP_NAME_LENGTH, MOST_PINS, NOTE_LENGTH, SIGNATURE_LENGTH } from './note.ts';

const finite = v.pipe(v.number(), v.finite());
const within = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const whole = (least: number, most: number) => v.pipe(within(least, most), v.integer());
const upTo = <Item extends v.GenericSchema>(most: number, item: Item) => v.pipe(v.array(item), v.maxLength(most));
const coordinate = within(-1e9, 1e9);
const length = within(0, 1e9);
const point = v.tuple([coordinate, coordinate, coordinate]);
const key = v.string();
const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
const bytes = v.custom<Uint8Array<ArrayBuffer>>((value) => value instanceof Uint8Array);
const axis = v.picklist(AXES);
const method = v.picklist(BIND_METHODS);
const q8 = whole(0, 2 ** 31 - 1);

const MOST_JOINTS = 2048;
export const MOST_MOTIONS = 200;
export const MOST_CLIP_EDITS = 1000;
export const MOST_COATS = 16;
/** The most pixels along either side of a texture. */
export const TEXTURE_SIDE = 1024;
/** As glTF numbers them: repeated, clamped and mirrored. */
export const WRAPS = [10497, 33071, 33648] as const;

const anchor = v.object({
  side: whole(-1, 1),
  position: point,
  stiffness: q8,
  damping: q8,
  maxDisplacement: length,
  radius: length,
  falloff: q8,
  axisMask: whole(0, 7),
  stiffnessStep: q8,
  dampingStep: q8,
});

const firmness = whole(-4, 3);
const editedAnchor = v.object({ ...anchor.entries, firmness: v.optional(firmness) });

const packedClip = v.object({
  name: v.string(),
  loops: v.boolean(),
  /** Milliseconds from each key to the next, beginning with the first's from 0. */
  steps: v.pipe(upTo(4000, whole(0, 3_600_000)), v.minLength(1)),
  /** Metres for each unit of a shift. */
  shiftUnit: length,
  channels: bytes,
});

const packedMesh = v.object({
  vertexCount: whole(1, 65_536),
  triangleCount: whole(1, 131_072),
  corner: point,
  /** Metres for each unit of a position. */
  unit: length,
  faceted: v.boolean(),
  vertices: bytes,
  triangles: bytes,
  /** If any vertex has a coat. `unit` is in textures' widths. */
  uvs: v.optional(v.object({ corner: v.tuple([coordinate, coordinate]), unit: length, vertices: bytes })),
});

const coat = v.object({
  image: whole(0, MOST_COATS - 1),
  wrap: v.tuple([v.picklist(WRAPS), v.picklist(WRAPS)]),
  nearest: v.boolean(),
  unlit: v.boolean(),
  alpha: v.picklist(['OPAQUE', 'MASK', 'BLEND']),
  cutoff: within(0, 1),
});

const frame = v.object({ up: axis, forward: axis, yaw: v.optional(within(-45, 45)) });
const role = v.picklist(ROLES);

const packedRig = v.object({
  frame,
  /** Each one's name, parent and position. */
  joints: upTo(MOST_JOINTS, v.tuple([v.string(), whole(-1, MOST_JOINTS), point])),
  /** Without it, the anatomy is read from the skeleton's shape. */
  anatomy: v.optional(v.object({ body: v.picklist(BODY_TYPES), roles: upTo(MOST_JOINTS, role) })),
});

const copy = v.object({
  ...packedRig.entries,
  mesh: packedMesh,
  anchors: upTo(256, anchor),
  coats: v.optional(upTo(MOST_COATS, coat)),
  /** Each is a PNG, a JPEG or a WebP. */
  images: v.optional(upTo(MOST_COATS, bytes)),
});

/** Without it, a model that is rigged afresh is fitted again. */
const given = v.object({
  ...packedRig.entries,
  stance: v.optional(v.object({ frame, metresPerUnit: within(1e-6, 1e6), footing: v.optional(point) })),
  doubtful: upTo(MOST_JOINTS, whole(0, MOST_JOINTS)),
});

const motionOptions = v.partial(v.object({ inPlace: v.boolean(), mirror: v.boolean(), ...variationEntries }));
const dabs = v.pipe(
  v.array(coordinate),
  v.check((numbers) => numbers.length % 3 === 0),
);

const declared = v.object({
  kind: v.picklist(ATTACHMENT_KINDS),
  part: v.optional(v.string()),
  dabs: v.optional(dabs),
  radius: v.optional(length),
  joint: v.optional(key),
});

const springChoice = v.object({
  name: key,
  removed: v.exactOptional(v.boolean()),
  preset: v.optional(v.picklist(SPRING_PRESETS)),
  ...forSpringFields((range) => v.optional(within(...range))),
});

const recipe = v.object({
  keep: v.picklist(['rig', 'skeleton', 'nothing']),
  stance: v.optional(
    v.object({
      up: v.optional(axis),
      forward: v.optional(axis),
      metresPerUnit: v.optional(within(1e-6, 1e6)),
      figure: v.optional(whole(0, 999)),
    }),
  ),
  bodyType: v.optional(v.picklist(BODY_TYPES)),
  given: v.optional(given),
  attachments: v.optional(v.object({ chains: v.optional(v.boolean()), declared: v.optional(upTo(200, declared)) })),
  springs: v.optional(upTo(2000, springChoice)),
  joints: upTo(
    2 * MOST_JOINTS,
    v.object({
      key,
      name: v.exactOptional(v.string()),
      parent: v.exactOptional(v.nullable(key)),
      position: v.exactOptional(point),
      role: v.exactOptional(role),
      pinned: v.exactOptional(v.boolean()),
      removed: v.exactOptional(v.boolean()),
    }),
  ),
  binding: v.optional(
    v.object({
      method: v.optional(method),
      resolution: v.optional(whole(8, 512)),
      maxInfluences: v.optional(whole(1, 4)),
      envelopes: v.optional(
        upTo(
          MOST_JOINTS + 1,
          v.object({ joint: v.optional(key), falloff: v.optional(v.picklist(FALLOFFS)), strength: v.optional(length) }),
        ),
      ),
    }),
  ),
  strokes: upTo(
    20_000,
    v.object({
      tool: v.picklist(['add', 'subtract', 'smooth', 'rigid']),
      joint: key,
      dabs,
      radius: length,
      strength: within(0, 1),
      mirrored: v.boolean(),
      twin: v.optional(key),
      locked: upTo(MOST_JOINTS, key),
    }),
  ),
  locked: upTo(MOST_JOINTS, key),
  /** Only those that are generated. */
  motions: upTo(
    MOST_MOTIONS,
    v.object({
      id: key,
      motion: v.string(),
      options: motionOptions,
    }),
  ),
  gait: v.nullish(motionOptions),
  removedClips: v.array(key),
  /** Only those that need no clip from a file. */
  clipEdits: v.optional(upTo(MOST_CLIP_EDITS, clipEditSchema)),
  tissue: v.object({ anchors: v.optional(upTo(256, editedAnchor)), firmness, on: v.boolean() }),
  pose: upTo(MOST_JOINTS, v.object({ joint: key, turn: point, twist: finite })),
});

const viewpoint = v.object({
  view: v.object({
    skeleton: v.boolean(),
    blending: v.picklist(['linear', 'dual-quaternion']),
    rest: v.boolean(),
    posed: v.boolean(),
    joint: v.optional(key),
    heat: v.boolean(),
    compare: v.optional(v.union([v.literal('skinning'), method])),
    stain: v.boolean(),
    voxels: v.optional(within(0, 1)),
    anchors: v.optional(v.boolean()),
  }),
  camera: v.partial(
    v.object({ target: point, yaw: finite, pitch: within(-90, 90), span: within(1e-6, 1e9), flat: v.boolean() }),
  ),
  clip: v.optional(key),
  seconds: within(0, 3600),
  speed: within(0.01, 10),
  playing: v.boolean(),
});

const id = v.pipe(text(32), v.nonEmpty());

const pin = v.object({
  id,
  version: whole(0, 1e6),
  text: text(NOTE_LENGTH),
  by: text(SIGNATURE_LENGTH),
  place: point,
  clip: v.optional(v.object({ key: text(CLIP_NAME_LENGTH), name: text(CLIP_NAME_LENGTH) })),
  frame: whole(0, 1e6),
  camera: v.object({ yaw: within(-1e6, 1e6), pitch: within(-90, 90), span: within(1e-6, 1e9) }),
  done: v.boolean(),
});

const pins = v.pipe(
  upTo(MOST_PINS, pin),
  v.check((all) => new Set(all.map((one) => one.id)).size === all.length),
);

/** The document that a link was made from, and how its model then stood, which the places of pins go by. */
const source = v.object({
  identity: id,
  filing: v.object({ stance: v.object({ frame, metresPerUnit: within(1e-6, 1e6) }), filed: point, placed: point }),
});

const webAddress = v.pipe(v.string(), v.url(), v.regex(/^https?:\/\//));

const link = v.object({
  name: v.string(),
  note: text(NOTE_LENGTH),
  model: v.union([
    v.object({ sample: v.picklist(SAMPLES) }),
    v.object({ url: webAddress, bytes: whole(0, 2 ** 32) }),
    v.object({ copy }),
  ]),
  recipe,
  /** The clip on show, unless the recipe makes it. */
  carried: v.optional(packedClip),
  outlook: viewpoint,
  source: v.optional(source),
  pins: v.optional(pins),
  /** It comes back from a reviewer, and its pins are for its source. */
  reply: v.optional(v.boolean()),
});

/** The viewpoint is stored under the name that the first release gave it. */
export const linkSchema = v.pipe(
  link,
  v.transform(({ outlook, ...rest }) => ({ ...rest, viewpoint: outlook })),
);

export type Link = v.InferOutput<typeof linkSchema>;
export type Coat = v.InferOutput<typeof coat>;
export type Copy = v.InferOutput<typeof copy>;
export type PackedRig = v.InferOutput<typeof packedRig>;
export type PackedClip = v.InferOutput<typeof packedClip>;
export type PackedMesh = v.InferOutput<typeof packedMesh>;
