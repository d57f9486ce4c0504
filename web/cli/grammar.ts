// Every command and option, once. Parsing and help are both read from here.
import { MOST_THREADS } from '../engine/core.ts';
import { FIRMNESS_RANGE } from '../engine/anchor-fields.ts';
import { AXES, BIND_METHODS, BODY_TYPES, FALLOFFS, SAMPLES } from '../engine/choices.ts';
import { SEVERITIES } from '../engine/findings.ts';
import { VARIATIONS } from '../engine/motions.ts';
import { ATTACHMENT_KINDS, SPRING_FIELDS, SPRING_PRESETS } from '../engine/spring-fields.ts';
import { AVATAR_LICENCES } from '../formats/avatar-options.ts';
import { FINGER_SETS, FRAME_RATES, NAME_SCHEMES, OUTPUT_FORMATS } from '../formats/kinds.ts';

export interface OptionSpec {
  help: string;
  /** What its value is called in the help. An option with no value, choices or range is a switch. */
  value?: string;
  choices?: readonly string[];
  range?: readonly [number, number];
  /** Its range is not only of whole numbers. */
  fractional?: true;
  short?: string;
  multiple?: true;
}

export const DEFAULTS = { format: 'glb', host: '127.0.0.1', port: 4173 } as const;

const MOTION = 'NAME|FILE|game';
const MOTION_NAMES = 'sinew inspect lists the names that suit a rig';

