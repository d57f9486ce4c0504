import { type Camera, Line3, Plane, Raycaster, Vector2, Vector3 } from 'three';
import type { Point } from '../engine/types.ts';
import type { CharacterView } from './character-view.ts';
import { leaderAt } from './leader.ts';
import { carriedBySkin } from './skin-place.ts';

/** A point of the skin, in model space. */
export interface SkinPoint {
  atBind: Vector3;
  metresPerPixel: number;
}

/** CSS pixels from the pointer, within which a joint or a bone is under it. */
const REACH = 13;

/** Finds what is under the pointer in one pane, as it was drawn when this was made. Points are in CSS pixels. */
export class Probe {
  private places?: Float32Array;

  /** `drawPlaces` gives four numbers for each pixel, from the bottom row up: a place at bind, and a depth or 0. */
  constructor(
    readonly character: CharacterView,
    private readonly camera: Camera,
    private readonly size: Vector2,
    private readonly drawPlaces: () => Float32Array,
  ) {}

  /** Of two that coincide, as in a side view, the nearer. */
  jointAt(point: Vector2): number | undefined {
    const { armature } = this.character;
    const eye = this.character.model.worldToLocal(this.camera.position.clone());
    const places = armature.parents.map((_, j) => armature.placeOf(j));
    const gaps = places.map((place) => Math.round(this.onScreen(place).distanceTo(point) / 3) * 3);
    const order = [...gaps.keys()].sort(
      (a, b) => gaps[a]! - gaps[b]! || places[a]!.distanceTo(eye) - places[b]!.distanceTo(eye),
    );
    return order.find((joint) => gaps[joint]! <= REACH);
  }

  /** The joint whose bone is there, if bones are shown, or else the one that leads the skin there. */
  partAt(point: Vector2, bonesShown: boolean): number | undefined {
    const bone = bonesShown ? this.boneAt(point) : undefined;
    const skin = bone === undefined ? this.skinAt(point) : undefined;
    return skin ? leaderAt(this.character.exhibit.character.body, skin.atBind) : bone;
  }

  private boneAt(point: Vector2): number | undefined {
    const { armature } = this.character;
    const flat = (place: Vector3) => new Vector3(...this.onScreen(place).toArray(), 0);
    const pointer = new Vector3(point.x, point.y, 0);
    const hits = armature.parents.map((_, joint) => {
      const [from, to] = [armature.placeOf(joint), armature.tipOf(joint)];
      const line = new Line3(flat(from), flat(to));
      const share = line.closestPointToPointParameter(pointer, true) || 0;
      return { joint, gap: line.at(share, new Vector3()).distanceTo(pointer) };
    });
    return hits.filter(({ gap }) => gap <= REACH / 2).sort((a, b) => a.gap - b.gap)[0]?.joint;
  }

  skinAt(point: Vector2): SkinPoint | undefined {
    const { x, y } = point.clone().floor();
    if (x < 0 || y < 0 || x >= this.size.x || y >= this.size.y) return undefined;
    this.places ??= this.drawPlaces();
    const at = 4 * ((this.size.y - 1 - y) * this.size.x + x);
    const depth = this.places[at + 3]!;
    if (!(depth > 0)) return undefined;
    const centre = this.character.model.worldToLocal(this.camera.localToWorld(new Vector3(0, 0, -depth)));
    const posed = this.beside(point, centre).place;
    const metresPerPixel = posed.distanceTo(this.beside(point.clone().setX(point.x + 1), centre).place);
    return { atBind: new Vector3().fromArray(this.places, at), metresPerPixel };
  }

  /** The place under the pointer that is as far from the camera as `other`, and the line of sight there. */
  beside(point: Vector2, other: Vector3): { place: Vector3; sight: Vector3 } {
    const intoModel = this.character.model.matrixWorld.clone().invert();
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * point.x) / this.size.x - 1, 1 - (2 * point.y) / this.size.y), this.camera);
    const ray = caster.ray.applyMatrix4(intoModel);
    const facing = this.camera.getWorldDirection(new Vector3()).transformDirection(intoModel);
    const place = ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(facing, other), new Vector3());
    return { place: place ?? other.clone(), sight: ray.direction };
  }

  /** A place at bind, as the skin carries it: on the canvas, in the scene, and whether the skin there faces away. */
  follow(atBind: Point): { point: Vector2; inScene: Vector3; normal: Vector3; averted: boolean } {
    const { model } = this.character;
    const { place, normal } = carriedBySkin(this.character, atBind);
    const inScene = model.localToWorld(place.clone());
    normal.transformDirection(model.matrixWorld);
    const averted = normal.dot(inScene.clone().sub(this.camera.position)) > 0;
    return { point: this.onScreen(place), inScene, normal, averted };
  }

  /** Metres from a place, across the picture, that a pointer on it still covers. */
  slackAt(place: Vector3): number {
    return this.beside(this.onScreen(place).add(new Vector2(REACH, 0)), place).place.distanceTo(place);
  }

  onScreen(place: Vector3): Vector2 {
    const { x, y } = this.character.model.localToWorld(place.clone()).project(this.camera);
    return new Vector2(((x + 1) * this.size.x) / 2, ((1 - y) * this.size.y) / 2);
  }
}
