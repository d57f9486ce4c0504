// three.js's PLYLoader is not used, because it drops faces of more than four sides and reads a cut file as whole.
import { BufferAttribute, BufferGeometry, Color, Mesh, SRGBColorSpace } from 'three';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { PLAIN_GREY } from '../surfaces.ts';
import { readScene } from '../three/read-scene.ts';
import { type Values, readBody } from './body.ts';
import { type NumberType, readHeader } from './header.ts';

/** For each of three.js's attributes, the sets of properties that programs write it as. */
const SPELLINGS = {
  position: ['x y z'],
  normal: ['nx ny nz'],
  uv: ['s t', 'u v', 'texture_u texture_v'],
  color: ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
};
const FULL_BRIGHTNESS: Partial<Record<NumberType, number>> = { Float32: 1, Float64: 1, Uint16: 65_535 };

function attributeOf(columns: Values[], scale: number): BufferAttribute {
  const values = new Float32Array(columns.length * columns[0]!.numbers.length);
  columns.forEach(({ numbers }, axis) => {
    for (let row = 0; row < numbers.length; row++) values[row * columns.length + axis] = scale * numbers[row]!;
  });
  return new BufferAttribute(values, columns.length);
}

function makeLinear({ array }: BufferAttribute): void {
  const colour = new Color();
  for (let i = 0; i < array.length; i += 3) {
    colour.setRGB(array[i]!, array[i + 1]!, array[i + 2]!, SRGBColorSpace).toArray(array, i);
  }
}

function verticesOf(properties: Map<string, Values> | undefined): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, spellings] of Object.entries(SPELLINGS)) {
    const columns = spellings
      .map((spelling) => spelling.split(' ').map((property) => properties?.get(property)))
      .find((set) => set.every((column) => column !== undefined));
    if (!columns) continue;
    const attribute = attributeOf(columns, name === 'color' ? 1 / (FULL_BRIGHTNESS[columns[0]!.type] ?? 255) : 1);
    if (name === 'color') makeLinear(attribute);
    geometry.setAttribute(name, attribute);
  }
  if (!geometry.hasAttribute('position')) throw new SinewError('bad-input', "The PLY file's vertices lack x, y or z.");
  return geometry;
}

/** For each corner of a fan of triangles over each polygon, its place in the polygons' own list of corners. */
function fanCorners(sides: number[]): number[] {
  const corners = [];
  let first = 0;
  for (const count of sides) {
    for (let last = 2; last < count; last++) corners.push(first, first + last - 1, first + last);
    first += count;
  }
  return corners;
}

function withFaces(vertices: BufferGeometry, polygons: Values, coordinates: Values | undefined): BufferGeometry {
  const vertexCount = vertices.getAttribute('position').count;
  const stray = polygons.numbers.find((vertex) => !(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount));
  if (stray !== undefined) {
    throw new SinewError('bad-input', `A face of the PLY file uses vertex ${stray}, but it has only ${vertexCount}.`);
  }
  const corners = fanCorners(polygons.lengths);
  vertices.setIndex(corners.map((corner) => polygons.numbers[corner]!));
  if (coordinates?.numbers.length !== 2 * polygons.numbers.length) return vertices;
  const uvs = corners.flatMap((corner) => coordinates.numbers.slice(2 * corner, 2 * corner + 2));
  return vertices.toNonIndexed().setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
}

export function readPly(core: Core, source: Source): Promise<Contents> {
  const header = readHeader(source.bytes);
  const countOf = (name: string) => header.elements.find((element) => element.name === name)?.count ?? 0;
  if (countOf('face') === 0) {
    throw new SinewError('unsupported', 'The PLY file is a point cloud with no faces; make a mesh of it first.');
  }
  checkLimit(countOf('face'), core.limits().triangles, 'triangles');
  checkLimit(countOf('vertex'), core.limits().vertices, 'vertices');

  const elements = readBody(source.bytes, header);
  const faces = elements.get('face')!;
  const polygons = faces.get('vertex_indices') ?? faces.get('vertex_index');
  if (!polygons) throw new SinewError('bad-input', "The PLY file's faces have no list of vertices.");
  const root = new Mesh(withFaces(verticesOf(elements.get('vertex')), polygons, faces.get('texcoord')));
  const { texture } = header;
  const surface = { name: '', colour: PLAIN_GREY, opacity: 1, texture };
  return readScene(core, source, { root, surfaceOf: texture ? () => surface : undefined });
}
