import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MathUtils, Vector2 } from 'three';
import type { Pinning } from './pinning.ts';

const WAYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** CSS pixels for each press, and with Shift. */
const STEP = { plain: 16, fine: 2 };

/** The keyboard's pointer. It begins at the middle of the picture, and says what it is over. */
export function Crosshair({ pinning }: { pinning: Pinning }) {
  const button = useRef<HTMLButtonElement>(null);
  const [{ point, part }, setAim] = useState<{ point: Vector2; part?: string }>({ point: new Vector2() });
  const [moved, setMoved] = useState(false);
  const aim = (x: number, y: number) => {
    const { left, right, top, bottom } = button.current!.closest('.clearing')!.getBoundingClientRect();
    const to = new Vector2(MathUtils.clamp(x, left, right), MathUtils.clamp(y, top, bottom));
    setAim({ point: to, part: pinning.partAt(to) });
  };
  useLayoutEffect(() => {
    const { x, y, width, height } = button.current!.closest('.clearing')!.getBoundingClientRect();
    aim(x + width / 2, y + height / 2);
    button.current!.focus();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    const way = WAYS[event.key];
    if (!way && event.key !== 'Enter') return;
    // The arrows would turn the camera too.
    event.stopPropagation();
    event.preventDefault();
    setMoved(true);
    const step = event.shiftKey ? STEP.fine : STEP.plain;
    if (way) aim(point.x + step * way[0], point.y + step * way[1]);
    else pinning.pinAt(point);
  };
  return (
    <button
      class={moved ? 'crosshair moved' : 'crosshair'}
      ref={button}
      style={{ left: `${point.x}px`, top: `${point.y}px` }}
      aria-label="Pin the note here. The arrow keys move this."
      onKeyDown={onKeyDown}
      onClick={() => pinning.pinAt(point)}
    >
      <small class="card" aria-live="polite">
        {part ?? 'Off the character'}
      </small>
    </button>
  );
}
