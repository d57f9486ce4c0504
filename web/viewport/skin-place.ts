import { SkinnedMesh, Triangle, Vector3 } from 'three';
import type { Mesh, Point } from '../engine/types.ts';
import type { CharacterView } from './character-view.ts';

/** Where a place lies against the nearest triangle, at bind. */
interface Seat {
  triangle: number;
  /** Barycentric. */
  shares: Point;
  offset: Vector3;
}

/** By a mesh's positions, and then by the place. Finding one reads every triangle. */
const seats = new WeakMap<Mesh['positions'], Map<string, Seat>>();

function nearestSeat({ positions, triangles }: Mesh, place: Vector3): Seat {
  const [face, nearest] = [new Triangle(), new Vector3()];
  const corners = [face.a, face.b, face.c];
  let seat: Seat = { triangle: 0, shares: [1, 0, 0], offset: new Vector3(Infinity) };
  let least = Infinity;
  // Most triangles are dismissed by one axis alone, at a small part of the cost.
  const isClear = (at: number, axis: number, x: number) => {
    const along = (k: number) => positions[3 * triangles[at + k]! + axis]! - x;
    return Math.min(along(0), along(1), along(2)) > least || Math.max(along(0), along(1), along(2)) < -least;
  };
  for (let at = 0; at < triangles.length; at += 3) {
    if (isClear(at, 1, place.y) || isClear(at, 0, place.x)) continue;
    for (let k = 0; k < 3; k++) corners[k]!.fromArray(positions, 3 * triangles[at + k]!);
    const gap = face.closestPointToPoint(place, nearest).distanceTo(place);
    if (!(gap < least)) continue;
    least = gap;
    const shares = face.getBarycoord(nearest, new Vector3())?.toArray() ?? [1, 0, 0];
    seat = { triangle: at / 3, shares, offset: place.clone().sub(nearest) };
  }
  return seat;
}

function seatOf(mesh: Mesh, place: Point): Seat {
  const known = seats.get(mesh.positions) ?? new Map<string, Seat>();
  seats.set(mesh.positions, known);
  const seat = known.get(place.join()) ?? nearestSeat(mesh, new Vector3(...place));
  known.set(place.join(), seat);
  return seat;
}

/** Where the skin, as it is now posed, has carried a place at bind, and which way it faces there. In model space. */
export function carriedBySkin({ exhibit, skin }: CharacterView, atBind: Point): { place: Vector3; normal: Vector3 } {
  const { triangle, shares, offset } = seatOf(exhibit.character.body.mesh, atBind);
  let first = 3 * triangle;
  const part = skin.children
    .filter((child): child is SkinnedMesh => child instanceof SkinnedMesh)
    .find(({ geometry }) => {
      if (first < geometry.index!.count) return true;
      first -= geometry.index!.count;
      return false;
    })!;
  const face = new Triangle();
  const place = new Vector3();
  [face.a, face.b, face.c].forEach((corner, k) => {
    const vertex = part.geometry.index!.getX(first + k);
    corner.fromBufferAttribute(part.geometry.getAttribute('position'), vertex).add(offset);
    place.addScaledVector(part.applyBoneTransform(vertex, corner), shares[k]!);
  });
  return { place, normal: face.getNormal(new Vector3()) };
}
