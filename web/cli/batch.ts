// A call with an output folder: each input in turn, going on past any that is refused.
import { mkdir } from 'node:fs/promises';
import { SinewError } from '../engine/errors.ts';
import { counted } from '../engine/summary.ts';
import { type CommandCall, UsageError } from './arguments.ts';
import { Job, coreFor } from './commands.ts';
import { blaming } from './files.ts';
import { DEFAULTS } from './grammar.ts';
import { inputsOf, refusalOfMotion } from './inputs.ts';
import { checkInputsAreSpared, outputPaths, pathsReadBy } from './output-paths.ts';
import { describeFailure, printJson, printLines, printProblem, withProgress } from './terminal.ts';

/** Among several, every failure must name its input, which only those of reading do by themselves. */
function failureOf(input: string, error: unknown): { code: string; message: string } {
  const message = describeFailure(error);
  return {
    code: error instanceof SinewError ? error.code : 'internal',
    message: message.startsWith(`${input}: `) ? message : `${input}: ${message}`,
  };
}

export async function runBatch(call: CommandCall, folder: string): Promise<{ refused: number }> {
  const { options } = call;
  const inputs = await inputsOf(call);
  const outputs = outputPaths(
    inputs.map(({ stem }) => stem),
    folder,
    options.format ?? DEFAULTS.format,
  );
  const sheet = options.sheet ? new (await import('./sheet.ts')).SheetFile(folder) : undefined;
  await checkInputsAreSpared(pathsReadBy(call), sheet ? [...outputs, sheet.path] : outputs, folder);
  const job = new Job(call, outputs);
  let core = await coreFor(call);
  // What would fail for every input fails once, here.
  await job.motions(core);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw blaming(folder, error);
  });

  const results: object[] = [];
  let refused = 0;
  for (const [index, given] of inputs.entries()) {
    const [input, output] = [given.path, outputs[index]!];
    try {
      const subject = `${index + 1}/${inputs.length} ${input}`;
      const { json, warnings } = await withProgress(subject, async (show) => {
        const report = await job.run(core, given, output, show);
        sheet?.add(core, input, output, report);
        return report;
      });
      results.push({ input, ...json, warnings });
      if (options.json) continue;
      printLines((json as { files: string[] }).files.map((file) => `Wrote ${file} from ${input}`));
      for (const { message } of warnings) printProblem(`warning: ${input}: ${message}`);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const refusesRig = call.command === 'rig' && error instanceof SinewError;
      const failure = failureOf(input, (refusesRig ? await refusalOfMotion(core, given) : undefined) ?? error);
      printProblem(failure.message);
      results.push({ input, error: failure });
      sheet?.addFailure(input, output, failure.message);
      refused++;
      // A module that has trapped cannot be trusted with the next input.
      if (!(error instanceof SinewError)) core = await coreFor(call);
    }
  }

  const written = inputs.length - refused;
  await sheet?.write();
  if (options.json) printJson({ written, refused, sheet: sheet?.path, results });
  else printLines([...(sheet ? [`Wrote ${sheet.path}`] : []), `Wrote ${written} of ${counted(inputs.length, 'file')}`]);
  return { refused };
}
