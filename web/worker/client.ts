import { wrap } from 'comlink';
import { SinewError } from '../engine/errors.ts';
import type { OnProgress } from '../engine/progress.ts';
import { ArrayCache } from './array-cache.ts';
import type { Tasks } from './tasks.ts';
import type { Bulletin, Reply, perform } from './worker.ts';

export type Call = <Task extends keyof Tasks>(
  task: Task,
  ...parameters: Parameters<Tasks[Task]>
) => Promise<Awaited<ReturnType<Tasks[Task]>>>;

/** One worker, from its start until it is stopped or dies. */
class Connection {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly perform = wrap<typeof perform>(this.worker);
  readonly arrays = new ArrayCache();
  private readonly life = new AbortController();
  readonly ended = this.life.signal;
  onProgress?: OnProgress;

  constructor(onThreads: (threads: number) => void) {
    const onError = (event: ErrorEvent) => this.end(new Error(event.message || 'its worker did not start'));
    const onMessage = ({ data }: MessageEvent<Bulletin | object>) => {
      if ('stage' in data) this.onProgress?.(data.stage, data.fraction);
      if ('threads' in data) onThreads(data.threads);
      // A worker that is killed sends no event, but it does let go of its lock.
      if ('lock' in data) void navigator.locks.request(data.lock, () => this.end(new Error('its worker stopped')));
    };
    // Comlink holds the worker for as long as `perform` lives, so a listener that stayed would keep the last arrays for ever.
    this.worker.addEventListener('error', onError, { signal: this.ended });
    this.worker.addEventListener('message', onMessage, { signal: this.ended });
  }

  end(reason: unknown): void {
    this.worker.terminate();
    this.life.abort(reason);
  }
}

/** The page's end of the worker, for one call at a time. After an abort or a crash, the next call starts another. */
export class WorkerClient {
  private connection: Connection;

  constructor(private readonly onThreads: (threads: number) => void) {
    this.connection = new Connection(onThreads);
  }

  /** Frees the worker's memory, until the next call. */
  close(): void {
    this.connection.end(new Error('its worker was closed'));
  }

  /** Its calls reject with a SinewError if the core refuses, and with the signal's reason if that is aborted. */
  caller(signal: AbortSignal, onProgress?: OnProgress): Call {
    return async (task, ...parameters) => {
      signal.throwIfAborted();
      if (this.connection.ended.aborted) this.connection = new Connection(this.onThreads);
      const { connection } = this;
      connection.onProgress = onProgress;
      const finished = new AbortController();
      const reply = await new Promise<Reply>((resolve, reject) => {
        const whileRunning = { signal: finished.signal };
        connection.ended.addEventListener('abort', () => reject(connection.ended.reason as Error), whileRunning);
        signal.addEventListener('abort', () => connection.end(signal.reason), whileRunning);
        connection
          .perform(task, connection.arrays.pack(parameters))
          .then(resolve, (error: unknown) => connection.end(error));
      }).finally(() => finished.abort());

      if ('refusal' in reply) throw new SinewError(reply.refusal.code, reply.refusal.message);
      return connection.arrays.unpack(reply.value) as never;
    };
  }
}
