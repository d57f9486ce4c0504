import {
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  ShadowMaterial,
  Vector2,
  type Vector3,
} from 'three';

/** In character heights, as is everything on the stage. */
const FLOOR_RADIUS = 1.6;
const TILE = 0.25;

const GRID_VERTEX = /* glsl */ `
  varying vec2 place;
  void main() {
    place = position.xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const GRID_FRAGMENT = /* glsl */ `
  uniform vec2 scroll;
  varying vec2 place;
  void main() {
    vec2 tiles = (place + scroll) / ${TILE.toFixed(2)};
    vec2 pixelsToLine = abs(fract(tiles + 0.5) - 0.5) / fwidth(tiles);
    float line = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
    float fade = 1.0 - smoothstep(0.15, 1.0, length(place) / ${FLOOR_RADIUS.toFixed(2)});
    gl_FragColor = vec4(0.5, 0.53, 0.58, 0.55 * line * fade);
  }`;

/** Lights, and a floor that slides beneath a character who is held in the middle. */
export class Stage extends Group {
  private readonly scroll = new Vector2();
  private readonly key = new DirectionalLight(0xfff4e8, 2.1);

  constructor() {
    super();
    const floor = new PlaneGeometry(2 * FLOOR_RADIUS, 2 * FLOOR_RADIUS).rotateX(-Math.PI / 2);
    const seeThrough = { transparent: true, depthWrite: false };
    const grid = new Mesh(
      floor,
      new ShaderMaterial({
        uniforms: { scroll: { value: this.scroll } },
        vertexShader: GRID_VERTEX,
        fragmentShader: GRID_FRAGMENT,
        ...seeThrough,
      }),
    );
    const shadow = new Mesh(floor, new ShadowMaterial({ opacity: 0.22, ...seeThrough }));
    shadow.receiveShadow = true;

    this.key.position.set(1.2, 3, 2);
    this.key.castShadow = true;
    this.key.shadow.mapSize.setScalar(1024);
    this.key.shadow.radius = 4;
    const rim = new DirectionalLight(0xdfe8ff, 1.1);
    rim.position.set(-2, 1.5, -2);
    this.add(grid, shadow, this.key, rim, new HemisphereLight(0xffffff, 0x8a8178, 0.7));
  }

  fitTo(height: number): void {
    this.scale.setScalar(height);
    const reach = 1.2 * height;
    Object.assign(this.key.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: height,
      far: 7 * height,
    });
    this.key.shadow.camera.updateProjectionMatrix();
  }

  /** `walked` is how far the character has come, in metres. */
  slide(walked: Vector3): void {
    this.scroll.set((walked.x / this.scale.x) % TILE, (walked.z / this.scale.x) % TILE);
  }
}
