import {
  type Bone,
  type Box3,
  type BufferGeometry,
  ConeGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from 'three';

/** Of the character's longest side. */
const JOINT_RADIUS = 0.0065;
const UP = new Vector3(0, 1, 0);

/** Joints and the bones between them, drawn through the skin. */
export class SkeletonOverlay {
  private readonly material = new MeshBasicMaterial({
    color: 0xffc23d,
    depthTest: false,
    transparent: true,
    opacity: 0.92,
    toneMapped: false,
  });
  private readonly doubtMaterial = this.material.clone();
  private readonly ball = new SphereGeometry(1, 12, 8);
  private readonly spike = new ConeGeometry(1, 1, 6).translate(0, 0.5, 0);

  /** Hangs its shapes on the bones themselves, so they follow any pose. `bones` are at rest, with the floor at 0. */
  constructor(bones: Bone[], parents: number[], bounds: Box3, doubtful: number[]) {
    const height = bounds.max.y;
    const radius = JOINT_RADIUS * Math.max(...bounds.getSize(new Vector3()).toArray());
    this.doubtMaterial.color.set(0xff2a2a);
    bones.forEach((bone, j) => {
      if (doubtful.includes(j)) bone.add(this.shape(this.ball, 2 * radius, 2 * radius, this.doubtMaterial));
      else if (!this.isUnderfoot(bone, parents[j]!, height)) bone.add(this.shape(this.ball, radius, radius));
      const parent = bones[parents[j]!];
      if (!parent || this.isUnderfoot(parent, parents[parents[j]!]!, height)) return;
      const spike = this.shape(this.spike, 0.7 * radius, bone.position.length());
      spike.quaternion.setFromUnitVectors(UP, bone.position.clone().normalize());
      parent.add(spike);
    });
  }

  set visible(visible: boolean) {
    this.material.visible = this.doubtMaterial.visible = visible;
  }

  dispose(): void {
    for (const resource of [this.material, this.doubtMaterial, this.ball, this.spike]) resource.dispose();
  }

  /** A root on the floor is no part of the body, and a bone from it would only run between the legs. */
  private isUnderfoot(bone: Bone, parent: number, height: number): boolean {
    return parent < 0 && bone.getWorldPosition(new Vector3()).y < 0.2 * height;
  }

  private shape(geometry: BufferGeometry, width: number, length: number, material = this.material): Group {
    const mesh = new Mesh(geometry, material);
    mesh.scale.set(width, length, width);
    // Groups are sorted before their contents, so this draws after every transparent part of the skin.
    return Object.assign(new Group().add(mesh), { renderOrder: material === this.material ? 1 : 2 });
  }
}
