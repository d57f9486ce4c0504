import { parseArgs } from 'node:util';
import { OUTPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import {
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
  operand: string;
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
  if (!/^-?\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new UsageError(`${flag} must be a whole number from ${least} to ${most}, not "${text}".`);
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

function checkTogether({ output, up, forward, method, envelope, keep, off }: Options): void {
  if (keep && off) throw new UsageError('--keep and --off cannot both be given.');
  if (envelope && method !== 'envelope') throw new UsageError('--envelope needs --method envelope.');
  if (output !== undefined && !formatNamedBy(output, OUTPUT_FORMATS)) {
    throw new UsageError(
      `The output's name must end in ${listed(OUTPUT_FORMATS.map((extension) => `.${extension}`))}.`,
    );
  }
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

  const spec: CommandSpec = COMMANDS[command];
  const [operand, ...extra] = operands;
  if (operand === undefined || extra.length > 0 || spec.operandChoices?.includes(operand) === false) {
    throw new UsageError(
      `${command} takes one ${spec.operandChoices ? `of: ${spec.operand}` : spec.operand}; see sinew ${command} --help.`,
    );
  }
  const missing = spec.required.find((option) => options[option] === undefined);
  if (missing) throw new UsageError(`${command} needs --${missing}; see sinew ${command} --help.`);
  checkTogether(options);
  return { command, operand, options };
}
