// Small models, built in code as other programs would write them.
import { Document, Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { CapsuleGeometry, Quaternion, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).setLogger(new Logger(Logger.Verbosity.ERROR));

/** A T-posed figure 1.8 m tall, of overlapping capsules. `detail` multiplies the triangles each way. */
export function figureGeometry(detail = 1) {
  const capsule = (from, to, radius) => {
    const [a, b] = [new Vector3(...from), new Vector3(...to)];
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), b.clone().sub(a).normalize());
    return new CapsuleGeometry(radius, a.distanceTo(b), 4 * detail, 12 * detail, 12 * detail)
      .applyQuaternion(turn)
      .translate(a.lerp(b, 0.5));
  };
  return mergeGeometries([
    capsule([0, 1, 0], [0, 1.36, 0], 0.15),
    capsule([0, 1.45, 0], [0, 1.6, 0], 0.05),
    capsule([0, 1.66, 0], [0, 1.7, 0], 0.1),
    ...[1, -1].flatMap((x) => [
      capsule([0.1 * x, 1.41, 0], [0.85 * x, 1.41, 0], 0.045),
      capsule([0.1 * x, 0.95, 0], [0.1 * x, 0.07, 0], 0.06),
      capsule([0.1 * x, 0.04, 0], [0.1 * x, 0.04, 0.17], 0.04),
    ]),
  ]);
}

export function figureObj(move = (x, y, z) => [x, y, z]) {
  const { attributes, index } = figureGeometry();
  const rows = (array) => Array.from({ length: array.length / 3 }, (_, i) => [...array.subarray(3 * i, 3 * i + 3)]);
  return [
    ...rows(attributes.position.array).map(
      (point) =>
        `v ${move(...point)
          .map((x) => x.toFixed(5))
          .join(' ')}`,
    ),
    ...rows(index.array).map((corners) => `f ${corners.map((corner) => corner + 1).join(' ')}`),
    '',
  ].join('\n');
}

export function plainPng(red, green, blue) {
  const png = new PNG({ width: 2, height: 2 });
  png.data.fill(Buffer.from([red, green, blue, 255]));
  return new Uint8Array(PNG.sync.write(png));
}

export function accessor(document, type, array) {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor('', buffer).setType(type).setArray(array);
}

/** Adds a clip named Move, of one channel. */
export function animate(document, node, path, interpolation, times, values) {
  const sampler = document
    .createAnimationSampler()
    .setInterpolation(interpolation)
    .setInput(accessor(document, 'SCALAR', new Float32Array(times)))
    .setOutput(accessor(document, path === 'rotation' ? 'VEC4' : 'VEC3', new Float32Array(values)));
  document
    .createAnimation('Move')
    .addSampler(sampler)
    .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
}

/** A scene of one node, named Body, with that geometry. */
export function documentOf({ attributes, index }) {
  const document = new Document();
  const primitive = document.createPrimitive().setIndices(accessor(document, 'SCALAR', index.array.slice()));
  for (const [name, semantic] of Object.entries({ position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0' })) {
    primitive.setAttribute(
      semantic,
      accessor(document, `VEC${attributes[name].itemSize}`, attributes[name].array.slice()),
    );
  }
  const node = document.createNode('Body').setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node);
  return { document, scene, node, primitive };
}

/** The figure, magenta by its texture alone. */
export function figureGlb(detail = 1) {
  const { document, primitive } = documentOf(figureGeometry(detail));
  const texture = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(plainPng(255, 0, 255));
  primitive.setMaterial(document.createMaterial('Paint').setMetallicFactor(0).setBaseColorTexture(texture));
  return io.writeBinary(document);
}

/** The same figure as a glTF, and the two side files that it refers to by those paths. */
export async function figureGltf(binPath, pngPath) {
  const { json, resources } = await io.writeJSON(await io.readBinary(await figureGlb()));
  const [[buffer], [image]] = [json.buffers, json.images];
  const [bin, png] = [resources[buffer.uri], resources[image.uri]];
  [buffer.uri, image.uri] = [binPath, pngPath].map((path) => encodeURI(path));
  return { gltf: JSON.stringify(json, null, '\t'), bin, png };
}

/** The same GLB with its JSON changed by `edit`, to make what no exporter should. */
export function editedGlb(glb, edit) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString('utf8', 20, end));
  edit(json);
  const text = Buffer.from(JSON.stringify(json));
  const edited = Buffer.concat([bytes.subarray(0, 20), text, Buffer.alloc(-text.length & 3, ' '), bytes.subarray(end)]);
  edited.writeUInt32LE(edited.length, 8);
  edited.writeUInt32LE(text.length + (-text.length & 3), 12);
  return edited;
}
