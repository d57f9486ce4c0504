// A COLLADA mesh's primitives, and the controllers that skin and morph it.
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { Matrix4 } from '../math.ts';
import { linearOf } from '../scene/colours.ts';
import { type Column, gather } from '../scene/corners.ts';
import { Influences } from '../scene/influences.ts';
import { type PolygonMesh, type Shape, countTriangles } from '../scene/polygons.ts';
import { type Collada, type Element, attributeOf, childOf, childrenOf, inputOf, numbersIn } from './collada.ts';

export interface Primitive {
  polygons: PolygonMesh;
  /** The symbol that an instance binds a material to. */
  material: string;
  /** The `set` of each of its sets of coordinates. */
  sets: string[];
}

export interface Skin {
  /** Each joint's name, and the map from the mesh's space to its own. */
  joints: { name: string; toJoint: Matrix4 }[];
  influences: Influences;
  /** From the mesh's space to the model's, for a point with no weight. */
  bindShape: Matrix4;
}

const FACE_KINDS = ['triangles', 'polylist', 'polygons', 'tristrips', 'trifans'];
export const LINE_KINDS = ['lines', 'linestrips'];

/** COLLADA writes a matrix row by row. */
export function matrixAt(numbers: ArrayLike<number> | undefined, first = 0): Matrix4 {
  return numbers && numbers.length >= first + 16 ? new Matrix4().fromArray(numbers, first).transpose() : new Matrix4();
}

const offsetOf = (input: Element | undefined) => Number(attributeOf(input, 'offset'));
const strideOf = (parent: Element | undefined) => 1 + Math.max(0, ...childrenOf(parent, 'input').map(offsetOf));

