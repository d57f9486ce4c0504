import { parseArgs } from 'node:util';
import { OUTPUT_FORMATS, type OutputFormat, formatNamedBy } from '../formats/kinds.ts';
import {
  AVATAR,
  COMMANDS,
  type CommandName,
  type CommandSpec,
  OPTIONS,
  type OptionName,
  type OptionSpec,
  takesValue,
} from './grammar.ts';

/** A wrong call, as opposed to a refused input. */
export class UsageError extends Error {}

type ValueOf<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { range: unknown }
    ? number
    : Spec extends { multiple: true }
      ? string[]
      : Spec extends { value: string }
        ? string
        : boolean;

export type Options = { [Name in OptionName]?: ValueOf<(typeof OPTIONS)[Name]> };

export interface CommandCall {
  command: CommandName;
  /** Several only for `transfer` or with an output folder, and none for `serve`. */
  operands: string[];
  options: Options;
}

export function listed(choices: readonly string[]): string {
  return new Intl.ListFormat('en', { type: 'disjunction' }).format(choices);
}

function checkedValue(flag: string, spec: OptionSpec, text: string | undefined): string | number | boolean {
  if (!takesValue(spec)) {
    if (text !== undefined) throw new UsageError(`${flag} takes no value.`);
    return true;
  }
  if (!text || text.startsWith('--')) throw new UsageError(`${flag} needs a value.`);
  if (spec.choices && !spec.choices.includes(text))
    throw new UsageError(`${flag} must be ${listed(spec.choices)}, not "${text}".`);
  if (!spec.range) return text;
  const [least, most] = spec.range;
  const [pattern, noun] = spec.fractional ? [/^-?\d*\.?\d+$/, 'number'] : [/^-?\d+$/, 'whole number'];
  if (!pattern.test(text) || Number(text) < least || Number(text) > most) {
    throw new UsageError(`${flag} must be a ${noun} from ${least} to ${most}, not "${text}".`);
  }
  return Number(text);
}

/** Node's strict mode would refuse `--up -y`, so its tokens are checked here instead. */
function parseOptions(command: CommandName, args: string[]): { operands: string[]; options: Options } {
  const specs: Record<string, OptionSpec> = OPTIONS;
  const config = Object.entries(specs).map(([name, spec]) => {
    const type = takesValue(spec) ? ('string' as const) : ('boolean' as const);
    return [name, spec.short ? { type, short: spec.short } : { type }] as const;
  });
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });

  const allowed: string[] = [...COMMANDS[command].required, ...COMMANDS[command].optional];
  const options: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!allowed.includes(token.name))
      throw new UsageError(`${command} has no option ${token.rawName}; see sinew ${command} --help.`);
    const spec = specs[token.name]!;
    const value = checkedValue(token.rawName, spec, token.value);
    if (!spec.multiple && token.name in options) throw new UsageError(`${token.rawName} is given twice.`);
    options[token.name] = spec.multiple ? [options[token.name] ?? [], value].flat() : value;
  }
  return { operands: positionals, options };
}

function checkOperands(command: CommandName, operands: string[], options: Options): void {
  const { operand, operandChoices, optional }: CommandSpec = COMMANDS[command];
  const wrong = (takes: string) => new UsageError(`${command} takes ${takes}; see sinew ${command} --help.`);
  if (operand === undefined) {
    if (operands.length > 0) throw wrong('only options');
    return;
  }
  if (command === 'transfer') {
    if (operands.length < 2) throw wrong('a RIG and one MESH or more');
    return;
  }
  const one = `one ${operandChoices ? `of: ${operand}` : operand}`;
  if (operands.length === 0 || operands.some((given) => operandChoices?.includes(given) === false)) throw wrong(one);
  if (operands.length > 1 && options['output-folder'] === undefined)
    throw wrong(optional.includes('output-folder') ? `${one}, or several with --output-folder` : one);
}

function checkExport(options: Options, format: OutputFormat | undefined): void {
  const { skeleton, names, licence, license } = options;
  if (skeleton && names && names !== skeleton)
    throw new UsageError('--skeleton brings its own names, so leave out --names.');
  if (licence && license) throw new UsageError('--licence is given twice.');
  const forAvatar = AVATAR.find((name) => options[name] !== undefined);
  if (forAvatar && format !== 'vrm') throw new UsageError(`--${forAvatar} is only for a VRM.`);
  if (options['animation-only'] && format === 'vrm') throw new UsageError('VRM holds no clips; write them as VRMA.');
}

function checkTogether(options: Options): void {
  const { output, 'output-folder': folder, format, up, forward, method, envelope, keep, off } = options;
  if (output && folder) throw new UsageError('--output and --output-folder cannot both be given.');
  if (format && !folder) throw new UsageError("--format needs --output-folder; an output's name chooses its format.");
  if (options.sheet && !folder) throw new UsageError('--sheet needs --output-folder.');
  if (keep && off) throw new UsageError('--keep and --off cannot both be given.');
  if (envelope && method !== 'envelope') throw new UsageError('--envelope needs --method envelope.');
  if (output !== undefined && !formatNamedBy(output, OUTPUT_FORMATS)) {
    throw new UsageError(
      `The output's name must end in ${listed(OUTPUT_FORMATS.map((extension) => `.${extension}`))}.`,
    );
  }
  checkExport(options, output === undefined ? format : formatNamedBy(output, OUTPUT_FORMATS));
  if (up && up.at(-1) === forward?.at(-1)) throw new UsageError('--up and --forward must be different axes.');
}

export function parseCall([name, ...args]: string[]): CommandCall | { help: CommandName | undefined } {
  if (name === '--help' || name === '-h') return { help: undefined };
  if (name === undefined || !Object.hasOwn(COMMANDS, name)) {
    throw new UsageError(`The command must be ${listed(Object.keys(COMMANDS))}; see sinew --help.`);
  }
  const command = name as CommandName;
  const { operands, options } = parseOptions(command, args);
  if (options.help) return { help: command };

  checkOperands(command, operands, options);
  const { required }: CommandSpec = COMMANDS[command];
  const given: Options = { output: options['output-folder'], ...options };
  const missing = required.find((option) => given[option] === undefined);
  if (missing) throw new UsageError(`${command} needs --${missing}; see sinew ${command} --help.`);
  checkTogether(options);
  return { command, operands, options };
}
