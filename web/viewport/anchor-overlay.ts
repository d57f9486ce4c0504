import { Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import type { Armature } from './armature.ts';
import { leaderAt } from './leader.ts';

const COLOUR = 0xff5fa2;
/** Of an anchor's radius. */
const CORE = 0.1;

/** Each soft-tissue anchor as a dot in a ball as large as its reach, carried by the bone that leads the skin there. */
export class AnchorOverlay extends Group {
  private readonly ball = new SphereGeometry(1, 32, 16);
  private readonly materials = [{ opacity: 0.25 }, { depthTest: false }].map(
    (look) =>
      new MeshBasicMaterial({ color: COLOUR, transparent: true, depthWrite: false, toneMapped: false, ...look }),
  );
  private readonly marks: { mark: Group; atBind: Vector3; joint: number }[];

  constructor(readonly character: Exhibit['character']) {
    super();
    this.renderOrder = 1;
    this.marks = character.anchors.map(({ position, radius }) => {
      const [reach, dot] = this.materials.map((material) => new Mesh(this.ball, material));
      const mark = new Group().add(reach!, dot!);
      mark.scale.setScalar(radius);
      dot!.scale.setScalar(CORE);
      this.add(mark);
      const atBind = new Vector3(...position);
      return { mark, atBind, joint: leaderAt(character.body, atBind) };
    });
  }

  follow({ bones, skeleton }: Armature): void {
    for (const { mark, atBind, joint } of this.marks)
      mark.position.copy(atBind).applyMatrix4(skeleton.boneInverses[joint]!).applyMatrix4(bones[joint]!.matrixWorld);
  }

  override dispose(): void {
    super.dispose();
    for (const resource of [this.ball, ...this.materials]) resource.dispose();
  }
}
