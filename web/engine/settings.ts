// What a user may choose, and how the names in it become the numbers that the core takes.
import { SinewError } from './errors.ts';
import type {
  BindOptions,
  BodyType,
  Character,
  Envelope,
  JointMatch,
  MotionOptions,
  Pin,
  StanceOverrides,
} from './types.ts';

export const AXES = ['x', '-x', 'y', '-y', 'z', '-z'] as const satisfies StanceOverrides['up'][];
export const METRES_PER_UNIT = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254 };
export const BODY_TYPES = ['humanoid', 'quadruped', 'creature'] as const satisfies BodyType[];
export const BIND_METHODS = [
  'heat',
  'geodesic',
  'surface',
  'envelope',
  'nearest',
] as const satisfies BindOptions['method'][];
export const FALLOFFS = ['fixed', 'flexible', 'linear', 'parabolic'] as const satisfies Envelope['falloff'][];
export const SAMPLES = ['person', 'dog', 'shark'] as const;
/** Every motion that some body can be given. The core says which of them suit one. */
export const BUILT_IN_MOTIONS = [
  'idle',
  'walk',
  'run',
  'jump',
  'wave',
  'sit',
  'turn',
  'trot',
  'lie-down',
  'look-back',
  'wag',
  'flap',
  'swim',
  'slither',
  'range-of-motion',
  'twist',
] as const;

export type Sample = (typeof SAMPLES)[number];

/** An envelope for the joints with this name, or for all. */
export type NamedEnvelope = Omit<Envelope, 'joint'> & { name?: string };

export interface NamedPin {
  name: string;
  position: Pin['position'];
}

/** With no source, the joint only moves with its parent. */
export interface NamedMatch {
  target: string;
  source?: string;
}

/** What is left out takes the core's default. */
export interface Settings {
  stance?: Partial<StanceOverrides>;
  keepPlacement?: boolean;
  bodyType?: BodyType;
  pins?: NamedPin[];
  bind?: Partial<BindOptions>;
  /** These follow `bind.envelopes`, once there are joints for the names to mean. */
  namedEnvelopes?: NamedEnvelope[];
  motion?: Partial<MotionOptions>;
  matches?: NamedMatch[];
}

export function withDefaults<Options extends object>(defaults: Options, given: Partial<Options> = {}): Options {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function jointsNamed(name: string, labels: Character['labels'], owner = 'There is'): number[] {
  const joints = labels.names.flatMap((other, joint) => (other === name ? [joint] : []));
  if (joints.length > 0) return joints;
  throw new SinewError('bad-input', `${owner} no joint "${name}"; sinew inspect --json lists them.`);
}

export function envelopesFor({ name, ...shape }: NamedEnvelope, labels: Character['labels']): Envelope[] {
  return (name === undefined ? [undefined] : jointsNamed(name, labels)).map((joint) => ({ joint, ...shape }));
}

export function pinsFor({ name, position }: NamedPin, labels: Character['labels']): Pin[] {
  return jointsNamed(name, labels, 'The fitted skeleton has').map((joint) => ({ joint, position }));
}

export function matchesFor(match: NamedMatch, from: Character['labels'], to: Character['labels']): JointMatch[] {
  const [source = -1, another] = match.source === undefined ? [] : jointsNamed(match.source, from, 'The motion has');
  if (another !== undefined)
    throw new SinewError('bad-input', `The motion has several joints named "${match.source!}".`);
  return jointsNamed(match.target, to, 'The rig has').map((target) => ({ target, source }));
}
