import { type Box3, MathUtils, PerspectiveCamera, Spherical, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraView } from '../engine/view.ts';

/** Degrees, across the picture's shorter side. */
const FIELD_OF_VIEW = { deep: 28, flat: 1.5 };
/** In front, a little to the character's left and a little above. One that is longer than tall shows more from the side. */
const ANGLES = { tall: { yaw: 29, pitch: 8 }, long: { yaw: 53, pitch: 11 } };
const MARGIN = 1.24;

/** A rectangle of the canvas, in CSS pixels. */
export interface Pane {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What `chosen` leaves out, so that all of `bounds` is seen in a pane of that shape. */
function completed(chosen: Partial<CameraView>, bounds: Box3, aspect: number): CameraView {
  const size = bounds.getSize(new Vector3());
  const angles = { ...ANGLES[size.z > size.y ? 'long' : 'tall'], ...chosen };
  const yaw = MathUtils.degToRad(angles.yaw);
  const wide = Math.abs(size.x * Math.cos(yaw)) + Math.abs(size.z * Math.sin(yaw));
  const span = MARGIN * Math.max(size.y, (0.9 * wide) / aspect) * Math.min(aspect, 1);
  return { target: bounds.getCenter(new Vector3()).toArray(), span, flat: false, ...angles };
}

/** A camera that the user turns about the character by mouse or touch. It draws a pane as if that were the canvas. */
export class Orbit {
  readonly camera = new PerspectiveCamera();
  private readonly controls: OrbitControls;
  private aiming = false;
  private view?: CameraView;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onMove: (view: CameraView) => void,
  ) {
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('change', () => {
      if (this.aiming) return;
      const { target } = this.controls;
      const { radius, theta, phi } = new Spherical().setFromVector3(this.camera.position.clone().sub(target));
      const [yaw, pitch] = [MathUtils.radToDeg(theta), 90 - MathUtils.radToDeg(phi)];
      onMove({ target: target.toArray(), yaw, pitch, span: radius * this.spanPerMetre(), flat: !!this.view?.flat });
    });
  }

  /** Returns the view in full. */
  aim(chosen: Partial<CameraView>, bounds: Box3, pane: Pane): CameraView {
    const { camera, controls } = this;
    const aspect = pane.width / pane.height;
    const { target, yaw, pitch, span, flat } = (this.view = completed(chosen, bounds, aspect));
    const size = bounds.getSize(new Vector3()).length();
    camera.fov = FIELD_OF_VIEW[flat ? 'flat' : 'deep'];
    const distance = span / this.spanPerMetre();
    controls.target.fromArray(target);
    camera.position
      .setFromSphericalCoords(distance, MathUtils.degToRad(90 - pitch), MathUtils.degToRad(yaw))
      .add(controls.target);
    controls.minDistance = size / 100 / this.spanPerMetre();
    controls.maxDistance = (size * 8) / this.spanPerMetre();
    this.aiming = true;
    controls.update();
    this.aiming = false;

    const reach = 4 * size + controls.target.length();
    Object.assign(camera, {
      near: Math.max(distance - reach, distance / 100),
      far: distance + reach,
      zoom: Math.min(aspect, 1),
    });
    camera.setViewOffset(pane.width, pane.height, -pane.x, -pane.y, this.canvas.clientWidth, this.canvas.clientHeight);
    camera.updateMatrixWorld();
    return this.view;
  }

  private spanPerMetre(): number {
    return 2 * Math.tan(MathUtils.degToRad(this.camera.fov) / 2);
  }
}
