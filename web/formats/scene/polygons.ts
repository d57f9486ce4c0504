// A mesh as the formats older than glTF hold it, and the cutting of its polygons into triangles.
import earcut from 'earcut';
import { Vector3 } from '../math.ts';
import type { Column } from './corners.ts';
import type { Influences } from './influences.ts';

export interface Polygons {
  /** Three numbers for each point. */
  points: Float32Array;
  /** The point at each corner, polygon after polygon. */
  corners: Int32Array;
  /** How many corners each polygon has. A negative count is that of a hole in the polygon before. */
  sides: Int32Array;
}

export interface Shape {
  name: string;
  /** Its file's keys know its slider by this. */
  slider: string;
  /** The slider's value at rest, and the shape's weight at any value. */
  value: number;
  weightAt: (value: number) => number;
  /** What it adds to each point. */
  offsets: Float32Array;
}

export interface PolygonMesh extends Polygons {
  /** For each polygon, which of its mesh's surfaces it has. By default, the first. */
  surfaceOfPolygon?: ArrayLike<number>;
  /** Smooth ones are made if there are none. */
  normals?: Column;
  /** V is counted from the bottom of an image. */
  uvSets?: Column[];
  /** Linear. */
  colours?: Column;
  influences?: Influences;
  shapes?: Shape[];
}

/** Radians that a corner may turn the wrong way and still count as straight, as rounding leaves it. */
const STRAIGHT = 1e-4;

/** No more than that come of them, and fewer only where a polygon has no area to fill. */
export function countTriangles(sides: Int32Array): number {
  let triangles = 0;
  for (const count of sides) triangles += count < 0 ? 2 - count : Math.max(count - 2, 0);
  return triangles;
}

/** One polygon at a time, in a frame that makes no garbage. */
export class Outline {
  /** By Newell's method, which suits a polygon that is concave or not flat. Of unit length, or zero. */
  readonly normal = new Vector3();
  private first = 0;
  private count = 0;
  private readonly a = new Vector3();
  private readonly b = new Vector3();
  private readonly c = new Vector3();

  constructor(private readonly polygons: Polygons) {}

  moveTo(first: number, count: number): this {
    const { a, b, c, normal } = this;
    this.first = first;
    this.count = count;
    normal.set(0, 0, 0);
    this.read(a, 0);
    for (let i = 2; i < count; i++)
      normal.add(
        this.read(b, i - 1)
          .sub(a)
          .cross(this.read(c, i).sub(a)),
      );
    normal.normalize();
    return this;
  }

  isConvex(): boolean {
    const { a, b, c, count, normal } = this;
    // A repeated point makes an edge with no direction, which must not hide the turn that it stands in.
    a.set(0, 0, 0);
    for (let i = 0; i < 2 * count && (i <= count || a.lengthSq() > 0); i++) {
      if (
        this.read(b, (i + 1) % count)
          .sub(this.read(c, i % count))
          .lengthSq() === 0
      )
        continue;
      if (c.crossVectors(a, b.normalize()).dot(normal) < -STRAIGHT) return false;
      if (i >= count) break;
      a.copy(b);
    }
    return true;
  }

  /** Triangles that fill it and face as it does, as corners counted from its first. Its holes' corners follow its own. */
  clipEars(holeSizes: number[]): number[] {
    const { a, b, c, normal } = this;
    a.set(0, 0, 0)
      .setComponent(Math.abs(normal.x) < 0.5 ? 0 : 1, 1)
      .cross(normal);
    b.crossVectors(normal, a);
    let end = this.count;
    const holes = holeSizes.map((size) => (end += size) - size);
    const flat = new Float64Array(2 * end);
    for (let i = 0; i < end; i++) flat.set([this.read(c, i).dot(a), c.dot(b)], 2 * i);
    return earcut(flat, holes);
  }

  private read(into: Vector3, corner: number): Vector3 {
    return into.fromArray(this.polygons.points, 3 * this.polygons.corners[this.first + corner]!);
  }
}

/** The three corners of each triangle, and the polygon that it came from. A convex polygon is fanned. */
export function triangulate(polygons: Polygons): { triangles: Uint32Array; polygonOfTriangle: Uint32Array } {
  const { sides } = polygons;
  const polygonOfTriangle = new Uint32Array(countTriangles(sides));
  const triangles = new Uint32Array(3 * polygonOfTriangle.length);
  const outline = new Outline(polygons);
  let [first, filled] = [0, 0];
  for (let polygon = 0; polygon < sides.length; first += Math.abs(sides[polygon++]!)) {
    const count = sides[polygon]!;
    if (count < 3) continue;
    const holeSizes = [];
    for (let next = polygon + 1; next < sides.length && sides[next]! < 0; next++) holeSizes.push(-sides[next]!);
    const from = filled;
    const isPlain = holeSizes.length === 0;
    if (!(isPlain && count === 3) && !(outline.moveTo(first, count).isConvex() && isPlain)) {
      for (const corner of outline.clipEars(holeSizes)) triangles[filled++] = first + corner;
    } else {
      for (let last = 2; last < count; last++) {
        triangles[filled++] = first;
        triangles[filled++] = first + last - 1;
        triangles[filled++] = first + last;
      }
    }
    for (let triangle = from / 3; triangle < filled / 3; triangle++) polygonOfTriangle[triangle] = polygon;
  }
  return { triangles: triangles.subarray(0, filled), polygonOfTriangle: polygonOfTriangle.subarray(0, filled / 3) };
}
