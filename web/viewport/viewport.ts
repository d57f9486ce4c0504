import {
  NeutralToneMapping,
  PMREMGenerator,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import type { Preview } from '../engine/preview.ts';
import { CharacterView, type Moment } from './character-view.ts';
import { loadPalette } from './materials.ts';
import { Stage } from './stage.ts';

const FIELD_OF_VIEW = 28;
/** From the character to the camera: in front, a little to its left and a little above. */
const VIEW_DIRECTION = new Vector3(0.55, 0.16, 1).normalize();
/** A body that is longer than it is tall shows more from the side. */
const SIDE_VIEW_DIRECTION = new Vector3(1, 0.25, 0.75).normalize();

/** Draws one character on a canvas, and only when something has changed. */
export class Viewport {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls: OrbitControls;
  private readonly stage = new Stage();
  private view?: CharacterView;
  private latest?: Preview;
  private moment: Moment & { laps: number } = {
    seconds: 0,
    laps: 0,
    skeleton: true,

    blending: 'linear',
  };
  private drawPending = false;

  /** Throws if the browser has no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    // Metal is black without something to reflect.
    this.scene.environment = new PMREMGenerator(this.renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
      size: 32,
    }).texture;
    this.scene.environmentIntensity = 0.45;
    this.scene.add(this.stage);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  /** The character that was there stays until this one's textures are ready. */
  async open(preview: Preview): Promise<void> {
    this.latest = preview;
    const palette = await loadPalette(preview.character.appearance);
    if (this.latest !== preview) return;
    const framed = this.view?.bounds;
    this.view?.removeFromParent().dispose();
    this.view = new CharacterView(preview, palette);
    this.scene.add(this.view);
    this.resize();
    if (!framed?.equals(this.view.bounds)) this.frame(this.view);
  }

  /** `laps` is how many times the clip has already played through. */
  show(moment: Moment & { laps: number }): void {
    this.moment = moment;
    this.redraw();
  }

  /** The character's vertex under a point of the canvas, in CSS pixels, as it is posed now. */
  vertexAt(x: number, y: number): number | undefined {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
    return this.view?.vertexHitBy(ray);
  }

  private frame({ bounds }: CharacterView): void {
    const size = bounds.getSize(new Vector3());
    const span = Math.max(size.y, (0.8 * Math.hypot(0.8 * size.x, size.z)) / Math.min(this.camera.aspect, 1));
    const distance = (0.66 * span) / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    this.stage.fitTo(span);
    bounds.getCenter(this.controls.target);
    this.camera.position
      .copy(this.controls.target)
      .addScaledVector(size.z > size.y ? SIDE_VIEW_DIRECTION : VIEW_DIRECTION, distance);
    Object.assign(this.camera, { near: distance / 100, far: distance * 10 }).updateProjectionMatrix();
    Object.assign(this.controls, { minDistance: distance / 20, maxDistance: distance * 4 }).update();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  private redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      if (this.view) this.draw(this.view);
    });
  }

  private draw(view: CharacterView): void {
    const { seconds, laps } = this.moment;
    const lapShare = view.duration > 0 ? seconds / view.duration : 0;
    view.show(this.moment);
    view.position.copy(view.start).addScaledVector(view.travel, lapShare).negate();
    this.stage.slide(view.travel.clone().multiplyScalar(laps + lapShare));
    this.renderer.render(this.scene, this.camera);
  }
}
