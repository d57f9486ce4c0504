// A character with some of everything that an export must bring back.
import { core, made, read } from './engine.js';
import { accessor, documentOf, figureGeometry, io, plainPng } from './models.js';

export const PAINT = plainPng(200, 30, 90);

/** The figure with its arms lowered by `armDrop` radians. */
function geometryOf(armDrop) {
  const geometry = figureGeometry();
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y] = [position.getX(vertex), position.getY(vertex)];
    const reach = Math.abs(x) - 0.18;
    if (reach < 0 || y < 1.3) continue;
    const [sine, cosine] = [Math.sin(armDrop), Math.cos(armDrop)];
    const out = 0.18 + reach * cosine + (y - 1.41) * sine;
    position.setXY(vertex, Math.sign(x) * out, 1.41 - reach * sine + (y - 1.41) * cosine);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** Textured and coloured, with two UV sets and three morph targets: of the head, of the hands, and of nothing. */
export function dressedDocument(armDrop = 0) {
  const built = documentOf(geometryOf(armDrop));
  const { document, node, primitive } = built;
  const positions = primitive.getAttribute('POSITION').getArray();
  const perVertex = (type, valueAt) => {
    const points = Array.from({ length: positions.length / 3 }, (_, v) => positions.subarray(3 * v, 3 * v + 3));
    return accessor(document, type, new Float32Array(points.flatMap(([x, y, z]) => valueAt(x, y, z))));
  };
  const texture = document.createTexture().setMimeType('image/png').setImage(PAINT);
  primitive
    .setMaterial(document.createMaterial('Paint').setMetallicFactor(0).setBaseColorTexture(texture))
    .setAttribute(
      'TEXCOORD_1',
      perVertex('VEC2', (x, y) => [x / 2 + 0.5, y / 2]),
    )
    .setAttribute(
      'COLOR_0',
      perVertex('VEC3', (x, y) => [y / 2, 0.25, 1]),
    );
  const targets = {
    happy: (x, y) => [0, 0, y > 1.6 ? 0.02 : 0],
    Réach: (x, y) => [0, Math.abs(x) > 0.5 && y > 0.5 ? 0.01 : 0, 0],
    Idle: () => [0, 0, 0],
  };
  for (const [name, offsetAt] of Object.entries(targets)) {
    primitive.addTarget(document.createPrimitiveTarget(name).setAttribute('POSITION', perVertex('VEC3', offsetAt)));
  }
  node.getMesh().setWeights([0, 0, 0.25]);
  return built;
}

/** The same, rigged, with two clips and one piece of soft tissue. */
export async function dressedCharacter(armDrop = 0) {
  const model = await read('figure.glb', await io.writeBinary(dressedDocument(armDrop).document));
  const character = made('nothing', model, { motions: ['run', 'wave'] });
  const belly = { ...core.anchorAt(character.body, [0, 1.15, 0.14]), maxDisplacement: 0.032 };
  return { ...character, anchors: [belly] };
}
