import { Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import type { Armature } from './armature.ts';
import { leaderAt } from './leader.ts';

const [COLOUR, CHOSEN_COLOUR] = [0xffffff, 0xff5fa2];
/** Of an anchor's radius. */
const CORE = 0.1;

/** For a ball and its dot. */
function materialsIn(color: number, opacity: number): MeshBasicMaterial[] {
  return [{ opacity }, { depthTest: false }].map(
    (look) => new MeshBasicMaterial({ color, transparent: true, depthWrite: false, toneMapped: false, ...look }),
  );
}

/** Each soft-tissue anchor as a dot in a ball as large as its reach, carried by the bone that leads the skin there. */
export class AnchorOverlay extends Group {
  private readonly ball = new SphereGeometry(1, 32, 16);
  private readonly plain = materialsIn(COLOUR, 0.2);
  private readonly chosen = materialsIn(CHOSEN_COLOUR, 0.4);
  private readonly marks: { mark: Group; balls: Mesh[]; atBind: Vector3; joint: number }[];

  constructor(readonly character: Exhibit['character']) {
    super();
    this.renderOrder = 1;
    this.marks = character.anchors.map(({ position, radius }) => {
      const balls = this.plain.map((material) => new Mesh(this.ball, material));
      const mark = new Group().add(...balls);
      mark.scale.setScalar(radius);
      balls[1]!.scale.setScalar(CORE);
      this.add(mark);
      const atBind = new Vector3(...position);
      return { mark, balls, atBind, joint: leaderAt(character.body, atBind) };
    });
  }

  follow({ bones, skeleton }: Armature, chosen: number): void {
    for (const [anchor, { mark, balls, atBind, joint }] of this.marks.entries()) {
      mark.position.copy(atBind).applyMatrix4(skeleton.boneInverses[joint]!).applyMatrix4(bones[joint]!.matrixWorld);
      const materials = anchor === Math.min(chosen, this.marks.length - 1) ? this.chosen : this.plain;
      balls.forEach((ball, i) => (ball.material = materials[i]!));
    }
  }

  override dispose(): void {
    super.dispose();
    for (const resource of [this.ball, ...this.plain, ...this.chosen]) resource.dispose();
  }
}
