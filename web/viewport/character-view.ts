import { Box3, Group, Vector3 } from 'three';
import type { Exhibit } from '../engine/preview.ts';
import { rounded } from '../engine/recipe.ts';
import type { Body, Point } from '../engine/types.ts';
import { uprighting } from '../engine/uprighting.ts';
import type { View } from '../engine/view.ts';
import { AnchorOverlay } from './anchor-overlay.ts';
import { Armature } from './armature.ts';
import type { Palette } from './materials.ts';
import { type Emphasis, type Mark, SkeletonOverlay } from './skeleton-overlay.ts';
import { SkinView } from './skin-view.ts';
import { VoxelView } from './voxel-view.ts';

/** What to show of a character. */
export interface Moment {
  view: View;
  seconds: number;
  /** How many times the clip has already played through. */
  laps: number;
  /** A joint that is being dragged, which is drawn under the pointer without waiting for its weights. */
  held?: { joint: number; place: Vector3 };
  /** Those placed so far, which are shown in place of the skeleton. */
  markers?: Point[];
}

/** A joint is drawn no wider than this share of the bones that meet at it, so that a hand stays legible. */
const JOINT_TO_BONE = 0.16;
/** As a share of its size, how far the hips may stray from the middle before the floor slides too. They never go twice that. */
const LEASH = 0.15;
const OUTLINE_VERTICES = 1500;

/** At bind. They are rounded as an NXA stores them, so that a saved character opens to the very same picture. */
export function uprightBounds({ mesh, anatomy }: Body): Box3 {
  const { min, max } = new Box3().setFromArray(mesh.positions);
  return new Box3().setFromArray([...min, ...max].map(rounded)).applyMatrix4(uprighting(anatomy.upright));
}

/** A character, stood upright on the floor over the origin, and held there while its clip travels. */
export class CharacterView extends Group {
  /** At bind, as it stands in the scene. */
  readonly bounds: Box3;
  /** Its children are in model space. */
  readonly model = new Group();
  readonly skin: SkinView;
  armature!: Armature;
  /** How far the character has come along the floor. */
  readonly walked = new Vector3();
  private overlay?: SkeletonOverlay;
  private voxels?: VoxelView;
  private anchors?: AnchorOverlay;

  constructor(
    public exhibit: Exhibit,
    palette: Palette,
  ) {
    super();
    const { body } = exhibit.character;
    this.model.applyMatrix4(uprighting(body.anatomy.upright));
    this.bounds = uprightBounds(body);
    const overOrigin = this.bounds.containsPoint(new Vector3(0, this.bounds.min.y, 0));
    if (!overOrigin) this.bounds.getCenter(this.model.position).negate();
    this.bounds.translate(this.model.position.setY(-this.bounds.min.y));
    this.skin = new SkinView(exhibit.character, palette);
    this.add(this.model.add(this.skin));
    this.change(exhibit);
  }

  /** To one with the same mesh. */
  change(exhibit: Exhibit): void {
    const { skeleton, weights } = exhibit.character.body;
    if (!this.overlay || skeleton.positions !== this.armature.source.positions) {
      if (this.overlay) this.disposeSkeleton();
      this.armature = new Armature(skeleton);
      this.overlay = new SkeletonOverlay(skeleton.parents.length);
      this.model.add(this.overlay);
      this.skin.follow(this.armature.skeleton);
    }
    this.exhibit = exhibit;
    this.skin.weigh(weights);
  }

  /** `jointRadius` is in model units. */
  show(moment: Moment, jointRadius: number): void {
    const { view, seconds } = moment;
    const { keys, pose } = this.exhibit;
    this.showVoxels(view.voxels);
    const playback = view.rest || this.voxels ? undefined : this.exhibit.playback;
    const byHand = view.posed && !this.voxels ? keys.map((key) => pose.find(({ joint }) => joint === key)) : [];
    this.armature.pose(playback, seconds, byHand);
    this.skin.jiggle(playback?.tissue, seconds);
    this.showAnchors(!!view.anchors, view.anchor ?? 0);
    this.holdInPlace(playback, moment);
    if (playback) this.leash();
    const markers = moment.markers?.map((point): Mark => {
      return { place: new Vector3(...point), emphasis: 'selected', radius: 2 * jointRadius };
    });
    this.overlay!.show(markers ?? (view.skeleton ? this.marks(moment, jointRadius) : []));
    this.updateMatrixWorld();
  }

  /** Enough points of it, as it was last shown in the scene, to tell how far it reaches. */
  outline(): Vector3[] {
    return this.skin.sample(OUTLINE_VERTICES).map((point) => point.applyMatrix4(this.model.matrixWorld));
  }

