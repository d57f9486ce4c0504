// three.js geometry as glTF lays it out: a primitive for each material, with shared vertices.
import { BufferAttribute, BufferGeometry, type Material, Mesh, type Object3D } from 'three';
import { SinewError } from '../../engine/errors.ts';
import type { Attribute } from '../../engine/types.ts';
import { type Column, shareCorners } from './corners.ts';

export type AnyMesh = Mesh<BufferGeometry, Material | Material[]>;

export interface Patch {
  material: Material | undefined;
  indices: Uint32Array<ArrayBuffer>;
  /** Positions among them. */
  attributes: Attribute[];
  /** What each morph target adds to each position. */
  morphs: { name: string; offsets: Float32Array<ArrayBuffer> }[];
}

/** For each of three.js's names, glTF's, and the most numbers that it has. DAE allows a third texture coordinate. */
const KEPT_ATTRIBUTES: Record<string, [semantic: string, mostWidth: number]> = {
  position: ['POSITION', 3],
  normal: ['NORMAL', 3],
  uv: ['TEXCOORD_0', 2],
  uv1: ['TEXCOORD_1', 2],
  color: ['COLOR_0', 4],
  skinIndex: ['JOINTS_0', 4],
  skinWeight: ['WEIGHTS_0', 4],
};

export function isMesh(object: Object3D): object is AnyMesh {
  return object instanceof Mesh && (object as AnyMesh).geometry.hasAttribute('position');
}

export function meshesUnder(root: Object3D): AnyMesh[] {
  const meshes: AnyMesh[] = [];
  root.traverse((object) => isMesh(object) && meshes.push(object));
  return meshes;
}

export function countCorners({ geometry }: AnyMesh): number {
  return (geometry.index ?? geometry.getAttribute('position')).count;
}

/** An attribute that only some of the faces have is of no use. */
function columnsOf(geometry: BufferGeometry): (Column & { semantic: string; keptWidth: number })[] {
  const vertexCount = geometry.getAttribute('position').count;
  return Object.entries(KEPT_ATTRIBUTES).flatMap(([name, [semantic, mostWidth]]) => {
    const attribute = geometry.attributes[name];
    if (attribute?.count !== vertexCount) return [];
    const values = attribute.array instanceof Float32Array ? attribute.array : new Float32Array(attribute.array);
    // Text rounds to both 0 and -0, whose bits differ.
    for (let i = 0; i < values.length; i++) values[i]! += 0;
    return [{ semantic, values, width: attribute.itemSize, keptWidth: Math.min(attribute.itemSize, mostWidth) }];
  });
}

/** Only FBXLoader makes these, and it makes them offsets. */
function morphColumnsOf({ morphAttributes }: BufferGeometry): (Column & { name: string })[] {
  return (morphAttributes.position ?? []).map(({ name, array }) => ({
    name,
    values: new Float32Array(array).map((offset) => offset + 0),
    width: 3,
  }));
}

/** A loader starts a group wherever the material changes, which may be at every face. */
function cornersByMaterial(mesh: AnyMesh): Map<Material | undefined, Uint32Array> {
  const { geometry, material } = mesh;
  const total = countCorners(mesh);
  const groups = Array.isArray(material) && geometry.groups.length > 0 ? geometry.groups : [{ start: 0, count: total }];
  const materials = [material].flat();
  const runs = groups
    .map(({ start, count, materialIndex = 0 }) => ({
      start,
      end: Math.min(start + count, total),
      key: materials[materialIndex],
    }))
    .filter(({ start, end }) => end > start);
  const unfilled = new Map<Material | undefined, number>();
  for (const { start, end, key } of runs) unfilled.set(key, (unfilled.get(key) ?? 0) + end - start);

  const corners = new Map(Array.from(unfilled, ([key, length]) => [key, new Uint32Array(length)]));
  const indices = geometry.index?.array;
  for (const { start, end, key } of runs) {
    const list = corners.get(key)!;
    const first = list.length - unfilled.get(key)!;
    for (let i = start; i < end; i++) list[first + i - start] = indices ? indices[i]! : i;
    unfilled.set(key, unfilled.get(key)! - (end - start));
  }
  return corners;
}

function gather({ values, width }: Column, rows: Uint32Array, keptWidth: number): Float32Array<ArrayBuffer> {
  const gathered = new Float32Array(rows.length * keptWidth);
  for (let row = 0; row < rows.length; row++) {
    for (let i = 0; i < keptWidth; i++) gathered[row * keptWidth + i] = values[rows[row]! * width + i]!;
  }
  return gathered;
}

function conformToGltf({ semantic, values }: Attribute): void {
  if (semantic === 'POSITION' && !values.every(Number.isFinite)) {
    throw new SinewError('bad-input', 'A face uses a vertex that is missing or is not a number; export it again.');
  }
  // These formats count V from the bottom of an image, and glTF from the top.
  if (semantic.startsWith('TEXCOORD')) for (let i = 1; i < values.length; i += 2) values[i] = 1 - (values[i] || 0);
  if (semantic === 'COLOR_0') for (let i = 0; i < values.length; i++) values[i] = Math.min(Math.max(values[i]!, 0), 1);
}

function smoothNormals(positions: Float32Array, indices: Uint32Array): Attribute {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3)).computeVertexNormals();
  return { semantic: 'NORMAL', width: 3, values: new Float32Array(geometry.getAttribute('normal').array) };
}

export function patchesOf(mesh: AnyMesh): Patch[] {
  const columns = columnsOf(mesh.geometry);
  const targets = morphColumnsOf(mesh.geometry);
  return Array.from(cornersByMaterial(mesh), ([material, corners]) => {
    // Closed lips are alike in all but their morphs.
    const { indices, cornerOfVertex } = shareCorners(corners, [...columns, ...targets]);
    const attributes = columns.map(({ semantic, keptWidth, ...column }) => ({
      semantic,
      width: keptWidth,
      values: gather(column, cornerOfVertex, keptWidth),
    }));
    attributes.forEach(conformToGltf);
    if (attributes[1]?.semantic !== 'NORMAL') attributes.splice(1, 0, smoothNormals(attributes[0]!.values, indices));
    const morphs = targets.map((target) => ({ name: target.name, offsets: gather(target, cornerOfVertex, 3) }));
    return { material, indices, attributes, morphs };
  });
}
