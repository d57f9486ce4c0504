import { INPUT_FORMAT_NAMES, OUTPUT_FORMATS } from '../formats/kinds.ts';
import { listed } from './arguments.ts';
import { EDITS } from './clip-edits.ts';
import { COMMANDS, type CommandName, type CommandSpec, OPTIONS, type OptionName, type OptionSpec } from './grammar.ts';

function usageOf(name: OptionName): string {
  const { short, value, choices, range }: OptionSpec = OPTIONS[name];
  return [short && `-${short},`, `--${name}`, value ?? choices?.join('|') ?? range?.join('..')]
    .filter(Boolean)
    .join(' ');
}

function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function helpFor(command: CommandName | undefined): string {
  if (command === undefined) {
    return [
      'Usage: sinew COMMAND ...',
      '',
      ...columns(
        Object.entries<CommandSpec>(COMMANDS).map(([name, { operand = '', help }]) => [`${name} ${operand}`, help]),
      ),
      '',
      `Models and motion are read from ${INPUT_FORMAT_NAMES} files, or a folder.`,
      `They are written as ${listed(OUTPUT_FORMATS.map((format) => format.toUpperCase()))}. Each command takes --help and --json.`,
      'A command that writes takes one input with -o OUT, or several with -d FOLDER.',
      'The exit status is 0, 1 for a refused input, 2 for a wrong call, or 3 for a rig that fails inspect --fail-on.',
    ].join('\n');
  }
  const { help, operand = '', required, optional }: CommandSpec = COMMANDS[command];
  const call = (operands: string, names: readonly OptionName[]) =>
    ['sinew', command, operands, ...names.map((name) => usageOf(name).replace(/, --\S+/, '')), '[options]']
      .filter(Boolean)
      .join(' ');
  const edits = columns(Object.entries(EDITS).map(([name, edit]) => [name + edit.usage, edit.help]));
  const forSeveral = required.map((name) => (name === 'output' ? 'output-folder' : name));
  return [
    `Usage: ${call(operand, required)}`,
    ...(optional.includes('output-folder') ? [`       ${call(`${operand}...`, forSeveral)}`] : []),
    '',
    `${help}.`,
    '',
    ...columns([...required, ...optional].map((name) => [usageOf(name), OPTIONS[name].help])),
    ...(optional.includes('edit') ? ['', 'Edits are made in the order given, with times in seconds:', ...edits] : []),
  ].join('\n');
}
