// Runs the core off the page's thread.
import { expose } from 'comlink';
import { type Core, MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Wants } from '../engine/preview.ts';
import type { Stage } from '../engine/progress.ts';
import type { ErrorCode } from '../engine/types.ts';
import { ArrayCache } from './array-cache.ts';
import { Tasks } from './tasks.ts';

/** A thrown error would cross without its code. */
export type Reply = { value: unknown } | { refusal: { code: ErrorCode; message: string } };

/** What the worker says unasked: how far it has got, its threads, or a lock that it holds for as long as it lives. */
export type Bulletin = { stage: Stage; fraction: number } | { threads: number } | { lock: string };

const announce = (bulletin: Bulletin) => postMessage(bulletin);
/** Some builds of WebKit isolate a page and still give it no shared memory. */
const sharesMemory = crossOriginIsolated && 'SharedArrayBuffer' in globalThis;
/** Under load, Firefox now and then blocks this worker for good while the threaded core starts. */
const startsThreads = sharesMemory && !navigator.userAgent.includes('Firefox/');
const threads = startsThreads ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
let core: Core | undefined;
const arrays = new ArrayCache();

function unloadable(what: string): never {
  const cure = 'check the connection, and that this browser runs WebAssembly with SIMD';
  throw new SinewError('unsupported', `${what} could not be loaded; ${cure}.`);
}

/** The first picture, which is of a sample that has a skeleton, does not wait for the recogniser. */
async function tasksFor(task: keyof Tasks, parameters: unknown[]): Promise<Tasks> {
  core ??= await loadCore(threads).catch(() => unloadable("Sinew's core"));
  const showsOnly =
    task === 'openSample' ? parameters[0] === 'person' : task === 'preview' && !(parameters[1] as Wants).rival;
  if (!showsOnly) await core.loadRecogniser().catch(() => unloadable("Sinew's recogniser"));
  return new Tasks(core, (stage, fraction) => announce({ stage, fraction }));
}

export async function perform(task: keyof Tasks, packed: unknown): Promise<Reply> {
  const parameters = arrays.unpack(packed) as unknown[];
  try {
    const tasks = (await tasksFor(task, parameters)) as unknown as Record<
      keyof Tasks,
      (...parameters: unknown[]) => unknown
    >;
    return { value: arrays.pack(await tasks[task](...parameters)) };
  } catch (error) {
    if (!(error instanceof SinewError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

expose(perform);
announce({ threads });

if (isSecureContext) {
  const lock = crypto.randomUUID();
  void navigator.locks.request(lock, () => new Promise(() => announce({ lock }))).catch(() => undefined);
}
