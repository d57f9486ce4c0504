// three.js's OBJLoader is not used, because it takes about 900 bytes of JavaScript's heap for each triangle.
import { BufferAttribute, BufferGeometry, Group, Material, Mesh, Triangle, Vector3 } from 'three';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { makeLinear } from '../three/colours.ts';
import { readScene } from '../three/read-scene.ts';
import { readLibraries } from './read-mtl.ts';
import { NO_ROW, type Statements, countStatements, readStatements } from './statements.ts';

const exists = (row: number) => row !== NO_ROW;

/** A value for each corner, which is zero where it names none. */
function atCorners(values: Float32Array, width: number, rows: Int32Array): Float32Array {
  const gathered = new Float32Array(width * rows.length);
  for (let corner = 0; corner < rows.length; corner++) {
    const row = rows[corner]!;
    if (exists(row)) for (let i = 0; i < width; i++) gathered[width * corner + i] = values[width * row + i]!;
  }
  return gathered;
}

/** In a file that has normals, a face without them is flat. */
function addFlatNormals(normals: Float32Array, rows: Int32Array, positions: Float32Array): void {
  const [triangle, normal] = [new Triangle(), new Vector3()];
  for (let corner = 0; corner < rows.length; corner++) {
    if (exists(rows[corner]!)) continue;
    const first = 3 * (corner - (corner % 3));
    triangle.a.fromArray(positions, first);
    triangle.b.fromArray(positions, first + 3);
    triangle.c.fromArray(positions, first + 6);
    triangle.getNormal(normal).toArray(normals, 3 * corner);
  }
}

function geometryOf(file: Statements, start: number, end: number, hasNormals: boolean): BufferGeometry {
  const rowsOf = (field: 0 | 1 | 2) => file.rows[field].subarray(start, end);
  const positions = atCorners(file.positions, 3, rowsOf(0));
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  if (rowsOf(1).some(exists)) geometry.setAttribute('uv', new BufferAttribute(atCorners(file.uvs, 2, rowsOf(1)), 2));
  if (hasNormals) {
    const normals = atCorners(file.normals, 3, rowsOf(2));
    addFlatNormals(normals, rowsOf(2), positions);
    geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  }
  const colours = file.colours.length > 0 ? atCorners(file.colours, 3, rowsOf(0)) : undefined;
  if (colours && !colours.includes(NaN)) geometry.setAttribute('color', new BufferAttribute(colours, 3));
  return geometry;
}

function sceneOf(file: Statements): Group {
  makeLinear(file.colours);
  const hasNormals = file.rows[2].some(exists);
  const materials = new Map<string, Material>();
  const materialNamed = (name: string) => {
    if (!materials.has(name)) materials.set(name, Object.assign(new Material(), { name }));
    return materials.get(name)!;
  };

  const root = new Group();
  file.objects.forEach(({ name, runs }, index) => {
    const start = runs[0]!.firstCorner;
    const end = file.objects[index + 1]?.runs[0]!.firstCorner ?? file.rows[0].length;
    if (start === end) return;
    const geometry = geometryOf(file, start, end, hasNormals);
    runs.forEach(({ firstCorner }, run) =>
      geometry.addGroup(firstCorner - start, (runs[run + 1]?.firstCorner ?? end) - firstCorner, run),
    );
    const ofRuns = runs.map(({ material }) => materialNamed(material));
    root.add(Object.assign(new Mesh(geometry, ofRuns), { name }));
  });
  return root;
}

export async function readObj(core: Core, source: Source): Promise<Contents> {
  const counts = countStatements(source.bytes);
  if (counts.triangles === 0)
    throw new SinewError('unsupported', 'The OBJ file has no faces, so there is no skin to rig.');
  checkLimit(counts.triangles, core.limits().triangles, 'triangles');
  checkLimit(counts.v, core.limits().vertices, 'vertices');

  const file = readStatements(source.bytes, counts);
  const { surfaceNamed, lost } = await readLibraries(file.libraries.filter(Boolean), source.findSideFile);
  const scene = { root: sceneOf(file), lostSideFiles: lost };
  return readScene(core, source, { ...scene, surfaceOf: ({ name }) => surfaceNamed(name) });
}
