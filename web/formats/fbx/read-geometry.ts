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

/** 1 at its own stop, falling to 0 at those beside it. Beyond the ends, the last slope goes on. */
function weightAmong(stops: number[], own: number, percent: number): number {
  const next = stops.findIndex((stop, i) => i > 0 && (stop >= percent || i + 1 === stops.length));
  const [from, to] = [stops[next - 1]!, stops[next]!];
  return own === to ? (percent - from) / (to - from) : own === from ? (to - percent) / (to - from) : 0;
}

/** A channel is a slider, which passes through its shapes at the percentages that it lists. The fullest has its name. */
function shapesOf(file: FbxFile, channel: FbxObject, pointCount: number): Shape[] {
  const shapes = file.under(channel, 'Geometry', 'Shape');
  const listed = numbersIn(channel.node, 'FullWeights');
  const hasStops = listed.length === shapes.length;
  const percents = shapes.map((_, i) => (hasStops && listed[i]) || (PERCENT * (i + 1)) / shapes.length);
  const stops = [...new Set([0, ...percents])].sort((a, b) => a - b);
  const value = (numberProperty(channel.node, 'DeformPercent') ?? Number(valueIn(channel.node, 'DeformPercent'))) || 0;
  return shapes.map(({ node }, index) => {
    const [points, moves, own] = [numbersIn(node, 'Indexes'), numbersIn(node, 'Vertices'), percents[index]!];
    // In place of stops, Blender lists how much of the shape each of its points takes.
    const mask = !hasStops && listed.length === points.length ? listed : [];
    const offsets = new Float32Array(3 * pointCount);
    points.forEach((point, i) => {
      const share = (mask[i] ?? PERCENT) / PERCENT;
      for (let axis = 0; axis < 3; axis++) offsets[3 * point + axis] = share * (moves[3 * i + axis] ?? 0);
    });
    const name = nameOf(channel.node) + (own === Math.max(...percents) ? '' : ` ${Math.round(own)}%`);
    return {
      name,
      slider: String(channel.id),
      value,
      weightAt: (percent) => weightAmong(stops, own, percent),
      offsets,
    };
  });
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
    .flatMap((channel) => shapesOf(file, channel, Math.floor(polygons.points.length / 3)));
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
  };
}
