import { batch, computed, effect, signal } from '@preact/signals';
import type { Blending } from '../engine/types.ts';
import type { Project } from './project.ts';

/** The clock of the open character's clip, and what is shown with it. */
export class Player {
  readonly playing = signal(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  readonly skeleton = signal(true);
  readonly blending = signal<Blending>('linear');
  /** Within the clip. */
  readonly seconds = signal(0);
  readonly laps = signal(0);
  readonly duration = computed(() => this.project.document.value?.preview.playback?.times.at(-1) ?? 0);

  constructor(private readonly project: Project) {
    // New weights leave the clock where it is, so that two methods can be compared on one pose.
    computed(() => `${project.document.value?.name} ${project.document.value?.preview.playback?.name}`).subscribe(() =>
      this.seek(0),
    );
    effect(() => (this.playing.value && this.duration.value > 0 ? this.run() : undefined));
  }

  seek(seconds: number): void {
    batch(() => {
      this.seconds.value = seconds;
      this.laps.value = 0;
    });
  }

  /** Starts the clock, and returns what stops it. */
  private run(): () => void {
    let before: number | undefined;
    const tick = (now: number) => {
      const seconds = this.seconds.value + (now - (before ?? now)) / 1000;
      before = now;
      batch(() => {
        this.laps.value += Math.floor(seconds / this.duration.value);
        this.seconds.value = seconds % this.duration.value;
      });
      request = requestAnimationFrame(tick);
    };
    let request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }
}
