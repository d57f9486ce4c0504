// The option values that have a grammar of their own.
import { ANCHOR_FIELDS, fitsField } from '../engine/anchor-fields.ts';
import { FALLOFFS, type NamedEnvelope, type NamedMatch, type NamedPin } from '../engine/settings.ts';
import type { Anchor } from '../engine/types.ts';
import { UsageError, listed } from './arguments.ts';
import { OPTIONS } from './grammar.ts';

const NUMBER = String.raw`-?\d*\.?\d+(?:e-?\d+)?`;
const POINT = `(${NUMBER}),(${NUMBER}),(${NUMBER})`;

function partsOf(
  option: 'envelope' | 'pin' | 'map' | 'add' | 'set' | 'remove',
  pattern: string,
  text: string,
  more = '',
) {
  const match = new RegExp(`^${pattern}$`, 's').exec(text);
  if (!match) throw new UsageError(`--${option} must be ${OPTIONS[option].value}${more}, not "${text}".`);
  return match.slice(1) as (string | undefined)[];
}

function pointOf([x, y, z]: (string | undefined)[]): Anchor['position'] {
  return [Number(x), Number(y), Number(z)];
}

export function parseEnvelope(text: string): NamedEnvelope {
  const pattern = `(?:(.+)=)?(${FALLOFFS.join('|')})(?::(${NUMBER}))?`;
  const [name, kind, amount] = partsOf('envelope', pattern, text, `, with a falloff of ${listed(FALLOFFS)}`);
  return {
    name,
    falloff: FALLOFFS.find((one) => one === kind),
    strength: amount === undefined ? undefined : Number(amount),
  };
}

export function parsePin(text: string): NamedPin {
  const [name, ...point] = partsOf('pin', `(.+)=${POINT}`, text);
  return { name: name!, position: pointOf(point) };
}

export function parseMatch(text: string): NamedMatch {
  const [target, source] = partsOf('map', '([^=]+)=(.+)?', text);
  return { target: target!, source };
}

export function parsePoint(text: string): Anchor['position'] {
  return pointOf(partsOf('add', POINT, text));
}

/** Counted from 1 in the text, and from 0 in the result. */
export function parseAnchorNumber(text: string): number {
  return Number(partsOf('remove', '([1-9]\\d*)', text)[0]) - 1;
}

export function parseAnchorChange(text: string): { index: number; change: Partial<Anchor> } {
  const names = Object.keys(ANCHOR_FIELDS) as (keyof typeof ANCHOR_FIELDS)[];
  const pattern = `([1-9]\\d*):(?:position=${POINT}|(${names.join('|')})=(${NUMBER}))`;
  const [number, x, y, z, given, value] = partsOf(
    'set',
    pattern,
    text,
    `, with a field of ${listed(['position', ...names])}`,
  );
  const index = Number(number) - 1;
  const name = names.find((one) => one === given);
  if (!name) return { index, change: { position: pointOf([x, y, z]) } };
  const { range } = ANCHOR_FIELDS[name];
  if (!fitsField(ANCHOR_FIELDS[name], Number(value))) {
    throw new UsageError(
      `${name} must be ${range ? `a whole number from ${range[0]} to ${range[1]}` : '0 or more'}, not "${value!}".`,
    );
  }
  return { index, change: { [name]: Number(value) } };
}
