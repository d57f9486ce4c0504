// A mesh's parts as one three.js geometry, with a group for each, in FBX's unit and colour space.
import { BufferAttribute, BufferGeometry, Color } from 'three';
import { INFLUENCES, type PartArrays } from '../../engine/layout.ts';
import type { MeshParts } from '../meshes.ts';
import { spread } from '../morphs.ts';
import type { Paint } from './write-materials.ts';

/** Programs that ignore an FBX's declared unit take it for centimetres. */
export const UNITS_PER_METRE = 100;

const UV_NAMES = ['uv', 'uv1', 'uv2', 'uv3'];

function attributeOf({ attributes }: PartArrays, semantic: string): BufferAttribute | undefined {
  const found = attributes.find((attribute) => attribute.semantic === semantic);
  return found && new BufferAttribute(found.values.slice(), found.width);
}

function normalsOf(part: PartArrays): ArrayLike<number> {
  const given = attributeOf(part, 'NORMAL');
  if (given) return given.array;
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(part.indices, 1));
  geometry.setAttribute('position', new BufferAttribute(part.positions, 3)).computeVertexNormals();
  return geometry.getAttribute('normal').array;
}

/** Textures are drawn with the first set, so the one that they use changes places with it. */
function uvsOf(part: PartArrays, place: number, used: Paint['uv']): ArrayLike<number> | undefined {
  const first = used?.set ?? 0;
  const uvs = attributeOf(part, `TEXCOORD_${place === 0 ? first : place === first ? 0 : place}`);
  if (uvs?.itemSize !== 2) return undefined;
  return (place === 0 && used ? uvs.applyMatrix3(used.transform) : uvs).array;
}

function coloursOf(part: PartArrays): Float32Array | undefined {
  const linear = attributeOf(part, 'COLOR_0');
  if (!linear || linear.itemSize < 3) return undefined;
  const colours = new Float32Array(4 * part.vertexCount);
  const colour = new Color();
  for (let vertex = 0; vertex < part.vertexCount; vertex++) {
    colour.fromBufferAttribute(linear, vertex).convertLinearToSRGB();
    colour.toArray(colours, 4 * vertex);
    colours[4 * vertex + 3] = linear.itemSize === 4 ? linear.getW(vertex) : 1;
  }
  return colours;
}

export function geometryOf(parts: MeshParts, paintOf: (part: PartArrays) => Paint): BufferGeometry {
  const origin = parts[0].firstVertex;
  const vertexCount = parts.at(-1)!.firstVertex + parts.at(-1)!.vertexCount - origin;
  /** A part that lacks what another has gets `blank`. */
  const joined = (width: number, valuesOf: (part: PartArrays) => ArrayLike<number> | undefined, blank = 0) => {
    const pieces = parts.map(valuesOf);
    if (pieces.every((values) => !values)) return undefined;
    const all = new Float32Array(width * vertexCount).fill(blank);
    parts.forEach(({ firstVertex }, p) => all.set(pieces[p] ?? [], width * (firstVertex - origin)));
    return new BufferAttribute(all, width);
  };
  const inUnits = (metres: Float32Array) => metres.map((length) => length * UNITS_PER_METRE);

  const geometry = new BufferGeometry();
  const attributes = {
    position: joined(3, ({ positions }) => inUnits(positions)),
    normal: joined(3, normalsOf),
    color: joined(4, coloursOf, 1),
    skinIndex: joined(INFLUENCES, ({ skin }) => skin?.joints),
    skinWeight: joined(INFLUENCES, ({ skin }) => skin?.weights),
    ...Object.fromEntries(UV_NAMES.map((name, i) => [name, joined(2, (part) => uvsOf(part, i, paintOf(part).uv))])),
  };
  for (const [name, attribute] of Object.entries(attributes)) if (attribute) geometry.setAttribute(name, attribute);

  geometry.morphTargetsRelative = true;
  geometry.morphAttributes.position = parts[0].morphs.map((_, m) =>
    joined(3, (part) => spread(inUnits(part.morphs[m]!.positions), part.morphs[m]!.vertices, part.vertexCount))!,
  );

  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let corner = 0;
  parts.forEach((part, p) => {
    geometry.addGroup(corner, part.indices.length, p);
    for (const index of part.indices) indices[corner++] = index + part.firstVertex - origin;
  });
  return geometry.setIndex(new BufferAttribute(indices, 1));
}
