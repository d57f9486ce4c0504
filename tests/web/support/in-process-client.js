import { ArrayCache } from '../../../web/worker/array-cache.ts';
import { tasks } from './studio.js';

const samples = new Map();

/** A sample is always the same, and slow to make. */
function perform(task, parameters) {
  if (task !== 'openSample') return tasks[task](...parameters);
  if (!samples.has(parameters[0])) samples.set(parameters[0], tasks.openSample(...parameters));
  return samples.get(parameters[0]);
}

/** As the worker's client, with the tasks in this process. What crosses is packed as it is between the threads. */
export class WorkerClient {
  page = new ArrayCache();
  worker = new ArrayCache();

  caller(signal) {
    return async (task, ...parameters) => {
      signal.throwIfAborted();
      const value = await perform(task, this.worker.unpack(this.page.pack(parameters)));
      signal.throwIfAborted();
      return this.page.unpack(this.worker.pack(value));
    };
  }
}
