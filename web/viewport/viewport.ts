import { Vector2 } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import { type CameraView, PLAIN_VIEW } from '../engine/view.ts';
import type { Layout } from './panes.ts';
import { Probe } from './probe.ts';
import { type Shot, Theatre } from './theatre.ts';

/** A theatre on a canvas of the page, which the user turns. It draws only when something has changed. */
export class Viewport {
  /** The camera as it was last drawn. */
  cameraView?: CameraView;
  private readonly theatre: Theatre;
  private moment: Shot = { view: PLAIN_VIEW, seconds: 0, laps: 0, camera: {} };
  private drawPending = false;
  private readonly observer = new ResizeObserver(() => this.redraw());

  /** The character is centred in `clearing`, the part of the canvas that no panel covers. Throws if there is no WebGL. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly clearing: HTMLElement,
    onCamera: (view: CameraView) => void,
  ) {
    this.theatre = new Theatre(canvas);
    this.theatre.orbit.follow(canvas, onCamera);
    for (const element of [canvas, clearing]) this.observer.observe(element);
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
  }

  /** A character with another mesh stays until this one's textures are ready. */
  async open(exhibit: Exhibit): Promise<void> {
    await this.theatre.open(exhibit);
    this.redraw();
  }

  show(moment: Shot): void {
    this.moment = moment;
    this.redraw();
  }

  dispose(): void {
    this.observer.disconnect();
    this.theatre.dispose();
  }

  /** For the pane that a point of the canvas is in, unless that shows another version. The corner is in the first. */
  probe({ x, y }: Vector2): Probe | undefined {
    const { theatre, moment } = this;
    const layout = this.layout();
    const placings = theatre.place(moment, layout);
    const placing = placings.findLast(({ region }) => x >= region.x && y >= region.y) ?? placings[0];
    if (!placing || placing.side.foreign) return undefined;
    this.cameraView = theatre.arrange(placing, moment, layout);
    const camera = theatre.orbit.camera.clone();
    const size = new Vector2(layout.width, layout.height);
    return new Probe(placing.character, camera, size, () => theatre.drawPlaces(placing, layout, camera));
  }

  private layout(): Layout {
    const [outer, { x, y, width, height }] = [
      this.canvas.getBoundingClientRect(),
      this.clearing.getBoundingClientRect(),
    ];
    return {
      width: this.canvas.clientWidth,
      height: this.canvas.clientHeight,
      ratio: Math.min(devicePixelRatio, 2),
      clearing: { x: x - outer.x, y: y - outer.y, width, height },
    };
  }

  private redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      if (!this.theatre.lost) this.draw();
    });
  }

  private draw(): void {
    this.cameraView = this.theatre.draw(this.moment, this.layout());
  }
}
