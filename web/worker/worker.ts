// Runs the core off the page's thread.
import { expose } from 'comlink';
import { MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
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
const threads = sharesMemory ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
let loaded: Tasks | undefined;
const arrays = new ArrayCache();

async function loadTasks(): Promise<Tasks> {
  const core = await loadCore(threads).catch(() => {
    const cure = 'check the connection, and that this browser runs WebAssembly with SIMD';
    throw new SinewError('unsupported', `Sinew's core could not be loaded; ${cure}.`);
  });
  return new Tasks(core, (stage, fraction) => announce({ stage, fraction }));
}

export async function perform(task: keyof Tasks, packed: unknown): Promise<Reply> {
  const parameters = arrays.unpack(packed) as unknown[];
  try {
    loaded ??= await loadTasks();
    const tasks = loaded as unknown as Record<keyof Tasks, (...parameters: unknown[]) => unknown>;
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
