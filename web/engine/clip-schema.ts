// The shape of a clip edit that comes from outside. Links hold these, so a new member must be optional.
import * as v from 'valibot';
import { FADE_RANGE, HAND_SHAPES, SPEED_RANGE } from './clip-edits.ts';
import { VARIATIONS } from './motions.ts';

const within = ([least, most]: readonly [number, number]) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const seconds = within([0, 1e9]);
const amount = within([-1e9, 1e9]);
const point = v.strictTuple([amount, amount, amount]);

const edit = <const Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.strictObject({ kind: v.literal(kind), clip: v.optional(v.string()), ...entries });

export const clipEditSchema = v.variant('kind', [
  edit('rename', { name: v.string() }),
  edit('copy', { name: v.string(), as: v.optional(v.string()) }),
  edit('remove', {}),
  edit('trim', { from: seconds, to: v.optional(seconds) }),
  edit('speed', { factor: within(SPEED_RANGE) }),
  edit('reverse', {}),
  edit('mirror', {}),
  edit('in-place', {}),
  edit('heading', { degrees: amount }),
  edit('turn', { degrees: amount }),
  edit('loop', { whole: v.optional(v.boolean()) }),
  edit('fade', { other: v.string(), seconds: v.optional(within(FADE_RANGE)) }),
  edit('layer', { other: v.string(), joint: v.optional(v.string()) }),
  edit('hands', { shape: v.picklist(HAND_SHAPES), side: v.optional(v.picklist(['left', 'right'])) }),
  edit('offset', { joint: v.string(), turn: v.optional(point), twist: v.optional(amount), move: v.optional(point) }),
]);

export const variationEntries = {
  armSpace: within(VARIATIONS.armSpace),
  energy: within(VARIATIONS.energy),
  stride: within(VARIATIONS.stride),
  posture: within(VARIATIONS.posture),
};
