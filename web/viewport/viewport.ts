import { FloatType, NeutralToneMapping, Scene, Vector2, Vector3, WebGLRenderTarget, WebGLRenderer } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import { type CameraView, PLAIN_VIEW } from '../engine/view.ts';
import { CharacterView, type Moment } from './character-view.ts';
import { isMetallic, loadPalette } from './materials.ts';
import { Orbit, type Pane } from './orbit.ts';
import { Probe } from './probe.ts';
import type { Dressing } from './skin-view.ts';
import { Stage } from './stage.ts';
import { Surroundings } from './surroundings.ts';

/** In CSS pixels, whatever the zoom. */
const JOINT_RADIUS = 4.2;
/** CSS pixels. In a pane smaller than this, joints shrink with the character, which they would otherwise hide. */
const ROOMY_PANE = 600;

/** Draws one character on a canvas, alone or beside itself, and only when something has changed. */
export class Viewport {
  /** The camera as it was last drawn. */
  cameraView?: CameraView;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly orbit: Orbit;
  private readonly stage = new Stage();
  private readonly surroundings = new Surroundings();
  private metallic = false;
  private character?: CharacterView;
  private latest?: Exhibit;
  private moment: Moment & { camera: Partial<CameraView> } = { view: PLAIN_VIEW, seconds: 0, laps: 0, camera: {} };
  private drawPending = false;
  private readonly observer = new ResizeObserver(() => this.redraw());

  /** The character is centred in `clearing`, the part of the canvas that no panel covers. Throws if there is no WebGL. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly clearing: HTMLElement,
    onCamera: (view: CameraView) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.stage, this.surroundings);
    this.orbit = new Orbit(canvas, onCamera);
    for (const element of [canvas, clearing]) this.observer.observe(element);
    // three.js uploads all else again by itself, but this was made on the graphics card.
    canvas.addEventListener('webglcontextrestored', () => {
      this.surroundings.forget();
      this.redraw();
    });
  }

  /** A character with another mesh stays until this one's textures are ready. */
  async open(exhibit: Exhibit): Promise<void> {
    this.latest = exhibit;
    const { body, appearance } = exhibit.character;
    if (this.character?.exhibit.character.body.mesh.positions === body.mesh.positions) {
      this.character.change(exhibit);
    } else {
      const palette = await loadPalette(appearance);
      if (this.latest !== exhibit) return;
      this.character?.removeFromParent().dispose();
      this.character = new CharacterView(exhibit, palette);
      this.metallic = palette.some(isMetallic);
      const size = this.character.bounds.getSize(new Vector3());
      this.stage.fitTo(Math.max(size.y, 0.8 * Math.hypot(0.8 * size.x, size.z)));
      this.scene.add(this.character);
    }
    this.redraw();
  }

  show(moment: typeof this.moment): void {
    this.moment = moment;
    this.redraw();
  }

  dispose(): void {
    this.observer.disconnect();
    this.character?.removeFromParent().dispose();
    this.character = this.latest = undefined;
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** For the pane that a point of the canvas is in. */
  probe({ x }: Vector2): Probe | undefined {
    const { character } = this;
    if (!character) return undefined;
    const panes = this.panes(character);
    const { pane, dressing } = panes.findLast((one) => x >= one.pane.x) ?? panes[0]!;
    this.arrange(character, pane);
    const size = new Vector2(this.canvas.clientWidth, this.canvas.clientHeight);
    return new Probe(character, this.orbit.camera.clone(), size, () => this.drawPlaces(character, dressing, size));
  }

  private panes({ exhibit }: CharacterView): { pane: Pane; dressing: Dressing }[] {
    const { compare, blending, heat, joint, stain } = this.moment.view;
    const [outer, { x, y, width, height }] = [
      this.canvas.getBoundingClientRect(),
      this.clearing.getBoundingClientRect(),
    ];
    const own: Dressing = { weights: 0, blending, heat: heat ? exhibit.keys.indexOf(joint ?? '') : -1, stain };
    let dressings = [own];
    if (compare === 'skinning')
      dressings = (['linear', 'dual-quaternion'] as const).map((one) => ({ ...own, blending: one }));
    else if (compare && compare === exhibit.rival?.method) dressings = [own, { ...own, weights: 1 }];
    const share = Math.max(Math.floor(width / dressings.length), 1);
    return dressings.map((dressing, i) => ({
      pane: { x: Math.round(x - outer.x) + i * share, y: y - outer.y, width: share, height: Math.max(height, 1) },
      dressing,
    }));
  }

  private arrange(character: CharacterView, pane: Pane): void {
    this.cameraView = this.orbit.aim(this.moment.camera, character.bounds, pane);
    const side = Math.max(Math.min(pane.width, pane.height), ROOMY_PANE);
    character.show(this.moment, (JOINT_RADIUS * this.cameraView.span) / side);
    this.stage.slide(character.walked);
  }

  private redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      if (this.character && !this.renderer.getContext().isContextLost()) this.draw(this.character);
    });
  }

  private draw(character: CharacterView): void {
    const { renderer, scene } = this;
    const { clientWidth, clientHeight } = this.canvas;
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      !renderer.getSize(new Vector2()).equals(new Vector2(clientWidth, clientHeight)) ||
      renderer.getPixelRatio() !== ratio
    )
      renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    this.surroundings.light(scene, renderer, this.metallic);

    const panes = this.panes(character);
    renderer.setScissorTest(panes.length > 1);
    panes.forEach(({ pane, dressing }, i) => {
      const [left, right] = [i === 0 ? 0 : pane.x, i === panes.length - 1 ? clientWidth : pane.x + pane.width];
      renderer.setScissor(left, 0, right - left, clientHeight);
      this.arrange(character, pane);
      character.skin.dress(dressing);
      renderer.render(scene, this.orbit.camera);
    });
  }

  private drawPlaces(character: CharacterView, dressing: Dressing, { x: width, y: height }: Vector2): Float32Array {
    const { renderer } = this;
    const target = new WebGLRenderTarget(width, height, { type: FloatType });
    const places = new Float32Array(4 * width * height);
    character.skin.dress({ ...dressing, places: true });
    character.showOnlySkin(true);
    renderer.setRenderTarget(target);
    renderer.render(character, this.orbit.camera);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, places);
    renderer.setRenderTarget(null);
    target.dispose();
    return places;
  }
}
