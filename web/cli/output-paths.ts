// Where each of several inputs is written, so that no output replaces another, or anything that the call reads.
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { folded, numberedApart } from '../cast/names.ts';
import { SinewError } from '../engine/errors.ts';
import { type CommandCall, UsageError } from './arguments.ts';
import { isMotionFile } from './motion-files.ts';

export function pathsReadBy({ command, operands, options: { motion = [], from } }: CommandCall): string[] {
  const motionFiles = (from ?? motion).filter(isMotionFile);
  return command === 'sample' ? motionFiles : [...operands, ...motionFiles];
}

export function outputPaths(stems: string[], folder: string, format: string): string[] {
  return numberedApart(stems).map((name) => join(folder, `${name}.${format}`));
}

/** With links followed as far as the path exists. */
async function realPlace(path: string): Promise<string> {
  const whole = resolve(path);
  if (dirname(whole) === whole) return whole;
  return realpath(whole).catch(async () => join(await realPlace(dirname(whole)), basename(whole)));
}

export async function checkInputsAreSpared(inputs: string[], outputs: string[], folder: string): Promise<void> {
  const written = new Set(await Promise.all(outputs.map(realPlace)));
  const home = join(await realPlace(folder), sep);
  for (const input of inputs) {
    const place = await realPlace(input);
    if (written.has(place))
      throw new UsageError(`An output would replace the input ${input}; choose another folder or --format.`);
    if (home.startsWith(join(place, sep)) && (await stat(place).catch(() => undefined))?.isDirectory())
      throw new UsageError(`The output folder lies in the input ${input}; choose one outside it.`);
  }
}

/** The user did not name a clip's file, so it may not replace one that they did. */
export async function checkClipPathsAreFree(paths: string[], named: string[]): Promise<void> {
  if (paths.length === 0) return;
  const taken = new Set((await Promise.all(named.map(realPlace))).map(folded));
  for (const path of paths) {
    if (taken.has(folded(await realPlace(path))))
      throw new SinewError('bad-input', `A clip's file would replace ${path}; choose another output.`);
  }
}
