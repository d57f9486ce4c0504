// A caller in plain JavaScript has no types to stop a misspelt option, which must not be silently ignored.
import * as v from 'valibot';
import { ANCHOR_FIELDS, FIRMNESS_RANGE } from '../engine/anchor-fields.ts';
import { clipEditSchema, variationEntries } from '../engine/clip-schema.ts';
import { MOST_THREADS } from '../engine/core.ts';
import { AXES, BIND_METHODS, BODY_TYPES, FALLOFFS, ROLES } from '../engine/choices.ts';
import { ATTACHMENT_KINDS, SPRING_PRESETS, forSpringFields } from '../engine/spring-fields.ts';
import { AVATAR_LICENCES, VRM_VERSIONS } from '../formats/avatar-options.ts';
import { FINGER_SETS, FRAME_RATES, NAME_SCHEMES, OUTPUT_FORMATS } from '../formats/kinds.ts';

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const options = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.partial(v.strictObject(entries, ({ expected, message }) => (expected === 'never' ? 'No such option' : message)));

const bytes = v.union([v.instance(Uint8Array), v.instance(ArrayBuffer), v.instance(Blob)]);
const finite = v.pipe(v.number(), v.finite());
const length = v.pipe(finite, v.minValue(0));
const point = v.strictTuple([finite, finite, finite]);
const index = whole(0, 2 ** 31);
const envelope = options({ joint: v.string(), falloff: v.picklist(FALLOFFS), strength: length });
const fields = Object.entries(ANCHOR_FIELDS).map(
  ([name, { range }]) => [name, range ? whole(...range) : length] as const,
);
const anchorChange = v.required(options({ anchor: index, position: point, ...Object.fromEntries(fields) }), ['anchor']);

const declared = { kind: v.picklist(ATTACHMENT_KINDS), joint: v.optional(v.string()) };
const attachment = v.union([
  v.strictObject({ ...declared, part: v.string() }),
  v.strictObject({ ...declared, at: point, radius: v.optional(length) }),
]);
const springNumbers = forSpringFields(([least, most]) => v.pipe(v.number(), v.minValue(least), v.maxValue(most)));
const springs = v.array(
  v.required(
    options({ name: v.string(), preset: v.picklist(SPRING_PRESETS), removed: v.boolean(), ...springNumbers }),
    ['name'],
  ),
);

const binding = {
  method: v.picklist(BIND_METHODS),
  resolution: whole(8, 512),
  maxInfluences: whole(1, 4),
  envelopes: v.array(envelope),
};
const moving = {
  inPlace: v.boolean(),
  mirror: v.boolean(),
  ...variationEntries,
  map: v.record(v.string(), v.nullable(v.string())),
};
const anatomy = { body: v.picklist(BODY_TYPES), roles: v.record(v.string(), v.picklist(ROLES)) };
const step = { onProgress: v.function() };

export const SCHEMAS = {
  name: v.string(),
  bytes,
  format: v.picklist(OUTPUT_FORMATS),
  load: options({ threads: whole(1, MOST_THREADS) }),
  read: v.pipe(
    options({
      sideFiles: v.record(v.string(), bytes),
      clips: v.array(v.string()),
      asMotion: v.boolean(),
      up: v.picklist(AXES),
      forward: v.picklist(AXES),
      unit: v.picklist(['mm', 'cm', 'm', 'in']),
      keepPlacement: v.boolean(),
    }),
    v.check(({ up, forward }) => !up || up.at(-1) !== forward?.at(-1), 'up and forward must be different axes'),
  ),
  rig: options({
    ...anatomy,
    figure: whole(0, 999),
    pins: v.record(v.string(), point),
    attachments: v.array(attachment),
    chains: v.boolean(),
    springs,
    motions: v.array(v.unknown()),
    ...binding,
    ...moving,
    ...step,
  }),
  bind: options({ ...binding, ...step }),
  describe: options(anatomy),
  dyna: options({
    start: v.picklist(['chest', 'own', 'none']),
    add: v.array(point),
    set: v.array(anchorChange),
    remove: v.array(index),
    springs,
    firmness: whole(...FIRMNESS_RANGE),
    ...step,
  }),
  retarget: options({ ...moving, ...step }),
  clipEdits: v.array(clipEditSchema),
  write: options({
    bakeTissue: v.boolean(),
    names: v.picklist(NAME_SCHEMES),
    tPose: v.boolean(),
    twist: v.boolean(),
    fingers: v.picklist(FINGER_SETS),
    maxJoints: whole(1, 2048),
    skeleton: v.picklist(NAME_SCHEMES),
    fps: whole(...FRAME_RATES),
    animationOnly: v.boolean(),
    avatar: options({
      version: v.picklist(VRM_VERSIONS),
      title: v.string(),
      author: v.string(),
      licence: v.picklist(AVATAR_LICENCES),
      face: v.boolean(),
    }),
  }),
  meshes: v.pipe(v.array(v.unknown()), v.nonEmpty()),
  transfer: options({ withMesh: v.boolean(), maxInfluences: binding.maxInfluences }),
};

export function checked<Value>(argument: string, schema: v.GenericSchema, value: Value): Value {
  const [issue] = v.safeParse(schema, value).issues ?? [];
  if (issue) throw new TypeError(`${[argument, v.getDotPath(issue)].filter(Boolean).join('.')}: ${issue.message}.`);
  return value;
}
