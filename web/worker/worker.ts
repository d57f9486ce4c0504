// Runs the core off the page's thread.
import { expose } from 'comlink';
import { MOST_THREADS, loadCore } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Stage } from '../engine/pipeline.ts';
import type { ErrorCode } from '../engine/types.ts';
import { Ledger } from './ledger.ts';
import { Tasks } from './tasks.ts';

/** A thrown error would cross without its code. */
export type Reply = { value: unknown } | { refusal: { code: ErrorCode; message: string } };

/** What the worker says unasked: how far it has got, its threads, or a lock that it holds for as long as it lives. */
export type Bulletin = { stage: Stage; fraction: number } | { threads: number } | { lock: string };

const announce = (bulletin: Bulletin) => postMessage(bulletin);
const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
const loading = loadCore(threads).then((core) => new Tasks(core, (stage, fraction) => announce({ stage, fraction })));
const ledger = new Ledger();

export async function perform(task: keyof Tasks, packed: unknown): Promise<Reply> {
  const parameters = ledger.unpack(packed) as unknown[];
  const tasks = (await loading) as unknown as Record<keyof Tasks, (...parameters: unknown[]) => unknown>;
  try {
    return { value: ledger.pack(await tasks[task](...parameters)) };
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