function joined(lists: Float64Array[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all;
}

/** The corners of a strip or a fan, as those of separate triangles. */
function unrolled(list: Float64Array, stride: number, isFan: boolean): Float64Array {
  const count = Math.max(Math.floor(list.length / stride) - 2, 0);
  const triangles = new Float64Array(3 * stride * count);
  for (let t = 0; t < count; t++) {
    const corners = isFan ? [0, t + 1, t + 2] : t % 2 === 0 ? [t, t + 1, t + 2] : [t + 1, t, t + 2];
    corners.forEach((corner, i) =>
      triangles.set(list.subarray(corner * stride, (corner + 1) * stride), (3 * t + i) * stride),
    );
  }
  return triangles;
}

/** `stride` indices for each corner, and the corners of each polygon. */
function facesOf(core: Core, primitive: Element, stride: number): { indices: Int32Array; sides: Int32Array } {
  const kind = primitive.tagName;
  const outlines = childrenOf(primitive, 'p', 'ph').flatMap((one) => (one.tagName === 'ph' ? childrenOf(one) : one));
  const check = (triangles: number) => checkLimit(triangles, core.limits().triangles, 'triangles');
  if (kind === 'polylist') {
    const sides = new Int32Array(numbersIn(childOf(primitive, 'vcount'))).map((count) => Math.max(count, 0));
    check(countTriangles(sides));
    return { indices: joined(outlines.map(numbersIn)), sides };
  }
  check(Number(attributeOf(primitive, 'count')));
  const lists = outlines.map(numbersIn);
  if (kind === 'polygons') {
    const sides = Int32Array.from(
      lists,
      ({ length }, i) => ((outlines[i]!.tagName === 'h' ? -1 : 1) * length) / stride,
    );
    return { indices: joined(lists), sides };
  }
  const indices = joined(
    kind === 'triangles' ? lists : lists.map((list) => unrolled(list, stride, kind === 'trifans')),
  );
  return { indices, sides: new Int32Array(Math.floor(indices.length / stride / 3)).fill(3) };
}

export function pointsOf(collada: Collada, geometry: Element | undefined): Float32Array {
  const table = collada.tableOf(inputOf(childOf(geometry, 'mesh', 'vertices'), 'POSITION'));
  if (!table || table.width === 3) return table?.values ?? new Float32Array();
  return gather(
    table,
    new Uint32Array(Math.floor(table.values.length / table.width)).map((_, row) => row),
    3,
  );
}

export function primitivesOf(core: Core, collada: Collada, geometry: Element): Primitive[] {
  const mesh = childOf(geometry, 'mesh');
  const points = pointsOf(collada, geometry);
  return childrenOf(mesh, ...FACE_KINDS).map((primitive) => {
    const stride = strideOf(primitive);
    const { indices, sides } = facesOf(core, primitive, stride);
    const cornerCount = sides.reduce((sum, count) => sum + Math.abs(count), 0);
    if (indices.length < stride * cornerCount) {
      throw new SinewError(
        'bad-input',
        'A mesh of the DAE file has fewer corners than its faces need; export it again.',
      );
    }
    const rowsAt = (offset: number) =>
      new Int32Array(cornerCount).map((_, corner) => indices[corner * stride + offset]!);
    const corners = rowsAt(offsetOf(inputOf(primitive, 'VERTEX')));
    const inputs = [...childrenOf(primitive, 'input'), ...childrenOf(childOf(mesh, 'vertices'), 'input')];
    const columnsOf = (semantic: string, leastWidth: number): (Column & { set: string })[] =>
      inputs.flatMap((input) => {
        const table = attributeOf(input, 'semantic') === semantic && collada.tableOf(input);
        if (!table || table.values.length === 0 || table.width < leastWidth) return [];
        return {
          ...table,
          rows: input.parentNode === primitive ? rowsAt(offsetOf(input)) : corners,
          set: attributeOf(input, 'set'),
        };
      });
    const [[normals], uvSets, [colours]] = [columnsOf('NORMAL', 3), columnsOf('TEXCOORD', 2), columnsOf('COLOR', 3)];
    const linear = colours && { ...colours, values: linearOf(colours.values, colours.width) };
    return {
      polygons: { points, corners, sides, normals, uvSets, colours: linear },
      material: attributeOf(primitive, 'material'),
      sets: uvSets.map(({ set }) => set),
    };
  });
}

/** A target is a whole mesh, unless the morph says that it holds offsets. */
export function shapesOf(collada: Collada, morph: Element, points: Float32Array): Shape[] {
  const targets = childOf(morph, 'targets');
  const input = inputOf(targets, 'MORPH_WEIGHT');
  const weights = collada.tableOf(input)?.values;
  const isRelative = attributeOf(morph, 'method') === 'RELATIVE';
  return collada.namesOf(inputOf(targets, 'MORPH_TARGET')).map((id, index) => {
    const geometry = collada.find('geometry', id);
    const moved = pointsOf(collada, geometry);
    if (moved.length !== points.length) {
      throw new SinewError('bad-input', 'A morph target does not have one value for each vertex of its mesh.');
    }
    const offsets = isRelative ? moved : moved.map((x, i) => x - points[i]!);
    const slider = `${attributeOf(input, 'source').slice(1)}(${index})`;
    return {
      name: attributeOf(geometry, 'name') || id,
      slider,
      value: weights?.[index] ?? 0,
      weightAt: (value) => value,
      offsets,
    };
  });
}

export function skinOf(collada: Collada, skin: Element, pointCount: number): Skin {
  const [joints, table] = [childOf(skin, 'joints'), childOf(skin, 'vertex_weights')];
  const bindShape = matrixAt(numbersIn(childOf(skin, 'bind_shape_matrix')));
  const inverseBinds = collada.tableOf(inputOf(joints, 'INV_BIND_MATRIX'))?.values;
  const weights = collada.tableOf(inputOf(table, 'WEIGHT'))?.values ?? [];
  const [stride, jointAt, weightAt] = [
    strideOf(table),
    offsetOf(inputOf(table, 'JOINT')),
    offsetOf(inputOf(table, 'WEIGHT')),
  ];
  const indices = numbersIn(childOf(table, 'v'));
  const influences = new Influences(pointCount);
  let at = 0;
  numbersIn(childOf(table, 'vcount')).forEach((count, point) => {
    for (const end = Math.min(at + count * stride, indices.length); at < end; at += stride) {
      // -1 stands for the bind shape itself.
      if (indices[at + jointAt]! >= 0)
        influences.add(point, indices[at + jointAt]!, weights[indices[at + weightAt]!] ?? 0);
    }
  });
  return {
    joints: collada
      .namesOf(inputOf(joints, 'JOINT'))
      .map((name, j) => ({ name, toJoint: matrixAt(inverseBinds, 16 * j).multiply(bindShape) })),
    influences,
    bindShape,
  };
}
