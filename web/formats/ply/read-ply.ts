// three.js's PLYLoader is not used, because it drops faces of more than four sides and reads a cut file as whole.
import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { PLAIN_GREY } from '../surfaces.ts';
import { makeLinear } from '../three/colours.ts';
import { readScene } from '../three/read-scene.ts';
import { type Values, measureBody, readBody } from './body.ts';
import { type NumberType, readHeader } from './header.ts';

/** For each of three.js's attributes, the sets of properties that programs write it as. */
const SPELLINGS = {
  position: ['x y z'],
  normal: ['nx ny nz'],
  uv: ['s t', 'u v', 'texture_u texture_v'],
  color: ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
};
const POLYGON_SPELLINGS = ['vertex_indices', 'vertex_index'];
/** A scan may have dozens of other properties, which are passed over. */
const WANTED = new Map([
  ['vertex', Object.values(SPELLINGS).flatMap((spellings) => spellings.join(' ').split(' '))],
  ['face', [...POLYGON_SPELLINGS, 'texcoord']],
]);
const FULL_BRIGHTNESS: Partial<Record<NumberType, number>> = { Float32: 1, Float64: 1, Uint16: 65_535 };

function attributeOf(columns: Values[], scale: number): BufferAttribute {
  const values = new Float32Array(columns.length * columns[0]!.numbers.length);
  columns.forEach(({ numbers }, axis) => {
    for (let row = 0; row < numbers.length; row++) values[row * columns.length + axis] = scale * numbers[row]!;
  });
  return new BufferAttribute(values, columns.length);
}

function verticesOf(properties: Map<string, Values> | undefined): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, spellings] of Object.entries(SPELLINGS)) {
    const columns = spellings
      .map((spelling) => spelling.split(' ').map((property) => properties?.get(property)))
      .find((set) => set.every((column) => column !== undefined));
    if (!columns) continue;
    const attribute = attributeOf(columns, name === 'color' ? 1 / (FULL_BRIGHTNESS[columns[0]!.type] ?? 255) : 1);
    if (name === 'color') makeLinear(attribute.array as Float32Array);
    geometry.setAttribute(name, attribute);
  }
  if (!geometry.hasAttribute('position')) throw new SinewError('bad-input', "The PLY file's vertices lack x, y or z.");
  return geometry;
}

/** For each corner of a fan of triangles over each polygon, its place in the polygons' own list of corners. */
function fanCorners({ lengths, triangles }: Values): Uint32Array {
  const corners = new Uint32Array(3 * triangles);
  let [first, corner] = [0, 0];
  for (const sides of lengths) {
    for (let last = 2; last < sides; last++) {
      corners[corner++] = first;
      corners[corner++] = first + last - 1;
      corners[corner++] = first + last;
    }
    first += sides;
  }
  return corners;
}

function withFaces(vertices: BufferGeometry, polygons: Values, coordinates: Values | undefined): BufferGeometry {
  const vertexCount = vertices.getAttribute('position').count;
  const stray = polygons.numbers.find((vertex) => !(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount));
  if (stray !== undefined) {
    throw new SinewError('bad-input', `A face of the PLY file uses vertex ${stray}, but it has only ${vertexCount}.`);
  }
  const corners = fanCorners(polygons);
  const indices = corners.map((corner) => polygons.numbers[corner]!);
  vertices.setIndex(new BufferAttribute(indices, 1));
  if (coordinates?.numbers.length !== 2 * polygons.numbers.length) return vertices;
  const uvs = new Float32Array(2 * corners.length).map((_, i) => coordinates.numbers[2 * corners[i >> 1]! + (i & 1)]!);
  return vertices.toNonIndexed().setAttribute('uv', new BufferAttribute(uvs, 2));
}

export function readPly(core: Core, source: Source): Promise<Contents> {
  const header = readHeader(source.bytes);
  const countOf = (name: string) => header.elements.find((element) => element.name === name)?.count ?? 0;
  if (countOf('face') === 0) {
    throw new SinewError('unsupported', 'The PLY file is a point cloud with no faces; make a mesh of it first.');
  }
  checkLimit(countOf('face'), core.limits().triangles, 'triangles');
  checkLimit(countOf('vertex'), core.limits().vertices, 'vertices');

  const faceProperties = header.elements.find(({ name }) => name === 'face')!.properties;
  const list = faceProperties.find(({ name, countType }) => countType && POLYGON_SPELLINGS.includes(name));
  if (!list) throw new SinewError('bad-input', "The PLY file's faces have no list of vertices.");
  const sizes = measureBody(source.bytes, header);
  checkLimit(sizes.get(list)!.triangles, core.limits().triangles, 'triangles');

  const elements = readBody(source.bytes, header, sizes, WANTED);
  const faces = elements.get('face')!;
  const polygons = faces.get(list.name)!;
  const root = new Mesh(withFaces(verticesOf(elements.get('vertex')), polygons, faces.get('texcoord')));
  const { texture } = header;
  const surface = { name: '', colour: PLAIN_GREY, opacity: 1, texture };
  return readScene(core, source, { root, surfaceOf: texture ? () => surface : undefined });
}
