// The inputs of a call with an output folder, where a folder of several models stands for each of them.
import { basename, join, resolve } from 'node:path';
import { stemOf, stemsInFolder } from '../cast/names.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { inputsAmong } from '../formats/bundle.ts';
import { MODEL_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import { type FindSideFile, findInCast } from '../formats/side-files.ts';
import type { CommandCall } from './arguments.ts';
import { bundleOf, load } from './files.ts';

export interface Input {
  path: string;
  /** Without it, side files are looked for on disk. */
  findSideFile?: FindSideFile;
}

/** `stem` is what its output would be called if no other were. */
type NamedInput = Input & { stem: string };

async function inputsIn(operand: string): Promise<NamedInput[]> {
  // What is no folder, or cannot be listed, is read or refused in its turn.
  const files = await bundleOf(operand).catch(() => []);
  const models = files.filter(({ name }) => formatNamedBy(name, MODEL_FORMATS));
  const paths = models.length === 1 || files.length === 0 ? [] : inputsAmong(files).map(({ name }) => name);
  if (paths.length === 0) return [{ path: operand, stem: stemOf(basename(resolve(operand))) }];
  return stemsInFolder(paths).map((stem, i) => ({
    path: join(operand, paths[i]!),
    stem,
    findSideFile: (reference) => findInCast(paths[i]!, files)(reference),
  }));
}

/** A file of a folder that the call names as a motion is not also an input. */
export async function inputsOf({ command, operands, options }: CommandCall): Promise<NamedInput[]> {
  if (command === 'sample') return operands.map((path) => ({ path, stem: path }));
  const motions = (options.from ?? options.motion ?? []).map((value) => resolve(value));
  const inputs = (await Promise.all(operands.map(inputsIn))).flat();
  return inputs.filter(({ path }) => operands.includes(path) || !motions.includes(resolve(path)));
}

/** `rig` refuses a file of clips for having no skin. For one that was only found in a folder, this is the cure. */
export async function refusalOfMotion(core: Core, { path, findSideFile }: Input): Promise<SinewError | undefined> {
  const model = findSideFile && (await load(core, path, { findSideFile }).catch(() => undefined));
  if (!model || model.character.body.mesh.triangles.length > 0 || model.character.clips.length === 0) return undefined;
  return new SinewError('unsupported', 'It has only motion; name it with --motion to give it to each character.');
}