  /** For drawing the skin alone. */
  showOnlySkin(only: boolean): void {
    this.overlay!.visible = !only;
    this.skin.visible = only || !this.voxels;
    for (const extra of [this.voxels, this.anchors]) if (extra) extra.visible = !only;
  }

  override dispose(): void {
    super.dispose();
    this.skin.dispose();
    this.voxels?.dispose();
    this.anchors?.dispose();
    this.disposeSkeleton();
  }

  private disposeSkeleton(): void {
    this.overlay?.removeFromParent().dispose();
    this.armature.skeleton.dispose();
  }

  private showVoxels(share: number | undefined): void {
    const wanted = share === undefined ? undefined : this.exhibit.voxels;
    if (wanted?.cells !== this.voxels?.voxels.cells || (wanted && share !== this.voxels?.share)) {
      this.voxels?.removeFromParent().dispose();
      this.voxels = wanted && new VoxelView(wanted, this.exhibit.character.body.anatomy.upright.forward, share!);
      if (this.voxels) this.model.add(this.voxels);
    }
    this.showOnlySkin(false);
  }

  private showAnchors(shown: boolean, chosen: number): void {
    const wanted = shown ? this.exhibit.character : undefined;
    if (wanted !== this.anchors?.character) {
      this.anchors?.removeFromParent().dispose();
      this.anchors = wanted && new AnchorOverlay(wanted);
      if (this.anchors) this.model.add(this.anchors);
    }
    this.anchors?.follow(this.armature, chosen);
  }

  private holdInPlace(playback: Exhibit['playback'], { seconds, laps }: Moment): void {
    const path = playback?.tracks[0]?.translations;
    this.position.set(0, 0, 0);
    this.walked.set(0, 0, 0);
    if (!playback || !path?.length) return;
    const onFloor = (from: Vector3, to: Vector3) => to.clone().sub(from).applyQuaternion(this.model.quaternion).setY(0);
    const [first, last] = [0, path.length - 3].map((at) => new Vector3().fromArray(path, at));
    const start = onFloor(this.armature.bind[0]!, first!);
    const travel = onFloor(first!, last!);
    const lapShare = Math.min(seconds / (playback.times.at(-1) || Infinity), 1);
    this.position.copy(start).addScaledVector(travel, lapShare).negate();
    this.walked.addScaledVector(travel, laps + lapShare);
  }

  /** For a clip that wanders, or that travels by its hips and not by its root. */
  private leash(): void {
    const hips = Math.max(this.exhibit.character.body.anatomy.roles.indexOf('hips'), 0);
    const moved = this.armature.placeOf(hips).sub(this.armature.bind[hips]!).applyQuaternion(this.model.quaternion);
    const stray = moved.add(this.position).setY(0);
    const slack = LEASH * Math.max(...this.bounds.getSize(new Vector3()));
    const beyond = stray.length() - slack;
    if (beyond <= 0) return;
    const pull = stray.setLength(beyond - slack * Math.tanh(beyond / slack));
    this.position.sub(pull);
    this.walked.add(pull);
  }

  private marks({ view, held }: Moment, jointRadius: number): Mark[] {
    const { armature } = this;
    const { parents, bones, spans } = armature;
    const selected = this.exhibit.keys.indexOf(view.joint ?? '');
    const places = parents.map((_, j) => (j === held?.joint ? held.place : armature.placeOf(j)));
    // A root on the floor is no part of the body, and a bone from it would only run between the legs.
    const underfoot = (j: number) => {
      const bind = armature.bind[j]!.clone().applyMatrix4(this.model.matrix);
      return j !== selected && parents[j]! < 0 && bind.y < 0.2 * this.bounds.max.y;
    };
    const marks = parents.flatMap((parent, j) => {
      const longest = Math.max(spans[j]!.length(), parent < 0 ? Infinity : bones[j]!.position.length() / 2);
      const radius = Math.max(Math.min(jointRadius, JOINT_TO_BONE * longest), jointRadius / 3);
      const emphasis: Emphasis = j === selected ? 'selected' : this.exhibit.doubtful.includes(j) ? 'doubtful' : 'plain';
      const own: Mark[] = [];
      if (!underfoot(j))
        own.push({ place: places[j]!, emphasis, radius: emphasis === 'plain' ? radius : 1.6 * radius });
      if (parent >= 0 && !underfoot(parent)) {
        const width = Math.min(jointRadius, JOINT_TO_BONE * bones[j]!.position.length());
        own.push({
          place: places[parent]!,
          tip: places[j],
          emphasis: parent === selected ? 'selected' : 'plain',
          radius: width,
        });
      }
      if (j === selected && !held && bones[j]!.children.length === 0)
        own.push({ place: places[j]!, tip: armature.tipOf(j), emphasis, radius });
      return own;
    });
    return marks.sort((a, b) => Number(a.emphasis !== 'plain') - Number(b.emphasis !== 'plain'));
  }
}
