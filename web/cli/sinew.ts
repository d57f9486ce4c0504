#!/usr/bin/env node
import { UsageError, parseCall } from './arguments.ts';
import { runBatch } from './batch.ts';
import { runCommand } from './commands.ts';
import { helpFor } from './help.ts';
import { describeFailure, printProblem, printReport, whenUnprintable } from './terminal.ts';

const EXIT_REFUSED = 1;
const EXIT_WRONG_CALL = 2;
const EXIT_FAILED_CHECK = 3;

whenUnprintable(() => (process.exitCode = EXIT_REFUSED));

try {
  const call = parseCall(process.argv.slice(2));
  if ('help' in call) {
    console.log(helpFor(call.help));
  } else if (call.command === 'serve') {
    const { servePage } = await import('./serve.ts');
    printReport(await servePage(call.options), call.options.json);
  } else if (call.options['output-folder'] === undefined) {
    const report = await runCommand(call);
    printReport(report, call.options.json);
    if (report.failure) {
      printProblem(report.failure);
      process.exitCode = EXIT_FAILED_CHECK;
    }
  } else {
    const { refused } = await runBatch(call, call.options['output-folder']);
    if (refused > 0) process.exitCode = EXIT_REFUSED;
  }
} catch (error) {
  printProblem(describeFailure(error));
  process.exitCode = error instanceof UsageError ? EXIT_WRONG_CALL : EXIT_REFUSED;
}
