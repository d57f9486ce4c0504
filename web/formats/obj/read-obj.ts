// three.js's OBJLoader is not used, because it takes about 900 bytes of JavaScript's heap for each triangle.
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { linesDropped } from '../gltf/read-document.ts';
import { type Contents, type Source, warnOf } from '../model.ts';
import { linearOf } from '../scene/colours.ts';
import { Outline } from '../scene/polygons.ts';
import { type SceneMesh, readScene } from '../scene/read-scene.ts';
import type { Surface } from '../scene/surface.ts';
import { narrowed } from '../text.ts';
import { readLibraries } from './read-mtl.ts';
import { type Counts, NO_ROW, type Run, type Statements, countStatements, readStatements } from './statements.ts';

/** A whole file may have a few loose vertices. One that has lost its last faces has this many, and this share. */
const [MANY_UNUSED, LARGE_SHARE] = [4, 0.01];

const exists = (row: number) => row !== NO_ROW;

/** In a file that has normals, a face without them is flat. Its own is added to the file's. */
function withFlatNormals({ positions: points, normals, rows: [corners, , rows], sides }: Statements): Float32Array {
  if (rows.every(exists)) return normals;
  const all = new Float32Array(normals.length + 3 * sides.length);
  all.set(normals);
  const outline = new Outline({ points, corners, sides });
  let first = 0;
  sides.forEach((count, polygon) => {
    const row = normals.length / 3 + polygon;
    outline.moveTo(first, count).normal.toArray(all, 3 * row);
    for (const end = first + count; first < end; first++) if (!exists(rows[first]!)) rows[first] = row;
  });
  return all;
}

function meshesOf(file: Statements, surfaceOf: (run: Run) => Surface): SceneMesh[] {
  const normals = file.rows[2].some(exists) ? withFlatNormals(file) : undefined;
  const colours = linearOf(file.colours);
  const fileEnd = { firstPolygon: file.sides.length, firstCorner: file.rows[0].length };
  return file.objects.flatMap(({ name, runs }, index) => {
    const [start, end] = [runs[0]!, file.objects[index + 1]?.runs[0] ?? fileEnd];
    const rowsOf = (field: 0 | 1 | 2) => file.rows[field].subarray(start.firstCorner, end.firstCorner);
    const corners = rowsOf(0);
    if (corners.length === 0) return [];
    const sides = file.sides.subarray(start.firstPolygon, end.firstPolygon);
    const surfaces = [...new Set(runs.map(surfaceOf))];
    const surfaceOfPolygon = new Int32Array(sides.length);
    runs.forEach((run, i) => {
      const [from, to] = [run, runs[i + 1] ?? end].map(({ firstPolygon }) => firstPolygon - start.firstPolygon);
      surfaceOfPolygon.fill(surfaces.indexOf(surfaceOf(run)), from, to);
    });
    const isColoured = colours.length > 0 && corners.every((point) => !Number.isNaN(colours[3 * point + 2]));
    const polygons = {
      points: file.positions,
      corners,
      sides,
      surfaceOfPolygon: surfaces.length > 1 ? surfaceOfPolygon : undefined,
      normals: normals && { values: normals, width: 3, rows: rowsOf(2) },
      uvSets: rowsOf(1).some(exists) ? [{ values: file.uvs, width: 2, rows: rowsOf(1) }] : [],
      colours: isColoured ? { values: colours, width: 3, rows: corners } : undefined,
    };
    return { name, polygons, surfaces };
  });
}

/** OBJ has no mark for its end, so a cut that leaves a face well formed shows only in the vertices that are left over. */
function countUnused({ rows: [corners] }: Statements, { v, lines, endsInFace }: Counts): number {
  const isUsed = new Uint8Array(v);
  for (const point of corners) isUsed[point] = 1;
  const unused = v - isUsed.reduce((sum, used) => sum + used, 0);
  if (endsInFace && lines === 0 && unused >= Math.max(MANY_UNUSED, LARGE_SHARE * v)) {
    const signs = `it ends inside a face's line, and no face uses ${unused} of its ${v} vertices`;
    throw new SinewError('truncated', `The OBJ file is truncated: ${signs}; if it is whole, end it with a line break.`);
  }
  return unused;
}

export async function readObj(core: Core, source: Source): Promise<Contents> {
  const bytes = narrowed(source.bytes);
  const counts = countStatements(bytes);
  if (counts.triangles === 0)
    throw new SinewError('unsupported', 'The OBJ file has no faces, so there is no skin to rig.');
  checkLimit(counts.triangles, core.limits().triangles, 'triangles');
  checkLimit(counts.v, core.limits().vertices, 'vertices');

  const file = readStatements(bytes, counts);
  const unused = countUnused(file, counts);
  const message = 'Vertices that no face uses were left out; if much of the model is missing, the file was cut short.';
  const warnings = counts.lines > 0 ? linesDropped(counts.lines) : warnOf(unused, 'points-dropped', message);
  const { surfaceOf, lost } = await readLibraries(file.libraries, source.findSideFile);
  return readScene(core, source, { meshes: meshesOf(file, surfaceOf), lostSideFiles: lost, warnings });
}
