import { effect } from '@preact/signals';
import type { CSSProperties, RefObject } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { MathUtils, Spherical, Vector2, Vector3 } from 'three';
import type { Exhibit } from '../../engine/preview.ts';
import { type Mark, type Player, frameAt } from '../../project/player.ts';
import type { Probe } from '../../viewport/probe.ts';
import type { Viewport } from '../../viewport/viewport.ts';

/** Of the character's size: the most that is seen around a place that the camera goes to. */
const CLOSE_UP = 0.6;
const STEEPEST_DEGREES = 50;

/** Shows these for as long as the component that asks is there. Give the same array until they change. */
export function useMarks(player: Player, marks: Mark[]): void {
  const id = useId();
  useEffect(() => {
    const put = (own: Mark[]) => void (player.marksBy.value = { ...player.marksBy.peek(), [id]: own });
    put(marks);
    return () => put([]);
  }, [player, id, marks]);
}

/** For the pointer alone: whatever makes marks also lists them, for the keyboard and for screen readers. */
export function MarkHead({ mark, style }: { mark: Mark; style?: CSSProperties }) {
  const { label, title, chosen, onChoose } = mark;
  return (
    <span class={chosen ? 'mark chosen' : 'mark'} style={style} title={title} aria-hidden="true" onClick={onChoose}>
      <span class={onChoose && 'choosable'}>{label}</span>
    </span>
  );
}

function aim(player: Player, probe: Probe): void {
  const sought = player.sought.peek();
  if (!sought) return;
  const { inScene, normal } = probe.follow(sought.place);
  const { theta, phi } = new Spherical().setFromVector3(normal);
  const pitch = MathUtils.clamp(90 - MathUtils.radToDeg(phi), -STEEPEST_DEGREES / 5, STEEPEST_DEGREES);
  const span = Math.min(
    sought.camera.span ?? Infinity,
    CLOSE_UP * Math.max(...probe.character.bounds.getSize(new Vector3())),
  );
  player.sought.value = undefined;
  player.camera.value = { yaw: MathUtils.radToDeg(theta), pitch, ...sought.camera, span, target: inScene.toArray() };
}

interface MarksProps {
  player: Player;
  viewport: RefObject<Viewport | null>;
  /** What the viewport has opened. */
  shown: Exhibit | undefined;
  clearing: RefObject<HTMLElement | null>;
}

/** The player's marks, over the canvas. They are moved with each picture, and not rendered again. */
export function Marks({ player, viewport, shown, clearing }: MarksProps) {
  const layer = useRef<HTMLDivElement>(null);
  const marks = player.marks.value;
  const needed = marks.length > 0 || !!player.sought.value;

  useLayoutEffect(() => {
    if (!needed) return undefined;
    const place = () => {
      const probe = viewport.current?.probe(new Vector2());
      if (!probe || probe.character.exhibit !== player.exhibit.peek()) return;
      aim(player, probe);
      const frame = player.view.peek().rest ? -1 : frameAt(player.seconds.peek());
      marks.forEach(({ place: atBind, seconds }, i) => {
        const { point, averted } = probe.follow(atBind);
        const element = layer.current!.children[i] as HTMLElement;
        element.style.translate = `${point.x}px ${point.y}px`;
        element.dataset.seen = averted || (seconds !== undefined && frameAt(seconds) !== frame) ? 'faintly' : 'plainly';
      });
    };
    let request = 0;
    const placeSoon = () => {
      request ||= requestAnimationFrame(() => {
        request = 0;
        place();
      });
    };
    const observer = new ResizeObserver(placeSoon);
    for (const element of [layer.current!, clearing.current!]) observer.observe(element);
    const stop = effect(() => {
      for (const cause of [player.view, player.camera, player.seconds, player.sought]) cause.valueOf();
      placeSoon();
    });
    return () => {
      stop();
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, [player, viewport, clearing, shown, marks, needed]);

  return (
    <div class="skin-marks" ref={layer}>
      {marks.map((mark) => (
        <MarkHead key={mark.key} mark={mark} />
      ))}
    </div>
  );
}
