import { Bone, Group, MathUtils, Matrix4, Quaternion, Skeleton as ThreeSkeleton, Vector3 } from 'three';
import type { Playback } from '../engine/preview.ts';
import { type HandPose, rounded } from '../engine/recipe.ts';
import type { Point, Skeleton } from '../engine/types.ts';

/** Of the bone that leads to a leaf, for the one that is drawn beyond it. */
const LEAF_SHARE = 0.5;

export function rotationOf(turn: Point): Quaternion {
  const vector = new Vector3(...turn);
  return new Quaternion().setFromAxisAngle(vector.clone().normalize(), MathUtils.degToRad(vector.length()));
}

/** In whole degrees. */
export function turnOf({ x, y, z, w }: Quaternion): Point {
  const axis = new Vector3(x, y, z).multiplyScalar(w < 0 ? -1 : 1);
  const degrees = MathUtils.radToDeg(2 * Math.atan2(axis.length(), Math.abs(w)));
  return axis.setLength(degrees).round().toArray();
}

/** A skeleton that can be posed. It stands outside the scene, so all of its places are in model space. */
export class Armature {
  readonly parents: number[];
  readonly bones: Bone[];
  readonly skeleton: ThreeSkeleton;
  /** From each joint to the end of its bone, at bind. */
  readonly spans: Vector3[];
  /** Each joint's place, rounded as an NXA stores it. */
  readonly bind: Vector3[];
  private readonly root = new Group();

  constructor(readonly source: Skeleton) {
    const { parents } = source;
    const positions = source.positions.map(rounded);
    this.parents = parents;
    this.bind = parents.map((_, j) => new Vector3().fromArray(positions, 3 * j));
    this.bones = parents.map(() => new Bone());
    this.bones.forEach((bone, j) => (this.bones[parents[j]!] ?? this.root).add(bone));
    const unbind = this.bind.map((place) => new Matrix4().makeTranslation(place.clone().negate()));
    this.skeleton = new ThreeSkeleton(this.bones, unbind);

    this.spans = parents.map(() => new Vector3());
    parents.forEach((parent, j) => this.spans[parent]?.add(this.restOffset(j)));
    this.spans.forEach((span, j) => {
      const { length: children } = this.bones[j]!.children;
      if (children > 0) span.divideScalar(children);
      else if (parents[j]! >= 0) span.addScaledVector(this.restOffset(j), LEAF_SHARE);
    });
  }

  /** `byHand` has each joint's turn, if it has one. */
  pose(playback: Playback | undefined, seconds: number, byHand: (HandPose | undefined)[]): void {
    const times = playback?.times ?? new Float64Array(1);
    const key = Math.max(
      times.findLastIndex((time) => time <= seconds),
      0,
    );
    const next = Math.min(key + 1, times.length - 1);
    const share = next > key ? MathUtils.clamp((seconds - times[key]!) / (times[next]! - times[key]!), 0, 1) : 0;
    const [turn, place] = [new Quaternion(), new Vector3()];
    this.bones.forEach(({ quaternion, position }, j) => {
      const { rotations, translations } = playback?.tracks[j] ?? {};
      if (rotations) quaternion.fromArray(rotations, 4 * key).slerp(turn.fromArray(rotations, 4 * next), share);
      else quaternion.identity();
      if (translations?.length)
        position.fromArray(translations, 3 * key).lerp(place.fromArray(translations, 3 * next), share);
      else position.copy(this.restOffset(j));
      const hand = byHand[j];
      if (!hand) return;
      turn.setFromAxisAngle(this.spans[j]!.clone().normalize(), MathUtils.degToRad(hand.twist)).normalize();
      quaternion.multiply(rotationOf(hand.turn)).multiply(turn);
    });
    this.root.updateMatrixWorld();
    this.skeleton.update();
  }

  placeOf(joint: number): Vector3 {
    return new Vector3().setFromMatrixPosition(this.bones[joint]!.matrixWorld);
  }

  tipOf(joint: number): Vector3 {
    return this.spans[joint]!.clone().applyMatrix4(this.bones[joint]!.matrixWorld);
  }

  /** How a joint is turned in model space, but for its own turn by hand. */
  orientationBefore(joint: number, hand: HandPose): Quaternion {
    const twist = new Quaternion().setFromAxisAngle(
      this.spans[joint]!.clone().normalize(),
      MathUtils.degToRad(hand.twist),
    );
    const own = rotationOf(hand.turn).multiply(twist.normalize());
    return new Quaternion().setFromRotationMatrix(this.bones[joint]!.matrixWorld).multiply(own.invert());
  }

  private restOffset(joint: number): Vector3 {
    return this.bind[joint]!.clone().sub(this.bind[this.parents[joint]!] ?? new Vector3());
  }
}
