import { type Remote, wrap } from 'comlink';
import { SinewError } from '../engine/errors.ts';
import type { Reply, WorkerApi } from './worker.ts';

/** The page's end of the worker. An abort or a crash discards the worker, and the next call starts another. */
export class WorkerClient {
  private current?: { worker: Worker; remote: Remote<WorkerApi> };

  /** Rejects with a SinewError if the core refuses, and with the signal's reason if it is aborted. */
  async run<Value>(signal: AbortSignal, call: (remote: Remote<WorkerApi>) => Promise<Reply<Value>>): Promise<Value> {
    const { worker, remote } = (this.current ??= WorkerClient.start());
    const finished = new AbortController();
    const discard = () => {
      worker.terminate();
      if (this.current?.worker === worker) this.current = undefined;
    };

    const reply = await new Promise<Reply<Value>>((resolve, reject) => {
      const fail = (reason: Error) => {
        discard();
        reject(reason);
      };
      signal.addEventListener('abort', () => fail(signal.reason as Error), { signal: finished.signal });
      worker.addEventListener('error', (event) => fail(new Error(event.message || 'its worker did not start')), {
        signal: finished.signal,
      });
      call(remote).then(resolve, fail);
    }).finally(() => finished.abort());

    if ('refusal' in reply) throw new SinewError(reply.refusal.code, reply.refusal.message);
    return reply.value;
  }

  private static start() {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    return { worker, remote: wrap<WorkerApi>(worker) };
  }
}
