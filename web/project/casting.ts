import { signal } from '@preact/signals';
import { WorkerClient } from '../worker/client.ts';
import type { Autosave } from './autosave.ts';
import type { CastDesk } from './cast-desk.ts';
import type { Project } from './project.ts';
import { sweepScratch } from './scratch.ts';

/** The page's one cast, whose code is loaded when it is first wanted. */
export class Casting {
  readonly desk = signal<CastDesk | undefined>(undefined);
  /** Whether its sheet is shown in place of the editor. */
  readonly shown = signal(false);

  constructor(
    private readonly project: Project,
    private readonly autosave: Autosave,
  ) {
    sweepScratch().catch(() => undefined);
    addEventListener('beforeunload', (event) => {
      if (this.desk.value?.unsaved.value) event.preventDefault();
    });
  }

  /** They join the cast that there is, or begin one. */
  async add(files: File[]): Promise<void> {
    const { CastDesk } = await import('./cast-desk.ts');
    this.desk.value ??= new CastDesk(this.project, this.autosave, new WorkerClient(() => undefined));
    void this.desk.value.cast.add(files);
    this.show();
  }

  show(): void {
    this.desk.value?.takeBack();
    this.shown.value = true;
  }

  discard(): void {
    void this.desk.value?.discard();
    this.shown.value = false;
    this.desk.value = undefined;
  }
}
