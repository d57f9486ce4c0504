import { INPUT_FORMAT_NAMES } from '../formats/kinds.ts';
import { COMMANDS, type CommandName, OPTIONS, type OptionName, type OptionSpec } from './grammar.ts';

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
      ...columns(Object.entries(COMMANDS).map(([name, { operand, help }]) => [`${name} ${operand}`, help])),
      '',
      `Models and motion are read from ${INPUT_FORMAT_NAMES} files, or a folder.`,
      'They are written as NXA or GLB. Each command takes --help and --json.',
      'The exit status is 0, 1 for a refused input, or 2 for a wrong call.',
    ].join('\n');
  }
  const { help, operand, required, optional } = COMMANDS[command];
  return [
    [
      'Usage: sinew',
      command,
      operand,
      ...required.map((name) => usageOf(name).replace(/, --\S+/, '')),
      '[options]',
    ].join(' '),
    '',
    `${help}.`,
    '',
    ...columns([...required, ...optional].map((name) => [usageOf(name), OPTIONS[name].help])),
  ].join('\n');
}
