// A mesh of polygons as glTF lays it out: triangles for each surface, with shared vertices.
import { SinewError } from '../../engine/errors.ts';
import type { Attribute } from '../../engine/types.ts';
import { Vector3 } from '../math.ts';
import { type Column, gather, shareCorners } from './corners.ts';
import { SLOTS } from './influences.ts';
import { type PolygonMesh, triangulate } from './polygons.ts';

export interface Patch {
  /** Among its mesh's. */
  surface: number;
  indices: Uint32Array<ArrayBuffer>;
  /** Positions first. */
  attributes: Attribute[];
  /** What each of the mesh's shapes adds to each position. */
  offsets: Float32Array<ArrayBuffer>[];
}

const badVertex = () =>
  new SinewError('bad-input', 'A face uses a vertex that is missing or is not a number; export it again.');

function checkCorners({ points, corners }: PolygonMesh): void {
  for (let i = 0; i < corners.length; i++) {
    const at = 3 * corners[i]!;
    if (!Number.isFinite(points[at]! + points[at + 1]! + points[at + 2]!)) throw badVertex();
  }
}

const hasOpacity = ({ values, width }: Column) => width === 4 && values.some((value, i) => i % 4 === 3 && value !== 1);

/** By glTF's names. DAE allows a third texture coordinate, which is not kept. */
function columnsOf({ points, corners: rows, normals, uvSets = [], colours, influences }: PolygonMesh) {
  const named: [string, Column | undefined, number?][] = [
    ['POSITION', { values: points, width: 3, rows }],
    ['NORMAL', normals, 3],
    ...uvSets.map((set, index): [string, Column, number] => [`TEXCOORD_${index}`, set, 2]),
    ['COLOR_0', colours, colours && hasOpacity(colours) ? 4 : 3],
    ['JOINTS_0', influences && { values: influences.bones, width: SLOTS, rows }],
    ['WEIGHTS_0', influences && { values: influences.weights, width: SLOTS, rows }],
  ];
  return named.flatMap(([semantic, column, width]) =>
    column ? { semantic, column, width: width ?? column.width } : [],
  );
}

/** In order of first use. */
function cornersBySurface(mesh: PolygonMesh): Map<number, Uint32Array> {
  const { triangles, polygonOfTriangle } = triangulate(mesh);
  const { surfaceOfPolygon } = mesh;
  if (!surfaceOfPolygon) return new Map(triangles.length > 0 ? [[0, triangles]] : []);
  const lists = new Map<number, { size: number; corners?: Uint32Array; filled: number }>();
  for (const polygon of polygonOfTriangle) {
    const surface = surfaceOfPolygon[polygon] ?? 0;
    if (!lists.has(surface)) lists.set(surface, { size: 0, filled: 0 });
    lists.get(surface)!.size += 3;
  }
  polygonOfTriangle.forEach((polygon, triangle) => {
    const list = lists.get(surfaceOfPolygon[polygon] ?? 0)!;
    list.corners ??= new Uint32Array(list.size);
    for (let i = 0; i < 3; i++) list.corners[list.filled++] = triangles[3 * triangle + i]!;
  });
  return new Map(Array.from(lists, ([surface, { corners }]) => [surface, corners!]));
}

function conformToGltf({ semantic, values }: Attribute): void {
  // glTF counts V from the top of an image.
  if (semantic.startsWith('TEXCOORD')) for (let i = 1; i < values.length; i += 2) values[i] = 1 - (values[i] || 0);
  if (semantic === 'COLOR_0') for (let i = 0; i < values.length; i++) values[i] = Math.min(Math.max(values[i]!, 0), 1);
}

/** Each triangle counts by its area. */
function smoothNormals(positions: Float32Array, indices: Uint32Array): Attribute {
  const values = new Float32Array(positions.length);
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i < indices.length; i += 3) {
    b.fromArray(positions, 3 * indices[i + 1]!);
    c.fromArray(positions, 3 * indices[i + 2]!).sub(b);
    c.cross(a.fromArray(positions, 3 * indices[i]!).sub(b));
    for (let k = i; k < i + 3; k++)
      a.fromArray(values, 3 * indices[k]!)
        .add(c)
        .toArray(values, 3 * indices[k]!);
  }
  for (let at = 0; at < values.length; at += 3) a.fromArray(values, at).normalize().toArray(values, at);
  return { semantic: 'NORMAL', width: 3, values };
}

export function patchesOf(mesh: PolygonMesh): Patch[] {
  checkCorners(mesh);
  const kept = columnsOf(mesh);
  const columns = kept.map(({ column }) => column);
  // Closed lips are alike in all but their shapes.
  const shapes = (mesh.shapes ?? []).map(({ offsets }) => ({ values: offsets, width: 3, rows: mesh.corners }));
  return Array.from(cornersBySurface(mesh), ([surface, corners]) => {
    const { indices, cornerOfVertex } = shareCorners(corners, columns, shapes);
    const attributes = kept.map(({ semantic, column, width }) => ({
      semantic,
      width,
      values: gather(column, cornerOfVertex, width),
    }));
    attributes.forEach(conformToGltf);
    if (!mesh.normals) attributes.splice(1, 0, smoothNormals(attributes[0]!.values, indices));
    return { surface, indices, attributes, offsets: shapes.map((shape) => gather(shape, cornerOfVertex)) };
  });
}
