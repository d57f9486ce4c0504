import { signal } from '@preact/signals';
import { SinewError, messageOf } from '../engine/errors.ts';
import type { Stage } from '../engine/progress.ts';
import { type Call, WorkerClient } from '../worker/client.ts';

export interface Job {
  subject: string;
  /** A sentence that begins the message if it fails. The subject does otherwise. */
  failure?: string;
  stage: Stage | 'unpacking' | 'editing' | 'writing' | 'recording';
  /** Of this stage, from 0 to 1. */
  fraction?: number;
  /** It is not something that the user asked for in so many words, so it leaves the last message where it is. */
  incidental?: boolean;
  /** It is part of a gesture, which a progress bar would only get in the way of. */
  quiet?: boolean;
}

/** A call is ended by cancelling. Long work on the page's own thread must watch for that itself. */
type Task<Value> = (call: Call, cancelled: AbortSignal) => Value | Promise<Value>;

/** Runs the page's work in the order that it was asked for, and tells how that is going. */
export class Jobs {
  readonly current = signal<Job | undefined>(undefined);
  /** The current job as it began, which does not change with its progress. */
  readonly begun = signal<Job | undefined>(undefined);
  /** Counting the current one. */
  readonly waiting = signal(0);
  readonly problem = signal<string | undefined>(undefined);
  /** How many jobs have failed or been cancelled. */
  readonly setbacks = signal(0);
  readonly threads = signal(1);

  private readonly client = new WorkerClient((threads) => (this.threads.value = threads));
  private batch = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();

  /** Gives nothing if the job is cancelled or fails. */
  async run<Value>(job: Job, task: Task<Value>): Promise<Value | undefined> {
    const cancelled = this.batch.signal;
    this.waiting.value = this.waiting.peek() + 1;
    const done = this.queue.then(() => (cancelled.aborted ? undefined : this.attempt(job, task, cancelled)));
    this.queue = done;
    return done.finally(() => this.waiting.value--);
  }

  /** The current job, and all that wait behind it. */
  cancel(): void {
    this.batch.abort();
    this.batch = new AbortController();
  }

  private async attempt<Value>(job: Job, task: Task<Value>, cancelled: AbortSignal) {
    this.current.value = this.begun.value = job;
    if (!job.incidental) this.problem.value = undefined;
    try {
      return await task(
        this.client.caller(cancelled, (stage, fraction) => (this.current.value = { ...job, stage, fraction })),
        cancelled,
      );
    } catch (error) {
      const cause =
        error instanceof SinewError
          ? error.message
          : `Sinew failed unexpectedly (${messageOf(error)}). Your work is as it was before this step.`;
      this.setbacks.value++;
      const opening = job.failure ?? `${job.subject}:`;
      if (!cancelled.aborted) this.problem.value = cause.startsWith(opening) ? cause : `${opening} ${cause}`;
      return undefined;
    } finally {
      this.current.value = this.begun.value = undefined;
    }
  }
}
