// An FBX mesh's polygons, their layers, and its blend shapes.
import { linearOf } from '../scene/colours.ts';
import type { Column } from '../scene/corners.ts';
import type { PolygonMesh, Polygons, Shape } from '../scene/polygons.ts';
import {
  type FbxFile,
  type FbxObject,
  type FbxRecord,
  nameOf,
  numberProperty,
  numbersIn,
  recordIn,
  textIn,
  valueIn,
} from './file.ts';

export interface Geometry {
  polygons: PolygonMesh;
  uvSetNames: string[];
  /** How many blend shapes passed through other shapes on their way to their last. */
  inBetweens: number;
}

const PERCENT = 100;

/** The last corner of each polygon is stored as its complement. */
function polygonsOf(record: FbxRecord): Polygons {
  const corners = new Int32Array(numbersIn(record, 'PolygonVertexIndex'));
  const sides = new Int32Array(corners.length);
  let polygon = 0;
  for (let i = 0; i < corners.length; i++) {
    sides[polygon]!++;
    // Some programs leave the very last corner unmarked.
    if (corners[i]! < 0 || i + 1 === corners.length) polygon++;
    if (corners[i]! < 0) corners[i] = ~corners[i]!;
  }
  return { points: new Float32Array(numbersIn(record, 'Vertices')), corners, sides: sides.slice(0, polygon) };
}

/** For each corner, the entry of a layer that applies to it. By default, each corner has its own. */
function entriesOf(layer: FbxRecord, { corners, sides }: Polygons): Int32Array | undefined {
  const mapping = textIn(layer, 'MappingInformationType');
  if (/^By(Vertex|Vertice|ControlPoint)$/.test(mapping)) return corners;
  if (mapping !== 'ByPolygon' && mapping !== 'AllSame') return undefined;
  const entries = new Int32Array(corners.length);
  let first = 0;
  if (mapping === 'ByPolygon') sides.forEach((count, polygon) => entries.fill(polygon, first, (first += count)));
  return entries;
}

function columnOf(layer: FbxRecord | undefined, name: string, indexName: string, width: number, polygons: Polygons) {
  const values = new Float32Array(numbersIn(layer, name));
  if (!layer || values.length === 0) return undefined;
  const entries = entriesOf(layer, polygons);
  const indices = textIn(layer, 'ReferenceInformationType') === 'Direct' ? [] : numbersIn(layer, indexName);
  const rows = indices.length === 0 ? entries : (entries?.map((entry) => indices[entry] ?? -1) ?? indices);
  return { values, width, rows } satisfies Column;
}

/** A layer that is shorter than the list of polygons goes on with its last entry. */
function surfacesOf(record: FbxRecord, { sides }: Polygons): Int32Array | undefined {
  const layer = recordIn(record, 'LayerElementMaterial');
  const listed = numbersIn(layer, 'Materials');
  const last = textIn(layer, 'MappingInformationType') === 'AllSame' ? 0 : listed.length - 1;
  return listed.length > 0 ? sides.map((_, polygon) => Math.max(listed[Math.min(polygon, last)]!, 0)) : undefined;
}

/** A channel's shapes each have the percentage at which they are whole. The fullest is kept. */
function shapeOf(file: FbxFile, channel: FbxObject, pointCount: number): (Shape & { inBetween: boolean }) | [] {
  const shapes = file.under(channel, 'Geometry', 'Shape');
  if (shapes.length === 0) return [];
  const listed = [...numbersIn(channel.node, 'FullWeights')];
  // Blender puts a weight for each vertex there.
  const fullWeights = listed.length === shapes.length ? listed : [];
  const fullest = fullWeights.reduce((best, weight, i) => (weight > fullWeights[best]! ? i : best), shapes.length - 1);
  const { node } = shapes[fullest]!;
  const [points, moves] = [numbersIn(node, 'Indexes'), numbersIn(node, 'Vertices')];
  const offsets = new Float32Array(3 * pointCount);
  for (let i = 0; i < 3 * points.length; i++) offsets[3 * points[Math.floor(i / 3)]! + (i % 3)] = moves[i] ?? 0;
  const percent = numberProperty(channel.node, 'DeformPercent') ?? Number(valueIn(channel.node, 'DeformPercent'));
  const weight = (percent || 0) / (fullWeights[fullest] || PERCENT);
  return { name: nameOf(channel.node), weight, offsets, inBetween: shapes.length > 1 };
}

export function readGeometry(file: FbxFile, geometry: FbxObject): Geometry {
  const { node } = geometry;
  const polygons = polygonsOf(node);
  const uvSets = node.children
    .filter(({ name }) => name === 'LayerElementUV')
    .flatMap((layer) => {
      const column = columnOf(layer, 'UV', 'UVIndex', 2, polygons);
      return column ? { name: textIn(layer, 'Name'), column } : [];
    });
  const colours = columnOf(recordIn(node, 'LayerElementColor'), 'Colors', 'ColorIndex', 4, polygons);
  const shapes = file
    .under(geometry, 'Deformer', 'BlendShape')
    .flatMap((deformer) => file.under(deformer, 'Deformer', 'BlendShapeChannel'))
    .flatMap((channel) => shapeOf(file, channel, Math.floor(polygons.points.length / 3)));
  return {
    polygons: {
      ...polygons,
      surfaceOfPolygon: surfacesOf(node, polygons),
      normals: columnOf(recordIn(node, 'LayerElementNormal'), 'Normals', 'NormalsIndex', 3, polygons),
      uvSets: uvSets.map(({ column }) => column),
      colours: colours && { ...colours, values: linearOf(colours.values, 4) },
      shapes,
    },
    uvSetNames: uvSets.map(({ name }) => name),
    inBetweens: shapes.filter(({ inBetween }) => inBetween).length,
  };
}
