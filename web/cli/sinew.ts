#!/usr/bin/env node
import { SinewError, messageOf } from '../engine/errors.ts';
import { UsageError, parseCall } from './arguments.ts';
import { runCommand } from './commands.ts';
import { helpFor } from './help.ts';

const EXIT_REFUSED = 1;
const EXIT_WRONG_CALL = 2;

/** A name from a file or an argument must not start a line of its own, or steer the terminal. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

try {
  const call = parseCall(process.argv.slice(2));
  if ('help' in call) {
    console.log(helpFor(call.help));
  } else {
    const { json, lines, warnings } = await runCommand(call);
    console.log(call.options.json ? JSON.stringify({ ...json, warnings }, null, 2) : lines.map(oneLine).join('\n'));
    if (!call.options.json) for (const { message } of warnings) console.error(oneLine(`sinew: warning: ${message}`));
  }
} catch (error) {
  const expected = error instanceof SinewError || error instanceof UsageError;
  console.error(oneLine(`sinew: ${expected ? '' : 'internal error: '}${messageOf(error)}`));
  process.exitCode = error instanceof UsageError ? EXIT_WRONG_CALL : EXIT_REFUSED;
}
