import { openAsBlob } from 'node:fs';
import { readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Character } from '../engine/types.ts';
import { OUTPUT_FORMATS, formatNamedBy } from '../formats/kinds.ts';
import type { Model } from '../formats/model.ts';
import { type ReadOptions, readModel } from '../formats/read.ts';
import { type FindSideFile, sameFileName } from '../formats/side-files.ts';
import { writeModel } from '../formats/write.ts';

/** Puts the path before a refusal, and makes one of a failed system call. */
function blaming(path: string, error: unknown): unknown {
  if (error instanceof SinewError) return new SinewError(error.code, `${path}: ${error.message}`);
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new SinewError('bad-input', `${path}: ${reason}.`) : error;
}

/** Looks where the reference says and then beside the model, but never outside the model's folder. */
function findBeside(modelPath: string): FindSideFile {
  return async (reference) => {
    const home = await realpath(dirname(modelPath));
    const stated = await realpath(resolve(home, dirname(reference.replaceAll('\\', '/')))).catch(() => home);
    for (const folder of stated.startsWith(join(home, sep)) ? [stated, home] : [home]) {
      const entries = await readdir(folder, { withFileTypes: true });
      const entry = entries.find((one) => one.isFile() && sameFileName(one.name, reference));
      if (entry) return openAsBlob(join(folder, entry.name));
    }
    return undefined;
  };
}

export async function load(core: Core, path: string, options: ReadOptions = {}): Promise<Model> {
  try {
    if (!(await stat(path)).isFile()) throw new SinewError('bad-input', 'This is not a file.');
    return await readModel(core, path, await openAsBlob(path), { ...options, findSideFile: findBeside(path) });
  } catch (error) {
    throw blaming(path, error);
  }
}

/** The file appears whole or not at all. */
export async function save(core: Core, path: string, character: Character): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, await writeModel(core, character, formatNamedBy(path, OUTPUT_FORMATS)!));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw blaming(path, error);
  }
}
