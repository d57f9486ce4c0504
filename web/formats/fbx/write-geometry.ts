// A mesh's parts as one FBX geometry: control points, triangles, a layer for each thing that corners have, and shapes.
import { Color } from 'three/src/math/Color.js';
import type { Core } from '../../engine/core.ts';
import type { PartArrays } from '../../engine/layout.ts';
import { Vector3 } from '../math.ts';
import type { MeshParts } from '../meshes.ts';
import { namer } from '../namer.ts';
import { type Entry, type FbxBuilder, UNITS_PER_METRE, property, real } from './builder.ts';
import type { Paint } from './write-materials.ts';

export type ControlMesh = ReturnType<Core['controlMeshesOf']>[number];

const UV_SETS = 4;
const PERCENT = 100;

function attributeOf({ attributes }: PartArrays, semantic: string) {
  return attributes.find((attribute) => attribute.semantic === semantic);
}

/** Textures are drawn with the first set, so the one that they use changes places with it. FBX's V runs upward. */
function uvsOf(part: PartArrays, place: number, used: Paint['uv']): Float64Array | undefined {
  const first = used?.set ?? 0;
  const given = attributeOf(part, `TEXCOORD_${place === 0 ? first : place === first ? 0 : place}`);
  if (given?.width !== 2) return undefined;
  const [uvs, uv] = [new Float64Array(given.values), new Vector3()];
  for (let i = 0; i < uvs.length; i += 2) {
    uv.set(uvs[i]!, uvs[i + 1]!, 1);
    if (place === 0 && used) uv.applyMatrix3(used.transform);
    uvs[i] = uv.x;
    uvs[i + 1] = 1 - uv.y;
  }
  return uvs;
}

function coloursOf(part: PartArrays): Float32Array | undefined {
  const { width = 0, values = [] } = attributeOf(part, 'COLOR_0') ?? {};
  if (width < 3) return undefined;
  const [colours, colour] = [new Float32Array(4 * part.vertexCount), new Color()];
  for (let vertex = 0; vertex < part.vertexCount; vertex++) {
    colour.fromArray(values, width * vertex).convertLinearToSRGB();
    colour.toArray(colours, 4 * vertex);
    colours[4 * vertex + 3] = width === 4 ? values[4 * vertex + 3]! : 1;
  }
  return colours;
}

function layerElement(kind: string, index: number, name: string, mapping: string, ...arrays: Entry[]): Entry {
  const isDirect = arrays.length === 1 && kind !== 'Material';
  return [
    `LayerElement${kind}`,
    index,
    ['Version', kind === 'Smoothing' ? 102 : 101],
    ['Name', name],
    ['MappingInformationType', mapping],
    ['ReferenceInformationType', isDirect ? 'Direct' : 'IndexToDirect'],
    ...arrays,
  ];
}

/** Each element belongs to the layer of its own index. */
function layersOf(elements: Entry[]): Entry[] {
  const indices = [...new Set(elements.map(([, index]) => index as number))];
  return indices.map((layer) => [
    'Layer',
    layer,
    ['Version', 100],
    ...elements
      .filter(([, index]) => index === layer)
      .map(([type]): Entry => ['LayerElement', ['Type', type], ['TypedIndex', layer]]),
  ]);
}

function addShapes(fbx: FbxBuilder, geometry: bigint, name: string, parts: MeshParts, { points }: ControlMesh): void {
  const deformer = fbx.connect(fbx.add('Deformer', name, 'BlendShape', [['Version', 100]]), geometry);
  const unique = namer();
  parts[0].morphs.forEach(({ name: wanted, weight }, m) => {
    const moves = new Map<number, Float32Array>();
    for (const { morphs, firstVertex } of parts) {
      const { vertices, positions } = morphs[m]!;
      vertices.forEach((vertex, i) =>
        moves.set(points[firstVertex - parts[0].firstVertex + vertex]!, positions.subarray(3 * i, 3 * i + 3)),
      );
    }
    // Importers drop a shape that lists no point.
    if (moves.size === 0) moves.set(0, new Float32Array(3));
    const moved = Int32Array.from(moves.keys()).sort();
    const offsets = new Float64Array(3 * moved.length);
    moved.forEach((point, i) => offsets.set(moves.get(point)!, 3 * i));
    const own = unique(wanted);
    const channel = fbx.add('SubDeformer', own, 'BlendShapeChannel', [
      ['Version', 100],
      ['Properties70', property.number('DeformPercent', weight * PERCENT)],
      ['DeformPercent', real(weight * PERCENT)],
      ['FullWeights', Float64Array.of(PERCENT)],
    ]);
    const shape = fbx.add('Geometry', own, 'Shape', [
      ['Version', 100],
      ['Indexes', moved],
      ['Vertices', offsets.map((length) => length * UNITS_PER_METRE)],
      ['Normals', new Float64Array(offsets.length)],
    ]);
    fbx.connect(shape, fbx.connect(channel, deformer));
  });
}

