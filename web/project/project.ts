import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import type { Edit } from '../engine/edits.ts';
import { SinewError, messageOf } from '../engine/errors.ts';
import type { OnProgress, Stage } from '../engine/pipeline.ts';
import type { Sample } from '../engine/settings.ts';
import type { MotionOptions } from '../engine/types.ts';
import { type OutputFormat, modelsAmong } from '../formats/kinds.ts';
import { WorkerClient } from '../worker/client.ts';
import type { Opened, Purpose } from '../worker/worker.ts';

export interface OpenDocument extends Opened {
  /** The file's name without its extension. */
  name: string;
}

const STAGE_OF: Record<Edit['kind'], Stage> = {
  refit: 'fitting',
  rebind: 'binding',
  'add-motion': 'animating',
  'correct-map': 'animating',
  'remove-clip': 'animating',
  'set-tissue': 'animating',
  'place-anchor': 'animating',
};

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

  /** For the clips that are added next. */
  readonly motionOptions = signal<Partial<MotionOptions>>({});
  /** Files whose clips were taken, or refused, though they have a model too. */
  readonly unopened = signal<File[] | undefined>(undefined);
  /** Waits for the user to point at a vertex. */
  readonly picking = signal<((vertex: number) => void) | undefined>(undefined);

  private readonly client = new WorkerClient();
  private running?: AbortController;
  /** Whether the open character is only the one that the page began with. */
  private onlyGreeting = true;
  private edits: Promise<unknown> = Promise.resolve();

  async greet(): Promise<void> {
    const opening = this.openSample('person');
    this.onlyGreeting = true;
    await opening;
  }

  async openSample(name: Sample): Promise<void> {
    this.onlyGreeting = false;
    await this.perform({ subject: `Sample ${name}`, stage: 'sculpting', fraction: 0 }, async (aborted, onProgress) => {
      const opened = await this.client.run(aborted, (remote) => remote.openSample(name, proxy(onProgress)));
      this.document.value = { ...opened, name };
    });
  }

  /** A first model is meant to be rigged, whatever clips it has. After that, a file with clips is meant for it. */
  dropFiles(files: File[]): Promise<void> {
    return this.openFiles(files, this.onlyGreeting ? 'model' : 'either');
  }

  /** One model or library of motion, with any files that it refers to. */
  async openFiles(files: File[], purpose: Purpose): Promise<void> {
    if (files.length === 0) return;
    const models = modelsAmong(files);
    const file = models[0];
    if (!file || models.length > 1) {
      this.problem.value = `Sinew opens one model at a time, and ${models.length} of these files are models.`;
      return;
    }
    await this.perform({ subject: file.name, stage: 'reading', fraction: 0 }, async (aborted, onProgress) => {
      const read = await this.client.run(aborted, (remote) => remote.openFile(file, files, purpose, proxy(onProgress)));
      if ('source' in read) {
        if (read.hasMesh && purpose === 'either') this.unopened.value = files;
        await this.apply(
          { kind: 'add-motion', motion: read.source, options: this.motionOptions.value },
          0,
          aborted,
          onProgress,
        );
      } else {
        this.document.value = { ...read, name: file.name.replace(/(?<=.)\.[^.]*$/, '') };
        this.onlyGreeting = false;
      }
    });
  }

  /** An edit that makes or takes away clips shows the first. */
  edit(edit: Edit): Promise<void> {
    const keepsClips = ['rebind', 'set-tissue', 'place-anchor'].includes(edit.kind);
    return this.enqueue(edit, keepsClips ? undefined : 0);
  }

  showClip(clip: number): Promise<void> {
    return this.enqueue(undefined, clip);
  }

  /** The open character as a file; nothing if that is cancelled or fails. */
  async write(format: OutputFormat, bakeTissue: boolean): Promise<File | undefined> {
    const document = this.document.value;
    if (!document) return undefined;
    const subject = `${document.name}.${format}`;
    return this.perform({ subject, stage: 'writing', fraction: 0 }, async (aborted) => {
      return new File(
        [await this.client.run(aborted, (remote) => remote.write(document.work.character, format, bakeTissue))],
        subject,
      );
    });
  }

  cancel(): void {
    this.running?.abort();
    this.job.value = undefined;
  }

  /** Edits wait for one another, since cancelling one would lose it. */
  private async enqueue(edit: Edit | undefined, clip: number | undefined): Promise<void> {
    const name = this.document.value?.name;
    await (this.edits = this.edits.then(() => {
      const document = this.document.value;
      if (!document || document.name !== name) return undefined;
      const job = { subject: document.name, stage: edit ? STAGE_OF[edit.kind] : 'animating', fraction: 0 } as const;
      return this.perform(job, (aborted, onProgress) => this.apply(edit, clip ?? document.clip, aborted, onProgress));
    }));
  }

  private async apply(
    edit: Edit | undefined,
    clip: number,
    aborted: AbortSignal,
    onProgress: OnProgress,
  ): Promise<void> {
    const document = this.document.value;
    if (!document) throw new SinewError('unsupported', 'It has only motion; open a model for it to move first.');
    const edited = await this.client.run(aborted, (remote) =>
      remote.edit(document.work, edit, clip, proxy(onProgress)),
    );
    this.document.value = { ...document, ...edited };
  }

  /** A new job cancels the one under way. */
  private async perform<Value>(
    job: Job,
    work: (aborted: AbortSignal, onProgress: OnProgress) => Promise<Value>,
  ): Promise<Value | undefined> {
    this.cancel();
    const controller = (this.running = new AbortController());
    this.job.value = job;
    this.problem.value = this.unopened.value = this.picking.value = undefined;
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
