import { signal } from '@preact/signals';
import { Vector2 } from 'three';
import { rounded } from '../../engine/recipe.ts';
import { nameOf } from '../../engine/rig.ts';
import { type Player, frameAt } from '../../project/player.ts';
import type { Reviewer } from '../../project/reviewer.ts';
import { CLIP_NAME_LENGTH, type Pin } from '../../share/note.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Viewport } from '../../viewport/viewport.ts';
import type { ScenePointer } from '../scene/scene.tsx';

/** CSS pixels that a pointer may slip during a click, and more for a finger. */
const SLIP = 8;

/** Takes a reviewer's next click on the skin, or the place of a crosshair that the keys move, for a new note. */
export class Pinning implements ScenePointer {
  readonly held = signal(undefined);
  readonly markers = signal(undefined);
  readonly active = signal(false);
  /** The note that was last pinned, for its words to be typed. */
  readonly pinned = signal<Pin | undefined>(undefined);
  /** Whether the last try was beside the character. */
  readonly missed = signal(false);
  reviewer?: Reviewer;
  private viewport?: Viewport;

  constructor(private readonly player: Player) {}

  attach(canvas: HTMLCanvasElement, viewport: Viewport, until: AbortSignal): void {
    this.viewport = viewport;
    const start = new Vector2();
    canvas.addEventListener('pointerdown', ({ clientX, clientY }) => start.set(clientX, clientY), { signal: until });
    const click = ({ clientX, clientY }: MouseEvent) => {
      if (this.active.value && start.distanceTo(new Vector2(clientX, clientY)) <= SLIP) this.pinAt(start);
    };
    canvas.addEventListener('click', click, { signal: until });
  }

  /** The character holds still, on a whole frame, while a place is chosen. */
  toggle(): void {
    const { reviewer, player } = this;
    this.missed.value = false;
    this.active.value = !this.active.value && !!reviewer?.replying && !reviewer.full.value && !!player.exhibit.value;
    if (this.active.value && !player.view.value.rest) player.step(0);
  }

  /** The name of the joint that leads the skin at a point of the canvas. */
  partAt(point: Vector2): string | undefined {
    const probe = this.probeAt(point);
    const joint = probe?.partAt(point, false);
    return joint === undefined ? undefined : nameOf(probe!.character.exhibit.character.labels, joint);
  }

  pinAt(point: Vector2): void {
    const { player, viewport } = this;
    const skin = this.probeAt(point)?.skinAt(point);
    this.missed.value = !skin;
    if (!skin) return;
    const { clips, clip: shown } = player.exhibit.value!;
    const clip = player.view.value.rest ? undefined : clips.find(({ key }) => key === shown);
    const { yaw, pitch, span } = viewport!.cameraView!;
    player.playing.value = this.active.value = false;
    this.pinned.value = this.reviewer!.add({
      place: skin.atBind.toArray().map(rounded) as Pin['place'],
      clip: clip && { key: clip.key, name: clip.name.slice(0, CLIP_NAME_LENGTH) },
      frame: clip ? frameAt(player.seconds.value) : 0,
      camera: { yaw: Math.round(yaw), pitch: Math.round(pitch), span: Number(span.toPrecision(3)) },
    });
  }

  /** Another version that plays beside the character is not under review. */
  private probeAt(point: Vector2): Probe | undefined {
    const probe = this.viewport?.probe(point);
    return probe?.character.exhibit === this.player.exhibit.value ? probe : undefined;
  }
}
