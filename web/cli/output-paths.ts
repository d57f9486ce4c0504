// Where each of several inputs is written, so that no output replaces another, or anything that the call reads.
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { INPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import { UsageError } from './arguments.ts';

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
