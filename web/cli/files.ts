import { openAsBlob } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Character } from '../engine/types.ts';
import type { Model } from '../formats/model.ts';
import { extensionOf, readModel } from '../formats/read.ts';
import { type OutputFormat, writeModel } from '../formats/write.ts';

/** Puts the path before a refusal, and makes one of a failed system call. */
function blaming(path: string, error: unknown): unknown {
  if (error instanceof SinewError) return new SinewError(error.code, `${path}: ${error.message}`);
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new SinewError('bad-input', `${path}: ${reason}.`) : error;
}

export async function load(core: Core, path: string): Promise<Model> {
  try {
    if (!(await stat(path)).isFile()) throw new SinewError('bad-input', 'This is not a file.');
    return await readModel(core, path, await openAsBlob(path));
  } catch (error) {
    throw blaming(path, error);
  }
}

/** The file appears whole or not at all. */
export async function save(core: Core, path: string, character: Character): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await writeFile(partial, await writeModel(core, character, extensionOf(path) as OutputFormat));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw blaming(path, error);
  }
}
