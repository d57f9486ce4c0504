// Everything that the command prints. Reports go to standard output, and all else to standard error.
import { SinewError, messageOf } from '../engine/errors.ts';
import type { Stage } from '../engine/progress.ts';
import { UsageError } from './arguments.ts';
import type { Report } from './reports.ts';

export type ShowProgress = (stage: Stage | 'writing', fraction: number) => void;

const ERASE_LINE = '\r\x1b[K';
/** A line that wrapped could not be erased, so the terminal is told to cut it off. */
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

/** A name from a file or an argument must not start a line of its own, or steer the terminal. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** The console swallows an error in writing, such as a full disk's or a closed pipe's. */
export function whenUnprintable(fail: () => void): void {
  process.stdout.once('error', (error: Error) => {
    process.stdout.on('error', () => undefined);
    printProblem(`The report could not be printed (${error.message}).`);
    fail();
  });
}

export function printLines(lines: string[]): void {
  console.log(lines.map(oneLine).join('\n'));
}

export function printProblem(message: string): void {
  console.error(oneLine(`sinew: ${message}`));
}

export function printJson(json: object): void {
  console.log(JSON.stringify(json, null, 2));
}

export function printReport({ json, lines, warnings }: Report, asJson = false): void {
  if (asJson) {
    printJson({ ...json, warnings });
    return;
  }
  printLines(lines);
  for (const { message } of warnings) printProblem(`warning: ${message}`);
}

export function describeFailure(error: unknown): string {
  return `${error instanceof SinewError || error instanceof UsageError ? '' : 'internal error: '}${messageOf(error)}`;
}

/** Keeps one line up to date while `task` runs, and then erases it. A pipe or a log gets nothing. */
export async function withProgress<Result>(
  subject: string,
  task: (show: ShowProgress) => Promise<Result>,
): Promise<Result> {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb') return task(() => undefined);
  let shown = '';
  try {
    return await task((stage, fraction) => {
      const state = fraction > 0 ? `${stage} ${Math.floor(100 * fraction)}%` : stage;
      if (state !== shown) stderr.write(`${ERASE_LINE}${WRAP_OFF}${state.padEnd(15)}${oneLine(subject)}${WRAP_ON}`);
      shown = state;
    });
  } finally {
    stderr.write(ERASE_LINE);
  }
}
