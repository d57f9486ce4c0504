// The values that a user may choose among.
import type { Axis, BindOptions, BodyType, Envelope, Role } from './types.ts';

export const AXES = ['x', '-x', 'y', '-y', 'z', '-z'] as const satisfies Axis[];
export const METRES_PER_UNIT = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254 };
export const BODY_TYPES = ['humanoid', 'quadruped', 'creature'] as const satisfies BodyType[];
const MIDLINE_PARTS = ['none', 'hips', 'spine', 'neck', 'head', 'tail'] as const;
const PAIRED_PARTS = [
  ...(['shoulder', 'upper-arm', 'lower-arm', 'hand', 'front-toes'] as const),
  ...(['pelvic-bone', 'upper-leg', 'lower-leg', 'foot', 'toes'] as const),
  ...(['thumb', 'index', 'middle', 'ring', 'little', 'ear'] as const),
];
const FREE_PARTS = ['leg', 'wing', 'fin'] as const;
export const ROLES: Role[] = [
  ...MIDLINE_PARTS,
  ...(['left', 'right'] as const).flatMap((side) =>
    [...PAIRED_PARTS, ...FREE_PARTS].map((part) => `${side}-${part}` as const),
  ),
  ...FREE_PARTS,
  ...(['hair', 'cloth', 'socket', 'twist'] as const),
];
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
  'sprint',
  'walk-back',
  'strafe-left',
  'strafe-right',
  'crouch-idle',
  'crouch-walk',
  'turn',
  'turn-left',
  'turn-right',
  'turn-around',
  'jump',
  'jump-start',
  'jump-loop',
  'jump-land',
  'fall',
  'punch',
  'kick',
  'sword-slash',
  'attack',
  'hit',
  'death',
  'pick-up',
  'sit',
  'wave',
  'cheer',
  'talk',
  'dance',
  'trot',
  'gallop',
  'lie-down',
  'eat',
  'look-back',
  'wag',
  'flap',
  'swim',
  'slither',
  'range-of-motion',
  'twist',
] as const;
export type BuiltInMotion = (typeof BUILT_IN_MOTIONS)[number];
/** Two are for finding a rig's faults, and `turn` is `turn-left`. */
const NOT_FOR_GAMES: BuiltInMotion[] = ['turn', 'range-of-motion', 'twist'];
/** The move set for a game. A body is given those that suit it. */
export const GAME_MOTIONS: readonly BuiltInMotion[] = BUILT_IN_MOTIONS.filter((name) => !NOT_FOR_GAMES.includes(name));
/** Words to find a motion by, besides its name. */
export const MOTION_TAGS: Record<BuiltInMotion, readonly string[]> = {
  idle: ['stand', 'rest', 'breathe', 'wait'],
  walk: ['locomotion', 'forward', 'step'],
  run: ['locomotion', 'jog', 'forward'],
  sprint: ['locomotion', 'run', 'fast', 'dash'],
  'walk-back': ['locomotion', 'backward', 'reverse', 'retreat'],
  'strafe-left': ['locomotion', 'sidestep', 'sideways'],
  'strafe-right': ['locomotion', 'sidestep', 'sideways'],
  'crouch-idle': ['sneak', 'stealth', 'duck', 'hide'],
  'crouch-walk': ['locomotion', 'sneak', 'stealth', 'creep'],
  turn: ['rotate', 'pivot', 'quarter'],
  'turn-left': ['rotate', 'pivot', 'quarter'],
  'turn-right': ['rotate', 'pivot', 'quarter'],
  'turn-around': ['rotate', 'pivot', 'half', '180'],
  jump: ['hop', 'leap'],
  'jump-start': ['leap', 'take-off', 'launch'],
  'jump-loop': ['leap', 'air', 'airborne'],
  'jump-land': ['leap', 'landing', 'impact'],
  fall: ['air', 'airborne', 'drop', 'flail'],
  punch: ['combat', 'attack', 'fight', 'fist', 'boxing'],
  kick: ['combat', 'attack', 'fight', 'leg'],
  'sword-slash': ['combat', 'attack', 'fight', 'melee', 'weapon', 'swing'],
  attack: ['combat', 'fight', 'bite', 'lunge'],
  hit: ['combat', 'hurt', 'damage', 'flinch', 'react'],
  death: ['combat', 'die', 'dead', 'collapse'],
  'pick-up': ['grab', 'take', 'lift', 'item', 'interact'],
  sit: ['chair', 'seat', 'rest'],
  wave: ['gesture', 'hello', 'greet', 'goodbye'],
  cheer: ['gesture', 'victory', 'celebrate', 'win'],
  talk: ['gesture', 'speak', 'conversation', 'dialogue'],
  dance: ['music', 'party', 'emote'],
  trot: ['locomotion', 'jog'],
  gallop: ['locomotion', 'run', 'sprint', 'fast'],
  'lie-down': ['rest', 'sleep'],
  eat: ['graze', 'feed', 'drink'],
  'look-back': ['glance', 'head'],
  wag: ['tail', 'happy'],
  flap: ['locomotion', 'fly', 'wings', 'hover'],
  swim: ['locomotion', 'fish', 'water'],
  slither: ['locomotion', 'snake', 'crawl'],
  'range-of-motion': ['test', 'weights', 'joints'],
  twist: ['test', 'skinning'],
};

export type Sample = (typeof SAMPLES)[number];

export function withDefaults<Options extends object>(defaults: Options, given: Partial<Options> = {}): Options {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}
