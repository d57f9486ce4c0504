import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import { SinewError, messageOf } from '../engine/errors.ts';
import type { OnProgress, Sample, Stage } from '../engine/pipeline.ts';
import type { BindOptions } from '../engine/types.ts';
import { type OutputFormat, modelsAmong } from '../formats/kinds.ts';
import { WorkerClient } from '../worker/client.ts';
import type { Opened } from '../worker/worker.ts';

export interface OpenDocument extends Opened {
  /** The file's name without its extension. */
  name: string;
  /** What the user chose for its weights. */
  bindOptions?: Partial<BindOptions>;
}

export interface Job {
  subject: string;
  stage: Stage | 'writing';
  /** Of this stage, from 0 to 1. */
  fraction: number;
}

/** The open character and the work under way. The document changes only when a job has wholly succeeded. */
export class Project {
  readonly document = signal<OpenDocument | undefined>(undefined);
  readonly job = signal<Job | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);

  private readonly client = new WorkerClient();
  private running?: AbortController;

  async openSample(name: Sample): Promise<void> {
    await this.perform({ subject: `Sample ${name}`, stage: 'sculpting', fraction: 0 }, async (aborted, onProgress) => {
      const opened = await this.client.run(aborted, (remote) => remote.openSample(name, proxy(onProgress)));
      this.document.value = { ...opened, name };
    });
  }

  /** One model, with any files that it refers to. */
  async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const models = modelsAmong(files);
    const file = models[0];
    if (!file || models.length > 1) {
      this.problem.value = `Sinew opens one model at a time, and ${models.length} of these files are models.`;
      return;
    }
    await this.perform({ subject: file.name, stage: 'reading', fraction: 0 }, async (aborted, onProgress) => {
      const opened = await this.client.run(aborted, (remote) => remote.openFile(file, files, proxy(onProgress)));
      this.document.value = { ...opened, name: file.name.replace(/(?<=.)\.[^.]*$/, '') };
    });
  }

  async rebind(bindOptions: Partial<BindOptions>): Promise<void> {
    const document = this.document.value;
    if (!document) return;
    const { name, character, warnings } = document;
    await this.perform({ subject: name, stage: 'binding', fraction: 0 }, async (aborted, onProgress) => {
      const bound = await this.client.run(aborted, (remote) =>
        remote.rebind({ character, warnings }, bindOptions, proxy(onProgress)),
      );
      this.document.value = { ...document, ...bound, bindOptions };
    });
  }

  /** The open character as a file; nothing if that is cancelled or fails. */
  async write(format: OutputFormat): Promise<File | undefined> {
    const document = this.document.value;
    if (!document) return undefined;
    const subject = `${document.name}.${format}`;
    return this.perform({ subject, stage: 'writing', fraction: 0 }, async (aborted) => {
      return new File([await this.client.run(aborted, (remote) => remote.write(document.character, format))], subject);
    });
  }

  cancel(): void {
    this.running?.abort();
    this.job.value = undefined;
  }

  /** A new job cancels the one under way. */
  private async perform<Value>(
    job: Job,
    work: (aborted: AbortSignal, onProgress: OnProgress) => Promise<Value>,
  ): Promise<Value | undefined> {
    this.cancel();
    const controller = (this.running = new AbortController());
    this.job.value = job;
    this.problem.value = undefined;
    try {
      return await work(controller.signal, (stage, fraction) => {
        // Progress comes on a channel of its own, and may arrive after the job has ended.
        if (!controller.signal.aborted) this.job.value = { ...job, stage, fraction };
      });
    } catch (error) {
      const cause = error instanceof SinewError ? error.message : `Sinew failed unexpectedly (${messageOf(error)}).`;
      if (!controller.signal.aborted) this.problem.value = `${job.subject}: ${cause}`;
      return undefined;
    } finally {
      if (this.running === controller) this.cancel();
    }
  }
}
