// three.js's PLYLoader is not used, because it drops faces of more than four sides and reads a cut file as whole.
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { linesDropped } from '../gltf/read-document.ts';
import type { Contents, Source } from '../model.ts';
import { linearOf } from '../scene/colours.ts';
import type { Column } from '../scene/corners.ts';
import type { PolygonMesh } from '../scene/polygons.ts';
import { readScene } from '../scene/read-scene.ts';
import { PLAIN_GREY } from '../scene/surface.ts';
import { narrowed } from '../text.ts';
import { type Values, measureBody, readBody } from './body.ts';
import { type NumberType, readHeader } from './header.ts';

/** The sets of properties that programs write each attribute as. */
const SPELLINGS = {
  position: ['x y z'],
  normal: ['nx ny nz'],
  uv: ['s t', 'u v', 'texture_u texture_v'],
  colour: ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
};
const POLYGON_SPELLINGS = ['vertex_indices', 'vertex_index'];
/** A scan may have dozens of other properties, which are passed over. */
const WANTED = new Map([
  ['vertex', Object.values(SPELLINGS).flatMap((spellings) => spellings.join(' ').split(' '))],
  ['face', [...POLYGON_SPELLINGS, 'texcoord', 'texnumber', ...SPELLINGS.colour.join(' ').split(' ')]],
]);
const FULL_BRIGHTNESS: Partial<Record<NumberType, number>> = { Float32: 1, Float64: 1, Uint16: 65_535 };

type Properties = Map<string, Values> | undefined;

/** Of vertices or faces. `rows` has the one that each corner takes. */
function columnOf(properties: Properties, name: keyof typeof SPELLINGS, rows: () => Int32Array): Column | undefined {
  const columns = SPELLINGS[name]
    .map((spelling) => spelling.split(' ').map((property) => properties?.get(property)))
    .find((set) => set.every((column) => column !== undefined));
  if (!columns) return undefined;
  const width = columns.length;
  const scale = name === 'colour' ? 1 / (FULL_BRIGHTNESS[columns[0]!.type] ?? 255) : 1;
  const values = new Float32Array(width * columns[0]!.numbers.length);
  columns.forEach(({ numbers }, axis) => {
    for (let row = 0; row < numbers.length; row++) values[row * width + axis] = scale * numbers[row]!;
  });
  return { values: name === 'colour' ? linearOf(values) : values, width, rows: rows() };
}

/** A face may have its own list of coordinates, or an empty one. */
function coordinatesOf(lists: Values | undefined, { numbers, lengths: sides }: Values): Column | undefined {
  if (!lists?.numbers.length) return undefined;
  const values = new Float32Array(2 * numbers.length);
  let [corner, first] = [0, 0];
  lists.lengths.forEach((length, face) => {
    if (length === 2 * sides[face]!)
      for (let i = 0; i < length; i++) values[2 * corner + i] = lists.numbers[first + i]!;
    corner += sides[face]!;
    first += length;
  });
  return { values, width: 2 };
}

function meshOf(vertices: Properties, faces: Map<string, Values>, polygons: Values): PolygonMesh {
  const [corners, sides] = [new Int32Array(polygons.numbers), new Int32Array(polygons.lengths)];
  const ofVertices = (name: keyof typeof SPELLINGS) => columnOf(vertices, name, () => corners);
  const facesOfCorners = () => {
    const rows = new Int32Array(corners.length);
    let first = 0;
    sides.forEach((count, face) => rows.fill(face, first, (first += count)));
    return rows;
  };
  const points = ofVertices('position')?.values;
  if (!points) throw new SinewError('bad-input', "The PLY file's vertices lack x, y or z.");
  const vertexCount = points.length / 3;
  const stray = polygons.numbers.find((vertex) => !(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount));
  if (stray !== undefined) {
    throw new SinewError('bad-input', `A face of the PLY file uses vertex ${stray}, but it has only ${vertexCount}.`);
  }
  const uvs = coordinatesOf(faces.get('texcoord'), polygons) ?? ofVertices('uv');
  return {
    points,
    corners,
    sides,
    surfaceOfPolygon: faces.get('texnumber')?.numbers,
    normals: ofVertices('normal'),
    uvSets: uvs && [uvs],
    colours: ofVertices('colour') ?? columnOf(faces, 'colour', facesOfCorners),
  };
}

export function readPly(core: Core, source: Source): Promise<Contents> {
  const bytes = narrowed(source.bytes);
  const header = readHeader(bytes);
  const countOf = (name: string) => header.elements.find((element) => element.name === name)?.count ?? 0;
  if (countOf('face') === 0) {
    throw new SinewError('unsupported', 'The PLY file is a point cloud with no faces; make a mesh of it first.');
  }
  checkLimit(countOf('face'), core.limits().triangles, 'triangles');
  checkLimit(countOf('vertex'), core.limits().vertices, 'vertices');

  const faceProperties = header.elements.find(({ name }) => name === 'face')!.properties;
  const list = faceProperties.find(({ name, countType }) => countType && POLYGON_SPELLINGS.includes(name));
  if (!list) throw new SinewError('bad-input', "The PLY file's faces have no list of vertices.");
  const sizes = measureBody(bytes, header);
  checkLimit(sizes.get(list)!.triangles, core.limits().triangles, 'triangles');

  const elements = readBody(bytes, header, sizes, WANTED);
  const faces = elements.get('face')!;
  const polygons = meshOf(elements.get('vertex'), faces, faces.get(list.name)!);
  const surfaces = header.textures.map((reference) => ({
    name: '',
    colour: PLAIN_GREY,
    opacity: 1,
    maps: { colour: { reference } },
  }));
  return readScene(core, source, {
    meshes: [{ name: '', polygons, surfaces }],
    warnings: linesDropped(countOf('edge')),
  });
}
