// The option values that have a grammar of their own.
import { ANCHOR_FIELDS, fitsField } from '../engine/anchor-fields.ts';
import { FALLOFFS, ROLES } from '../engine/choices.ts';
import type { Request } from '../engine/request.ts';
import type { Declared, SpringChoice } from '../engine/recipe.ts';
import { ATTACHMENT_KINDS, SPRING_FIELDS, SPRING_PRESETS, type SpringField } from '../engine/spring-fields.ts';
import type { Anchor } from '../engine/types.ts';
import { UsageError, listed } from './arguments.ts';
import { OPTIONS } from './grammar.ts';

type One<List> = NonNullable<List> extends (infer Item)[] ? Item : never;

export const NUMBER = String.raw`-?\d*\.?\d+(?:e-?\d+)?`;
export const POINT = `(${NUMBER}),(${NUMBER}),(${NUMBER})`;

function partsOf(
  option: 'attach' | 'spring' | 'envelope' | 'pin' | 'role' | 'map' | 'add' | 'set' | 'remove',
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

export function parseEnvelope(text: string) {
  const pattern = `(?:(.+)=)?(${FALLOFFS.join('|')})(?::(${NUMBER}))?`;
  const [joint, kind, amount] = partsOf('envelope', pattern, text, `, with a falloff of ${listed(FALLOFFS)}`);
  return {
    joint,
    falloff: FALLOFFS.find((one) => one === kind),
    strength: amount === undefined ? undefined : Number(amount),
  };
}

export function parsePin(text: string): One<Request['markers']> {
  const [joint, ...point] = partsOf('pin', `(.+)=${POINT}`, text);
  return { name: joint!, position: pointOf(point) };
}

export function parseRole(text: string): One<Request['roles']> {
  const [key, name] = partsOf('role', `(.+)=(${ROLES.join('|')})`, text, `, with a role of ${listed(ROLES)}`);
  return { key: key!, role: ROLES.find((role) => role === name)! };
}

export function parseDeclared(text: string): Declared {
  const pattern = `(?:${POINT}(?:,(${NUMBER}))?|(.+))=(${ATTACHMENT_KINDS.join('|')})(?::(.+))?`;
  const [x, y, z, radius = 0, part, name, joint] = partsOf(
    'attach',
    pattern,
    text,
    `, with a kind of ${listed(ATTACHMENT_KINDS)}`,
  );
  const where = part === undefined ? { dabs: pointOf([x, y, z]), radius: Number(radius) } : { part };
  return { kind: ATTACHMENT_KINDS.find((kind) => kind === name)!, joint, ...where };
}

export function parseSpring(text: string): SpringChoice {
  const [presets, fields] = [[...SPRING_PRESETS, 'none'], Object.keys(SPRING_FIELDS)];
  const pattern = `(.+)(?:=(${presets.join('|')})|:(${fields.join('|')})=(${NUMBER}))`;
  const [name, preset, field, value] = partsOf(
    'spring',
    pattern,
    text,
    `, with a preset of ${listed(presets)}, or a field of ${listed(fields)}`,
  );
  if (!field) return { name: name!, preset: SPRING_PRESETS.find((one) => one === preset), removed: preset === 'none' };
  const [least, most] = SPRING_FIELDS[field as SpringField].range;
  if (Number(value) < least || Number(value) > most)
    throw new UsageError(`${field} must be from ${least} to ${most}, not "${value!}".`);
  return { name: name!, [field]: Number(value) };
}

export function parseMatch(text: string): One<Request['matches']> {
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

export function parseAnchorChange(text: string): Partial<Anchor> & { anchor: number } {
  const names = Object.keys(ANCHOR_FIELDS) as (keyof typeof ANCHOR_FIELDS)[];
  const pattern = `([1-9]\\d*):(?:position=${POINT}|(${names.join('|')})=(${NUMBER}))`;
  const [number, x, y, z, given, value] = partsOf(
    'set',
    pattern,
    text,
    `, with a field of ${listed(['position', ...names])}`,
  );
  const anchor = Number(number) - 1;
  const name = names.find((one) => one === given);
  if (!name) return { anchor, position: pointOf([x, y, z]) };
  const { range } = ANCHOR_FIELDS[name];
  if (!fitsField(ANCHOR_FIELDS[name], Number(value))) {
    throw new UsageError(
      `${name} must be ${range ? `a whole number from ${range[0]} to ${range[1]}` : '0 or more'}, not "${value!}".`,
    );
  }
  return { anchor, [name]: Number(value) };
}
