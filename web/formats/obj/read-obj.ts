import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Attribute } from '../../engine/types.ts';
import type { Model } from '../model.ts';
import { type Piece, joinPieces, normaliseDirections } from '../pieces.ts';
import type { FindSideFile } from '../side-files.ts';
import { readMaterials } from './read-mtl.ts';
import { statementsOf } from './statements.ts';

type ObjMesh = Mesh<BufferGeometry, Material | Material[]>;

const SEMANTICS = { normal: 'NORMAL', uv: 'TEXCOORD_0', color: 'COLOR_0' };
const NUMBER = String.raw` +[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const BAD_VERTEX = new RegExp(String.raw`^ *v(?= )(?!(?:${NUMBER}){3}(?:\s|#|$)).*`, 'm');
/** OBJLoader would turn a whole object into lines for one loose edge, and logs each statement that it does not know. */
const UNUSED_STATEMENT = /^ *(?!(?:v[nt]?|f|o|g|usemtl)\s)\S.*/gm;

/** OBJLoader reads "1,5" as 1 and "abc" as no number, without complaint. */
function checkVertices(text: string): void {
  const bad = BAD_VERTEX.exec(text);
  if (!bad) return;
  const line = text.slice(0, bad.index).split('\n').length;
  const cause = /\d,\d/.test(bad[0]) ? 'has decimal commas; export it with decimal points' : 'is not three numbers';
  throw new SinewError('bad-input', `The vertex on line ${line} of the OBJ file ${cause}.`);
}

/** Some of the triangles of a geometry that has no index, with their shared vertices found again. */
function indexedRange(source: BufferGeometry, start: number, count: number, hasNormals: boolean): BufferGeometry {
  const corners = new BufferGeometry();
  for (const [name, { array, itemSize }] of Object.entries(source.attributes)) {
    if (name === 'normal' && !hasNormals) continue;
    const values = array.slice(start * itemSize, (start + count) * itemSize);
    if (name === 'position' && values.some(Number.isNaN)) {
      throw new SinewError('bad-input', 'A face of the OBJ file uses a vertex that the file does not have.');
    }
    if (values.length === count * itemSize) corners.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  const indexed = mergeVertices(corners, 1e-7);
  if (!hasNormals) indexed.computeVertexNormals();
  return indexed;
}

function attributesOf(geometry: BufferGeometry): Attribute[] {
  return Object.entries(SEMANTICS).flatMap(([name, semantic]) => {
    if (!geometry.hasAttribute(name)) return [];
    const { array, itemSize: width } = geometry.getAttribute(name);
    const attribute = { semantic, width, values: Float32Array.from(array, (value) => value || 0) };
    if (name === 'normal') normaliseDirections(attribute);
    // OBJ counts V from the bottom of an image, and glTF from the top.
    if (name === 'uv') attribute.values = attribute.values.map((value, i) => (i % 2 === 1 ? 1 - value : value));
    if (name === 'color') attribute.values = attribute.values.map((value) => Math.min(Math.max(value, 0), 1));
    return [attribute];
  });
}

function piecesOf({ name, geometry, material }: ObjMesh, materialNames: string[], hasNormals: boolean): Piece[] {
  const whole = { start: 0, count: geometry.getAttribute('position').count, materialIndex: 0 };
  return (geometry.groups.length > 0 ? geometry.groups : [whole]).map(({ start, count, materialIndex = 0 }) => {
    const materialName = [material].flat()[materialIndex]?.name ?? '';
    if (!materialNames.includes(materialName)) materialNames.push(materialName);
    const indexed = indexedRange(geometry, start, count, hasNormals);
    return {
      name,
      material: materialNames.indexOf(materialName),
      positions: indexed.getAttribute('position').array,
      indices: indexed.index?.array ?? [],
      attributes: attributesOf(indexed),
    };
  });
}

/** glTF wants coordinates wherever there is a texture. */
function withCoordinates(piece: Piece): Piece {
  if (piece.attributes.some(({ semantic }) => semantic === SEMANTICS.uv)) return piece;
  const corner = { semantic: SEMANTICS.uv, width: 2, values: new Float32Array((2 * piece.positions.length) / 3) };
  return { ...piece, attributes: [...piece.attributes, corner] };
}

export async function readObj(core: Core, bytes: Uint8Array, findSideFile: FindSideFile): Promise<Model> {
  const text = statementsOf(bytes);
  checkVertices(text);
  const faces = text.match(/^ *f /gm)?.length ?? 0;
  if (faces === 0) throw new SinewError('unsupported', 'The OBJ file has no faces, so there is no skin to rig.');
  checkLimit(faces, core.limits().triangles, 'triangles');

  const group = new OBJLoader().parse(text.replace(UNUSED_STATEMENT, '').replace(/^( *[vf].*?)#.*/gm, '$1'));
  const hasNormals = /^ *f +\S+\/\S*\/\S/m.test(text);
  const materialNames: string[] = [];
  const pieces = group.children
    .filter((child): child is ObjMesh => child instanceof Mesh)
    .flatMap((child) => piecesOf(child, materialNames, hasNormals));

  const libraries = Array.from(text.matchAll(/^ *mtllib +(\S.*)/gm), ([, name]) => name!.trim());
  const { materials, images, textured, warnings } = await readMaterials(materialNames, libraries, findSideFile);
  const { mesh, parts } = joinPieces(
    pieces.map((piece) => (textured[piece.material] ? withCoordinates(piece) : piece)),
  );
  const empty = core.emptyCharacter();
  const character = { ...empty, body: { ...empty.body, mesh }, appearance: { parts, materials, images } };
  return { format: 'obj', character, warnings, bindQuats: new Float64Array() };
}
