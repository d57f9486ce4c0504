// Where each of several inputs is written, so that no output replaces another, or anything that the call reads.
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { SinewError } from '../engine/errors.ts';
import { INPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import { type CommandCall, UsageError } from './arguments.ts';
import { isMotionFile } from './motion-files.ts';

export function pathsReadBy({ command, operands, options: { motion = [], from } }: CommandCall): string[] {
  const motionFiles = (from ?? motion).filter(isMotionFile);
  return command === 'sample' ? motionFiles : [...operands, ...motionFiles];
}

function stemOf(input: string): string {
  const name = basename(resolve(input));
  const format = formatNamedBy(name, INPUT_FORMATS);
  return (format ? name.slice(0, -format.length - 1) : name) || 'model';
}

/** Windows and macOS take names that differ only in case or in Unicode form for one. */
function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** A repeated name gets the first number that is no other input's own name. */
export function outputPaths(inputs: string[], folder: string, format: string): string[] {
  const stems = inputs.map(stemOf);
  const own = new Set(stems.map(folded));
  const taken = new Set<string>();
  return stems.map((stem) => {
    let name = stem;
    for (let copy = 2; taken.has(folded(name)) || (name !== stem && own.has(folded(name))); copy++)
      name = `${stem}-${copy}`;
    taken.add(folded(name));
    return join(folder, `${name}.${format}`);
  });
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
