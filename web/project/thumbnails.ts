import { computed, signal } from '@preact/signals';
import type { Flipbook } from '../engine/flipbook.ts';
import type { Project } from './project.ts';

/** Pictures of the motions that can be generated for the open character, each drawn when it is first wanted. */
export class Thumbnails {
  readonly flipbooks = signal<Record<string, Flipbook>>({});

  private readonly wanted = new Set<string>();
  private drawing = false;

  constructor(private readonly project: Project) {
    const subject = computed(() => {
      const document = project.document.value;
      return `${document?.id ?? ''} ${document?.work.rig.anatomy.body ?? ''}`;
    });
    subject.subscribe(() => (this.flipbooks.value = {}));
  }

  /** Returns what takes the wish back. */
  want(motion: string): () => void {
    this.wanted.add(motion);
    if (!this.drawing) void this.draw();
    return () => this.wanted.delete(motion);
  }

  /** One job each, so that an edit waits for no more than one. */
  private async draw(): Promise<void> {
    this.drawing = true;
    for (const motion of this.wanted) {
      this.wanted.delete(motion);
      await this.project.withDocument({ stage: 'animating', incidental: true, quiet: true }, async (call, { work }) => {
        if (motion in this.flipbooks.value || !work.repertoire.includes(motion)) return;
        const { flipbook } = await call('flipbook', work, motion);
        if (flipbook) this.flipbooks.value = { ...this.flipbooks.value, [motion]: flipbook };
      });
    }
    this.drawing = false;
  }
}
