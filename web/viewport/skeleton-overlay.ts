import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';

const COLOURS = { plain: new Color(0xffc23d), doubtful: new Color(0xff2a2a), selected: new Color(0xffffff) };
/** A dark rim, which shows the shapes on skin of their own colour. It is in joint radii. */
const RIM = 0.3;
const UP = new Vector3(0, 1, 0);

export type Emphasis = keyof typeof COLOURS;

const MOST_MARKERS = 8;

/** A joint, or with a `tip` a bone. */
export interface Mark {
  place: Vector3;
  tip?: Vector3;
  emphasis: Emphasis;
  /** In model units. */
  radius: number;
}

/** Joints and the bones between them, drawn through the skin. */
export class SkeletonOverlay extends Group {
  private readonly spikes: InstancedMesh<BufferGeometry, MeshBasicMaterial>[];
  private readonly balls: InstancedMesh<BufferGeometry, MeshBasicMaterial>[];

  constructor(joints: number) {
    super();
    // Groups are sorted before their contents, so this draws after every transparent part of the skin.
    this.renderOrder = 1;
    const rimAndBody = (geometry: BufferGeometry) =>
      [{ color: 0x1b1d22, opacity: 0.55 }, {}].map((look) => {
        const material = new MeshBasicMaterial({ depthTest: false, transparent: true, toneMapped: false, ...look });
        const mesh = new InstancedMesh(geometry, material, 2 * joints + MOST_MARKERS).setColorAt(0, COLOURS.plain);
        this.add(Object.assign(mesh, { renderOrder: this.children.length, frustumCulled: false }));
        return mesh;
      });
    this.spikes = rimAndBody(new ConeGeometry(1, 1, 6, 1, true).translate(0, 0.5, 0));
    this.balls = rimAndBody(new SphereGeometry(1, 12, 8));
  }

  /** Later marks are drawn over earlier ones. */
  show(marks: Mark[]): void {
    const [matrix, turn, scale] = [new Matrix4(), new Quaternion(), new Vector3()];
    for (const mesh of [...this.spikes, ...this.balls]) {
      mesh.count = 0;
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
    }
    for (const { place, tip, emphasis, radius } of marks) {
      const along = tip?.clone().sub(place);
      turn.setFromUnitVectors(UP, along?.clone().normalize() ?? UP).normalize();
      (tip ? this.spikes : this.balls).forEach((mesh, layer) => {
        const width = radius * ((tip ? 0.7 : 1) + (layer === 0 ? RIM : 0));
        mesh.setMatrixAt(mesh.count, matrix.compose(place, turn, scale.set(width, along?.length() ?? width, width)));
        mesh.setColorAt(mesh.count++, COLOURS[emphasis]);
      });
    }
  }

  override dispose(): void {
    super.dispose();
    for (const mesh of [...this.spikes, ...this.balls]) {
      for (const resource of [mesh.geometry, mesh.material, mesh]) resource.dispose();
    }
  }
}
