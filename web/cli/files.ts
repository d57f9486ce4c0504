import { openAsBlob } from 'node:fs';
import { readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Core } from '../engine/core.ts';
import { SinewError, checkLimit } from '../engine/errors.ts';
import { BUNDLE_LIMITS, isHidden } from '../formats/bundle.ts';
import type { Model } from '../formats/model.ts';
import { type ReadOptions, readBundle, readModel } from '../formats/read.ts';
import { type FindSideFile, bestMatch, stepsOf } from '../formats/side-files.ts';

/** Where exporters and model sites put a model's images, whatever its references say. */
const TEXTURE_FOLDER = /^textures$|\.fbm$/i;

/** Puts the path before a refusal, and makes one of a failed system call. */
export function blaming(path: string, error: unknown): unknown {
  if (error instanceof SinewError) return new SinewError(error.code, `${path}: ${error.message}`);
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new SinewError('bad-input', `${path}: ${reason}.`) : error;
}

/** Unread. Node gives a file's size modulo 4 GiB, by which a huge one would pass for small. */
async function fileAt(path: string, name = path): Promise<File> {
  const file = new File([await openAsBlob(path)], name);
  return Object.defineProperty(file, 'size', { value: (await stat(path)).size });
}

/** Paths from `home`, through the folders that `enters` picks. Links are not followed, so none leads out of it. */
async function* filesUnder(home: string, enters: (name: string) => boolean, folder = ''): AsyncGenerator<string> {
  for (const entry of await readdir(join(home, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (entry.isFile()) yield path;
    else if (entry.isDirectory() && enters(entry.name)) yield* filesUnder(home, enters, path);
  }
}

/** The model's folder may hold much else, so only the folders that a reference could mean are searched. */
function findBeside(modelPath: string): FindSideFile {
  const home = dirname(modelPath);
  return async (reference) => {
    const stated = stepsOf(reference);
    const enters = (name: string) => TEXTURE_FOLDER.test(name) || stated.includes(stepsOf(name).join());
    const paths = [];
    for await (const path of filesUnder(home, enters)) paths.push(path);
    const path = bestMatch(paths, reference);
    return path === undefined ? undefined : fileAt(join(home, path));
  };
}

export async function bundleOf(folder: string): Promise<File[]> {
  const bundle: File[] = [];
  for await (const path of filesUnder(folder, (name) => !isHidden(name))) {
    if (!isHidden(path)) bundle.push(await fileAt(join(folder, path), path));
    checkLimit(bundle.length, BUNDLE_LIMITS.files, 'or more files');
  }
  return bundle;
}

export async function load(core: Core, path: string, options: ReadOptions = {}): Promise<Model> {
  try {
    const status = await stat(path);
    if (status.isDirectory()) return await readBundle(core, await bundleOf(path), options);
    if (!status.isFile()) throw new SinewError('bad-input', 'This is not a file.');
    return await readModel(core, path, await fileAt(path), {
      ...options,
      findSideFile: options.findSideFile ?? findBeside(path),
    });
  } catch (error) {
    throw blaming(path, error);
  }
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The file appears whole or not at all, and an interrupt leaves nothing in its place. */
export async function save(path: string, contents: Uint8Array | AsyncIterable<string>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const interrupted = new AbortController();
  // A listener is heard only between steps, so there is none while the core works, and an interrupt is then at once.
  const abort = (signal: NodeJS.Signals) => interrupted.abort(signal);
  for (const signal of INTERRUPTS) process.on(signal, abort);
  try {
    await writeFile(partial, contents, { signal: interrupted.signal });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw blaming(path, error);
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, abort);
    if (interrupted.signal.aborted) process.kill(process.pid, interrupted.signal.reason as NodeJS.Signals);
  }
}
