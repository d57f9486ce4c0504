// Every command and option, once. Parsing and help are both read from here.
import { MOST_THREADS } from '../engine/core.ts';
import { BIND_METHODS, BUILT_IN_MOTIONS, FALLOFFS, SAMPLES } from '../engine/pipeline.ts';
import type { Axis } from '../engine/types.ts';

export interface OptionSpec {
  help: string;
  /** What its value is called in the help. An option with no value, choices or range is a switch. */
  value?: string;
  choices?: readonly string[];
  range?: readonly [number, number];
  short?: string;
  multiple?: true;
}

const AXES = ['x', '-x', 'y', '-y', 'z', '-z'] as const satisfies Axis[];
const MOTION = `${BUILT_IN_MOTIONS.join('|')}|FILE`;

export const METRES_PER_UNIT = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254 };

export const OPTIONS = {
  output: { short: 'o', value: 'OUT', help: 'Where to write: a .nxa or .glb file' },
  body: { choices: ['auto', 'humanoid'], help: 'The kind of skeleton to fit' },
  motion: { value: `${MOTION}|none`, multiple: true, help: 'A motion to add; may be repeated. The default is walk' },
  from: { value: MOTION, help: 'The motion to add' },
  clip: { value: 'NAME', multiple: true, help: 'Take only this clip from a file; may be repeated' },
  'in-place': { help: 'Take the travel out of the motion' },
  mirror: { help: "Swap the motion's left and right" },
  method: { choices: BIND_METHODS, help: 'How to compute weights. The default is heat' },
  envelope: {
    value: '[JOINT=]FALLOFF[:STRENGTH]',
    multiple: true,
    help: `For the envelope method; may be repeated. FALLOFF is ${FALLOFFS.join('|')}`,
  },
  resolution: { range: [8, 512], help: "Grid cells along the model's longest side" },
  'max-influences': { range: [1, 4], help: 'Joints that may move one vertex' },
  up: { choices: AXES, help: "The model's up axis, in place of the one detected" },
  forward: { choices: AXES, help: 'The axis that the model faces, likewise' },
  unit: { choices: ['mm', 'cm', 'm', 'in'], help: "The model's unit, likewise" },
  'keep-placement': { help: 'Do not stand the model upright, in metres, with its soles at 0' },
  threads: {
    range: [1, MOST_THREADS],
    help: 'The default is one a core for a large file. The result is the same for any number',
  },
  json: { help: 'Print the report as JSON' },
  help: { short: 'h', help: 'Print this help' },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;

export interface CommandSpec {
  help: string;
  operand: string;
  operandChoices?: readonly string[];
  required: readonly OptionName[];
  optional: readonly OptionName[];
}

const BINDING = ['method', 'envelope', 'resolution', 'max-influences'] as const;
const MOVING = ['clip', 'in-place', 'mirror'] as const;
const PLACING = ['up', 'forward', 'unit', 'keep-placement'] as const;
const ALWAYS = ['threads', 'json', 'help'] as const;

export const COMMANDS = {
  rig: {
    help: 'Fit a skeleton to a mesh, bind it, declare its soft tissue and add motion',
    operand: 'MESH',
    required: ['output'],
    optional: ['body', 'motion', ...MOVING, ...BINDING, ...PLACING, ...ALWAYS],
  },
  bind: {
    help: 'Compute new weights for the same skeleton',
    operand: 'RIG',
    required: ['output'],
    optional: [...BINDING, ...PLACING, ...ALWAYS],
  },
  dyna: {
    help: 'Measure the chest and declare its soft tissue',
    operand: 'RIG',
    required: ['output'],
    optional: [...PLACING, ...ALWAYS],
  },
  retarget: {
    help: 'Add a motion to a rig',
    operand: 'RIG',
    required: ['from', 'output'],
    optional: [...MOVING, ...PLACING, ...ALWAYS],
  },
  convert: {
    help: 'Write a model in another format',
    operand: 'IN',
    required: ['output'],
    optional: ['clip', ...PLACING, ...ALWAYS],
  },
  sample: {
    help: 'Write a sculpted, rigged sample',
    operand: SAMPLES.join('|'),
    operandChoices: SAMPLES,
    required: ['output'],
    optional: ['motion', ...MOVING, ...BINDING, 'keep-placement', ...ALWAYS],
  },
  bindquats: {
    help: "Measure whether a rig's bind orientations are identity",
    operand: 'RIG',
    required: [],
    optional: ALWAYS,
  },
  inspect: { help: 'Say what a file holds', operand: 'FILE', required: [], optional: ALWAYS },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof COMMANDS;

export function takesValue({ value, choices, range }: OptionSpec): boolean {
  return (value ?? choices ?? range) !== undefined;
}
