/** A rectangle of the canvas, in CSS pixels. */
export interface Pane {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A canvas, and the part of it that the characters are centred in. */
export interface Layout {
  width: number;
  height: number;
  /** Pixels of the canvas to one of these. */
  ratio: number;
  clearing: Pane;
}

/** Width over height. In a clearing that is narrower, one pane is above the other. The labels' style sheet agrees. */
const STACKED_BELOW = 3 / 4;

/** An equal share of the clearing for each, and the `region` of the canvas that it may spill over. */
export function panesOf(layout: Layout, count: number): { pane: Pane; region: Pane }[] {
  const { x, y, width, height } = layout.clearing;
  const clearing = { x: Math.round(x), y, width: Math.max(width, 1), height: Math.max(height, 1) };
  const [start, extent] =
    width < STACKED_BELOW * height && count > 1 ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const share = Math.max(Math.floor(clearing[extent] / count), 1);
  return Array.from({ length: count }, (_, i) => {
    const at = clearing[start] + i * share;
    const [from, to] = [i === 0 ? 0 : at, i === count - 1 ? layout[extent] : at + share];
    return {
      pane: { ...clearing, [start]: at, [extent]: share },
      region: { x: 0, y: 0, width: layout.width, height: layout.height, [start]: from, [extent]: to - from },
    };
  });
}
