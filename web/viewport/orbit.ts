import { type Box3, MathUtils, PerspectiveCamera, Spherical, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraView } from '../engine/view.ts';
import { FIELD_OF_VIEW, completed, spanPerMetre } from './framing.ts';
import type { Layout, Pane } from './panes.ts';

/** A camera that turns about the character. It draws a pane as if that were the canvas. */
export class Orbit {
  readonly camera = new PerspectiveCamera();
  private readonly controls = new OrbitControls(this.camera);
  private aiming = false;
  private view?: CameraView;

  /** Lets the user turn it by mouse or touch. */
  follow(canvas: HTMLCanvasElement, onMove: (view: CameraView) => void): void {
    this.controls.connect(canvas);
    this.controls.addEventListener('change', () => {
      if (this.aiming || !this.view) return;
      const { target } = this.controls;
      const { radius, theta, phi } = new Spherical().setFromVector3(this.camera.position.clone().sub(target));
      const [yaw, pitch] = [MathUtils.radToDeg(theta), 90 - MathUtils.radToDeg(phi)];
      onMove({ ...this.view, target: target.toArray(), yaw, pitch, span: radius * spanPerMetre(this.view.flat) });
    });
  }

  /** Returns the view in full. */
  aim(chosen: Partial<CameraView>, bounds: Box3, pane: Pane, canvas: Layout): CameraView {
    const { camera, controls } = this;
    const aspect = pane.width / pane.height;
    const { target, yaw, pitch, span, flat } = (this.view = completed(chosen, bounds, aspect));
    const size = bounds.getSize(new Vector3()).length();
    camera.fov = FIELD_OF_VIEW[flat ? 'flat' : 'deep'];
    const distance = span / spanPerMetre(flat);
    controls.target.fromArray(target);
    camera.position
      .setFromSphericalCoords(distance, MathUtils.degToRad(90 - pitch), MathUtils.degToRad(yaw))
      .add(controls.target);
    controls.minDistance = size / 100 / spanPerMetre(flat);
    controls.maxDistance = (size * 8) / spanPerMetre(flat);
    this.aiming = true;
    controls.update();
    this.aiming = false;

    const reach = 4 * size + controls.target.length();
    Object.assign(camera, {
      near: Math.max(distance - reach, distance / 100),
      far: distance + reach,
      zoom: Math.min(aspect, 1),
    });
    camera.setViewOffset(pane.width, pane.height, -pane.x, -pane.y, canvas.width, canvas.height);
    camera.updateMatrixWorld();
    return this.view;
  }
}
