import { computed, signal } from '@preact/signals';
import { Vector2 } from 'three';
import { nameOf } from '../../engine/rig.ts';
import type { Studio } from '../../project/studio.ts';
import type { Moment } from '../../viewport/character-view.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Viewport } from '../../viewport/viewport.ts';
import type { ScenePointer } from '../scene/scene.tsx';
import { declare } from './declare.ts';
import { dragJoint } from './drag-joint.ts';
import type { Gesture } from './gesture.ts';
import { paint } from './paint.ts';
import { placeMarker } from './place-marker.ts';
import { turnBone } from './turn-bone.ts';

/** CSS pixels that a pointer may slip during a click. */
const SLIP = 3;

interface Press {
  id: number;
  start: Vector2;
  probe: Probe;
  moved: boolean;
  /** Without one, a drag is the camera's. */
  gesture?: Gesture;
}

const pointOf = ({ clientX, clientY }: PointerEvent) => new Vector2(clientX, clientY);

/** Gives each press on the canvas to the tool in hand, or else to the camera. */
export class Pointer implements ScenePointer {
  readonly held = signal<Moment['held']>(undefined);
  /** Where it is over the canvas, and the name of a joint that could be dragged there. */
  readonly hover = signal<{ point: Vector2; joint?: string } | undefined>(undefined);
  readonly markers = computed(() => this.studio.tools.marking.value?.clicks.map(({ point }) => point));
  private press?: Press;

  constructor(private readonly studio: Studio) {}

  attach(canvas: HTMLCanvasElement, viewport: Viewport, until: AbortSignal): void {
    // In the capture phase, these come before the camera's own.
    const on = (
      type: `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`,
      listener: (event: PointerEvent) => void,
    ) => canvas.addEventListener(type, listener, { capture: true, signal: until });
    on('pointerdown', (event) => {
      if (!this.press) this.begin(event, viewport);
      else this.press.moved = true;
      if (!this.press?.gesture) return;
      event.stopImmediatePropagation();
      canvas.setPointerCapture(event.pointerId);
    });
    on('pointermove', (event) => this.move(event, viewport));
    on('pointerup', (event) => event.pointerId === this.press?.id && this.end());
    on('pointercancel', () => this.abandon());
    on('pointerleave', () => (this.hover.value = undefined));
  }

  escape(): void {
    if (this.press) this.abandon();
    else this.studio.tools.putDown();
  }

  private begin(event: PointerEvent, viewport: Viewport): void {
    const start = pointOf(event);
    const probe = event.button === 0 ? viewport.probe(start) : undefined;
    if (!probe) return;
    const plain = !event.altKey && !event.shiftKey && !event.ctrlKey && !event.metaKey;
    this.press = {
      id: event.pointerId,
      start,
      probe,
      moved: false,
      gesture: plain ? this.gestureAt(probe, start) : undefined,
    };
  }

  private gestureAt(probe: Probe, start: Vector2): Gesture | undefined {
    const { studio } = this;
    const { brush, posing, declaring } = studio.tools;
    if (brush.value) return paint(studio, probe, start, brush.value);
    if (declaring.value) return declare(studio, probe, start, declaring.value);
    if (posing.value) return turnBone(studio, probe, start);
    return this.dragsJoints() ? dragJoint(studio, probe, start, this.held) : undefined;
  }

  private dragsJoints(): boolean {
    const { tools, player } = this.studio;
    return tools.step.value === 'Skeleton' && player.view.value.skeleton && !tools.marking.value;
  }

  private move(event: PointerEvent, viewport: Viewport): void {
    const { press } = this;
    const point = pointOf(event);
    const probe = !press && this.dragsJoints() ? viewport.probe(point) : undefined;
    const joint = probe?.jointAt(point);
    this.hover.value = {
      point,
      joint: joint === undefined ? undefined : nameOf(probe!.character.exhibit.character.labels, joint),
    };
    if (event.pointerId !== press?.id) return;
    press.moved ||= point.distanceTo(press.start) > SLIP;
    if (press.moved) press.gesture?.move(point);
  }

  private end(): void {
    const { gesture, moved, probe, start } = this.press!;
    this.press = undefined;
    if (gesture && (moved || gesture.immediate)) void gesture.finish();
    if (!gesture && !moved) this.click(probe, start);
  }

  private abandon(): void {
    if (this.press?.gesture) void this.studio.project.abandonDraft();
    this.press = this.held.value = undefined;
  }

  private click(probe: Probe, point: Vector2): void {
    const { player, tools } = this.studio;
    const onPick = tools.picking.value;
    if (tools.marking.value) {
      placeMarker(this.studio, probe, point, tools.marking.value);
    } else if (onPick) {
      const skin = probe.skinAt(point);
      if (!skin) return;
      tools.putDown();
      onPick(skin.atBind.toArray());
    } else if (tools.step.value === 'Skeleton' || tools.step.value === 'Weights') {
      const joint = probe.partAt(point, player.view.value.skeleton);
      if (joint !== undefined) player.look({ joint: probe.character.exhibit.keys[joint] });
    }
  }
}