/** `paints` has one for each part, and the model lists them in that order. */
export function addGeometry(
  fbx: FbxBuilder,
  name: string,
  parts: MeshParts,
  control: ControlMesh,
  paints: Paint[],
): bigint {
  const origin = parts[0].firstVertex;
  /** A part that lacks what another has gets `blank`. */
  const joined = (
    width: number,
    valuesOf: (part: PartArrays, p: number) => ArrayLike<number> | undefined,
    blank = 0,
  ) => {
    const pieces = parts.map(valuesOf);
    if (pieces.every((values) => !values)) return undefined;
    const all = new Float64Array(width * control.points.length).fill(blank);
    parts.forEach(({ firstVertex }, p) => all.set(pieces[p] ?? [], width * (firstVertex - origin)));
    return all;
  };

  const slots = new Map([...new Set(paints)].map((paint, slot) => [paint, slot]));
  const corners = new Int32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  const materials = new Int32Array(corners.length / 3);
  let end = 0;
  parts.forEach(({ indices, firstVertex }, p) => {
    materials.fill(slots.get(paints[p]!)!, end / 3, (end + indices.length) / 3);
    for (const index of indices) corners[end++] = index + firstVertex - origin;
  });

  const byCorner = (
    kind: string,
    index: number,
    label: string,
    array: string,
    indices: string,
    values?: Float64Array,
  ) => (values ? [layerElement(kind, index, label, 'ByPolygonVertex', [array, values], [indices, corners])] : []);
  const uvSets = Array.from({ length: UV_SETS }, (_, set) => joined(2, (part, p) => uvsOf(part, set, paints[p]!.uv)));
  const elements = [
    ...byCorner('Normal', 0, '', 'Normals', 'NormalsIndex', new Float64Array(control.normals)),
    layerElement('Smoothing', 0, '', 'ByEdge', ['Smoothing', new Int32Array(control.smooth)]),
    ...byCorner('Color', 0, 'Col', 'Colors', 'ColorIndex', joined(4, coloursOf, 1)),
    ...uvSets.filter(Boolean).flatMap((uvs, set) => byCorner('UV', set, `UVMap${set || ''}`, 'UV', 'UVIndex', uvs)),
    layerElement('Material', 0, '', slots.size > 1 ? 'ByPolygon' : 'AllSame', [
      'Materials',
      slots.size > 1 ? materials : new Int32Array(1),
    ]),
  ];

  const positions = joined(3, (part) => part.positions)!;
  const places = new Float64Array(3 * control.vertices.length);
  for (let i = 0; i < places.length; i++)
    places[i] = positions[3 * control.vertices[Math.floor(i / 3)]! + (i % 3)]! * UNITS_PER_METRE;
  const geometry = fbx.add('Geometry', name, 'Mesh', [
    ['GeometryVersion', 124],
    ['Vertices', places],
    // The last corner of each polygon is stored as its complement.
    [
      'PolygonVertexIndex',
      corners.map((vertex, i) => (i % 3 === 2 ? ~control.points[vertex]! : control.points[vertex]!)),
    ],
    ['Edges', new Int32Array(control.edges)],
    ...elements,
    ...layersOf(elements),
  ]);
  if (parts[0].morphs.length > 0) addShapes(fbx, geometry, name, parts, control);
  return geometry;
}