export const OPTIONS = {
  output: { short: 'o', value: 'OUT', help: 'Where to write: a .nxa, .glb, .fbx, .vrm, .bvh or .vrma file' },
  'output-folder': { short: 'd', value: 'FOLDER', help: 'In place of -o: where to write a file for each input' },
  format: { choices: OUTPUT_FORMATS, help: `What to write in the output folder. The default is ${DEFAULTS.format}` },
  sheet: { help: 'Write sheet.html there too: a moving thumbnail of each, with the doubtful ones first' },
  body: { choices: ['auto', ...BODY_TYPES], help: "The kind of skeleton to fit, or to read a rig's own as" },
  role: {
    value: 'JOINT=ROLE',
    multiple: true,
    help: 'Say what a joint is, such as left-upper-arm or none; may be repeated',
  },
  pin: {
    value: 'JOINT=X,Y,Z',
    multiple: true,
    help: 'Fit to a joint, or the Chin, Groin, Nose or TailTip, at this place in the output; may be repeated',
  },
  figure: { range: [1, 1000], help: 'Which to rig, if the file has several. The default is 1, the largest' },
  attach: {
    value: 'PART|X,Y,Z[,RADIUS]=KIND[:JOINT]',
    multiple: true,
    help: `Say what a part, a piece or a region is; may be repeated. KIND is ${ATTACHMENT_KINDS.join('|')}`,
  },
  'no-chains': { help: 'Give hair, cloth and wings no joints, and nothing a spring' },
  spring: {
    value: 'NAME=PRESET|NAME:FIELD=VALUE',
    multiple: true,
    help: `Set a spring chain, or begin one at a joint; may be repeated. PRESET is ${SPRING_PRESETS.join('|')}|none, and FIELD ${Object.keys(SPRING_FIELDS).join('|')}`,
  },
  'with-mesh': { help: "Keep the rig's own mesh too" },
  motion: {
    value: `${MOTION}|none`,
    multiple: true,
    help: `A motion to add; may be repeated. The default is its usual gait; ${MOTION_NAMES}`,
  },
  from: { value: MOTION, multiple: true, help: `A motion to add; may be repeated. ${MOTION_NAMES}` },
  map: {
    value: 'JOINT=[SOURCE]',
    multiple: true,
    help: "Drive a joint by this one of the file's, or by none; may be repeated",
  },
  clip: { value: 'NAME', multiple: true, help: 'Take only this clip from a file; may be repeated' },
  'in-place': { help: 'Take the travel out of the motion' },
  mirror: { help: "Swap the motion's left and right" },
  'arm-space': { range: VARIATIONS.armSpace, fractional: true, help: 'Hold the arms so many degrees farther out' },
  energy: { range: VARIATIONS.energy, fractional: true, help: 'Of a generated motion, from weary to lively' },
  stride: { range: VARIATIONS.stride, fractional: true, help: 'Likewise, from short steps to long' },
  posture: { range: VARIATIONS.posture, fractional: true, help: 'Likewise, from slouched to proud' },
  edit: {
    value: '[CLIP:]EDIT',
    multiple: true,
    help: 'Edit that clip, or every clip; may be repeated. The edits are listed below',
  },
  method: { choices: BIND_METHODS, help: 'How to compute weights. The default is heat' },
  envelope: {
    value: '[JOINT=]FALLOFF[:STRENGTH]',
    multiple: true,
    help: `For the envelope method; may be repeated. FALLOFF is ${FALLOFFS.join('|')}`,
  },
  resolution: { range: [8, 512], help: "Grid cells along the model's longest side" },
  'max-influences': { range: [1, 4], help: 'Joints that may move one vertex' },
  keep: { help: "Start from the rig's own anchors, and do not measure the chest" },
  off: { help: 'Start from no anchors' },
  add: { value: 'X,Y,Z', multiple: true, help: 'Add an anchor at this place in the output; may be repeated' },
  set: { value: 'N:FIELD=VALUE', multiple: true, help: 'Set a field of anchor N, counting from 1; may be repeated' },
  remove: { value: 'N', multiple: true, help: 'Remove anchor N; may be repeated' },
  firmness: { range: FIRMNESS_RANGE, help: 'Step every anchor this many levels firmer, or bouncier if negative' },
  'bake-tissue': { help: 'Replace the anchors and springs with keys, which play in any viewer' },
  twist: { help: "Add twist joints to a humanoid's forearms, upper arms and thighs" },
  fingers: { choices: FINGER_SETS, help: 'Merge the fingers down to these' },
  'max-joints': { range: [1, 2048], help: 'Merge the joints that show least until there are no more than this' },
  names: { choices: NAME_SCHEMES, help: "Whose names a fitted humanoid's joints get. The default is godot" },
  skeleton: { choices: NAME_SCHEMES, help: "Give any humanoid this engine's own joints, axes and rest pose" },
  fps: { range: FRAME_RATES, help: 'Resample every clip to this rate, and to a whole number of frames' },
  'animation-only': { help: 'Write only the skeleton and the clips' },
  'split-clips': { help: 'Write each clip to an animation-only file of its own, named OUT@CLIP' },
  'vrm-version': { range: [0, 1], help: 'The default is 1' },
  title: { value: 'TEXT', help: "A VRM's title" },
  author: { value: 'TEXT', help: "A VRM's author" },
  licence: { choices: AVATAR_LICENCES, help: "A VRM's terms, in place of the model's own" },
  license: { choices: AVATAR_LICENCES, help: 'The same' },
  'no-face': { help: 'Give a VRM no eye or jaw joints that it lacks' },
  't-pose': { help: 'Bind a humanoid anew in a T, with its clips to match' },
  up: { choices: AXES, help: "The model's up axis, in place of the one detected" },
  forward: { choices: AXES, help: 'The axis that the model faces, likewise' },
  unit: { choices: ['mm', 'cm', 'm', 'in'], help: "The model's unit, in place of the one declared or detected" },
  'keep-placement': { help: 'Do not stand the model upright, in metres, with its soles at 0' },
  'fail-on': { choices: SEVERITIES, help: 'Exit with status 3 if the check of the rig finds anything this bad' },
  threads: {
    range: [1, MOST_THREADS],
    help: 'The default is one a core for a large file. The result is the same for any number',
  },
  port: { range: [0, 65_535], help: `The default is ${DEFAULTS.port}, and 0 takes any that is free` },
  host: { value: 'ADDRESS', help: `Where to listen. The default is ${DEFAULTS.host}, which only this machine reaches` },
  json: { help: 'Print the report as JSON' },
  help: { short: 'h', help: 'Print this help' },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;

export interface CommandSpec {
  help: string;
  operand?: string;
  operandChoices?: readonly string[];
  required: readonly OptionName[];
  optional: readonly OptionName[];
}

const BINDING = ['method', 'envelope', 'resolution', 'max-influences'] as const;
const MOVING = ['clip', 'map', 'in-place', 'mirror', 'arm-space', 'energy', 'stride', 'posture', 'edit'] as const;
const ANATOMY = ['body', 'role'] as const;
const PLACING = ['up', 'forward', 'unit', 'keep-placement'] as const;
export const AVATAR = ['vrm-version', 'title', 'author', 'licence', 'license', 'no-face'] as const;
const EXPORTING = [
  'skeleton',
  'names',
  't-pose',
  'twist',
  'fingers',
  'max-joints',
  'fps',
  'animation-only',
  'split-clips',
  ...AVATAR,
] as const;
const SEVERAL = ['output-folder', 'format'] as const;
const ALWAYS = ['threads', 'json', 'help'] as const;

export const COMMANDS = {
  rig: {
    help: 'Fit a skeleton to a mesh, bind it, declare its soft tissue and add motion',
    operand: 'MESH',
    required: ['output'],
    optional: [
      ...SEVERAL,
      'sheet',
      ...ANATOMY,
      'pin',
      'figure',
      'attach',
      'no-chains',
      'spring',
      'motion',
      ...MOVING,
      ...BINDING,
      'bake-tissue',
      ...PLACING,
      ...EXPORTING,
      ...ALWAYS,
    ],
  },
  bind: {
    help: 'Compute new weights for the same skeleton',
    operand: 'RIG',
    required: ['output'],
    optional: [...SEVERAL, ...ANATOMY, ...BINDING, ...PLACING, ...EXPORTING, ...ALWAYS],
  },
  dyna: {
    help: 'Declare soft tissue: the chest as measured, and any other',
    operand: 'RIG',
    required: ['output'],
    optional: [
      ...SEVERAL,
      ...ANATOMY,
      'keep',
      'off',
      'add',
      'set',
      'remove',
      'firmness',
      'spring',
      'bake-tissue',
      ...PLACING,
      ...EXPORTING,
      ...ALWAYS,
    ],
  },
  retarget: {
    help: 'Add motions to a rig',
    operand: 'RIG',
    required: ['from', 'output'],
    optional: [...SEVERAL, ...ANATOMY, ...MOVING, 'bake-tissue', ...PLACING, ...EXPORTING, ...ALWAYS],
  },
  transfer: {
    help: 'Bind an outfit, a hairstyle or an LOD to a rig that it lies over',
    operand: 'RIG MESH…',
    required: ['output'],
    optional: ['with-mesh', 'max-influences', 'up', 'forward', 'unit', 'bake-tissue', ...EXPORTING, ...ALWAYS],
  },
  convert: {
    help: 'Write a model in another format',
    operand: 'IN',
    required: ['output'],
    optional: [...SEVERAL, ...ANATOMY, 'clip', 'edit', 'bake-tissue', ...PLACING, ...EXPORTING, ...ALWAYS],
  },
  sample: {
    help: 'Write a sculpted, rigged sample',
    operand: SAMPLES.join('|'),
    operandChoices: SAMPLES,
    required: ['output'],
    optional: [...SEVERAL, 'motion', ...MOVING, ...BINDING, 'bake-tissue', 'keep-placement', ...EXPORTING, ...ALWAYS],
  },
  bindquats: {
    help: "Measure whether a rig's bind orientations are identity",
    operand: 'RIG',
    required: [],
    optional: ALWAYS,
  },
  inspect: {
    help: 'Say what a file holds, and check its rig',
    operand: 'FILE',
    required: [],
    optional: ['fail-on', ...ALWAYS],
  },
  serve: { help: 'Serve the page', required: [], optional: ['port', 'host', 'json', 'help'] },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof COMMANDS;

export function takesValue({ value, choices, range }: OptionSpec): boolean {
  return (value ?? choices ?? range) !== undefined;
}
