import { type ReadonlySignal, batch, computed, effect, signal } from '@preact/signals';
import type { Exhibit } from '../engine/preview.ts';
import type { Point } from '../engine/types.ts';
import { type CameraView, type Viewpoint, PLAIN_VIEW, type View } from '../engine/view.ts';

/** Each frames the whole character. */
export const CAMERAS = {
  Front: { yaw: 0, pitch: 0, flat: true },
  Side: { yaw: 90, pitch: 0, flat: true },
  '3D': {},
} as const;

/** The page counts frames at this rate, whatever a clip's own keys are. */
export const FRAMES_PER_SECOND = 30;

export function frameAt(seconds: number): number {
  return Math.round(seconds * FRAMES_PER_SECOND);
}

/** A place that is pointed out on the character, and rides its skin. */
export interface Mark {
  key: string;
  /** In model space, at bind. */
  place: Point;
  /** A character or two to show on it, and all that it stands for. */
  label: string;
  title: string;
  /** If it is about one moment of the clip on show. It is then on the timeline too, and faint at other frames. */
  seconds?: number;
  chosen?: boolean;
  onChoose?: () => void;
}

const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** How a character is being watched: the clock of its clip, the camera, and what is shown with it. */
export class Player {
  readonly view = signal(PLAIN_VIEW);
  readonly camera = signal<Partial<CameraView>>({});
  readonly playing = signal(!prefersStillness());
  readonly speed = signal(1);
  /** Within the clip. */
  readonly seconds = signal(0);
  readonly laps = signal(0);
  readonly duration = computed(() => this.exhibit.value?.playback?.times.at(-1) ?? 0);
  readonly running = computed(() => this.playing.value && this.duration.value > 0 && !this.view.value.rest);
  /** The selected joint's number, or -1. */
  readonly joint = computed(() => this.exhibit.value?.keys.indexOf(this.view.value.joint ?? '') ?? -1);
  /** By whatever put them there. */
  readonly marksBy = signal<Record<string, Mark[]>>({});
  readonly marks = computed(() => Object.values(this.marksBy.value).flat());
  /** What the camera is to be aimed at, once the character has been posed. */
  readonly sought = signal<{ place: Point; camera: Partial<CameraView> } | undefined>(undefined);

  constructor(readonly exhibit: ReadonlySignal<Exhibit | undefined>) {
    effect(() => (this.running.value ? this.run() : undefined));
  }

  look(change: Partial<View>): void {
    this.view.value = { ...this.view.value, ...change };
  }

  togglePlaying(): void {
    batch(() => {
      this.playing.value = !this.running.value;
      if (this.playing.value) this.look({ rest: false });
    });
  }

  seek(seconds: number): void {
    batch(() => {
      this.seconds.value = seconds;
      this.laps.value = 0;
    });
  }

  /** Stops at a moment of the clip. */
  scrub(seconds: number): void {
    batch(() => {
      this.playing.value = false;
      this.look({ rest: false });
      this.seek(Math.min(Math.max(seconds, 0), this.duration.value));
    });
  }

  /** Stops that many frames on, or back. */
  step(frames: number): void {
    this.scrub((frameAt(this.seconds.value) + frames) / FRAMES_PER_SECOND);
  }

  /** Centres a place at bind, where the pose has it. What `camera` leaves out is chosen to face the skin there. */
  goTo(place: Point, camera: Partial<CameraView> = {}): void {
    this.sought.value = { place, camera };
  }

  viewpoint(): Viewpoint {
    const short = (value: number) => Number(value.toPrecision(6));
    const { target, yaw, pitch, span, flat } = this.camera.peek();
    return {
      view: this.view.peek(),
      camera: {
        ...(target && { target: target.map(short) as typeof target }),
        ...(yaw !== undefined && pitch !== undefined && { yaw: short(yaw), pitch: short(pitch) }),
        ...(span && { span: short(span) }),
        ...(flat && { flat }),
      },
      clip: this.exhibit.peek()?.clip,
      seconds: Math.round(1000 * this.seconds.peek()) / 1000,
      speed: this.speed.peek(),
      playing: this.playing.peek(),
    };
  }

  adopt({ view, camera, seconds, speed, playing }: Viewpoint): void {
    batch(() => {
      this.view.value = view;
      this.camera.value = camera;
      this.speed.value = speed;
      this.playing.value = playing && !prefersStillness();
      this.seek(seconds);
    });
  }

  /** Starts the clock, and returns what stops it. */
  private run(): () => void {
    let before: number | undefined;
    const tick = (now: number) => {
      const seconds = this.seconds.value + (this.speed.value * (now - (before ?? now))) / 1000;
      before = now;
      request = requestAnimationFrame(tick);
      batch(() => {
        this.laps.value += Math.floor(seconds / this.duration.value);
        this.seconds.value = seconds % this.duration.value;
      });
    };
    let request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }
}
