import type { Side } from '../engine/sides.ts';
import { type Size, layoutOf } from './frames.ts';
import { panesOf } from './panes.ts';

const COLOURS = { ground: '#dfe2e6', line: '#b4bac3', ink: '#1b2027', faint: '#565e6a' };

/** An opaque picture that frames and words are laid on. */
export class Plate {
  readonly canvas: OffscreenCanvas;
  private readonly context: OffscreenCanvasRenderingContext2D;

  /** `type` is the height of its letters, in pixels. */
  constructor(
    { width, height }: Size,
    private readonly type: number,
  ) {
    this.canvas = new OffscreenCanvas(width, height);
    this.context = this.canvas.getContext('2d')!;
    this.clear();
  }

  clear(): void {
    this.context.fillStyle = COLOURS.ground;
    this.context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  lay(frame: HTMLCanvasElement, x = 0): void {
    this.context.drawImage(frame, x, 0);
  }

  /** Names the sides of a frame of that size at its corner, if there are two, and rules a line between them. */
  label(sides: Side[], frame: Size): void {
    if (sides.length < 2) return;
    const { context, type, canvas } = this;
    const layout = layoutOf(frame);
    panesOf(layout, sides.length).forEach(({ pane }, i) => {
      const [x, y] = [layout.ratio * pane.x, layout.ratio * pane.y];
      const room = (pane.width < layout.width ? layout.ratio * pane.width : canvas.width) - 2 * type;
      context.fillStyle = COLOURS.line;
      if (i > 0) context.fillRect(x, y, x > 0 ? 1 : canvas.width, x > 0 ? canvas.height : 1);
      this.pen('ink', 'left').fillText(sides[i]!.label ?? '', x + type, y + 1.2 * type, room);
      this.pen('faint', 'left').fillText(sides[i]!.remark ?? '', x + type, y + 2.5 * type, room);
    });
  }

  /** Centred on that point. */
  caption(text: string, x: number, y: number): void {
    this.pen('faint', 'center').fillText(text, x, y);
  }

  private pen(colour: 'ink' | 'faint', textAlign: CanvasTextAlign) {
    const font = `${colour === 'ink' ? `600 ${this.type}` : 0.85 * this.type}px system-ui, sans-serif`;
    return Object.assign(this.context, { font, fillStyle: COLOURS[colour], textAlign, textBaseline: 'middle' });
  }
}
