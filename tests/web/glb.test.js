import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsClearcoat,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, made, read } from './support/engine.js';
import { accessor, animate, documentOf, editedGlb, figureGlb, io, plainPng } from './support/models.js';
import { jointUnder } from './support/reading.js';
import { gltfIssues } from './support/validator.js';

const HALF_ROOT = Math.SQRT1_2;
const readDocument = async (document) => read('model.glb', await io.writeBinary(document));

/** A square from 0 to 2 in x and y, facing +z. Its first vertex is at (0, 2). */
const square = () => documentOf(new PlaneGeometry(2, 2).translate(1, 1, 0));

/** The square, skinned to an arm whose armature is at a scale of 0.01 and whose joints are listed child first. */
function skinnedSquare() {
  const built = square();
  const { document, scene, node, primitive } = built;
  const elbow = document.createNode('Elbow').setTranslation([0, 100, 0]).setRotation([0, HALF_ROOT, 0, HALF_ROOT]);
  const shoulder = document.createNode('Shoulder').addChild(elbow);
  scene.addChild(document.createNode('Armature').setScale([0.01, 0.01, 0.01]).addChild(shoulder));
  const inverseBinds = [
    [0, 0, 100, 0, 0, 100, 0, 0, -100, 0, 0, 0, 0, -100, 0, 1],
    [100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1],
  ];
  node.setSkin(
    document
      .createSkin()
      .addJoint(elbow)
      .addJoint(shoulder)
      .setInverseBindMatrices(accessor(document, 'MAT4', new Float32Array(inverseBinds.flat()))),
  );
  primitive.setAttribute(
    'JOINTS_0',
    accessor(document, 'VEC4', new Uint8Array([0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0])),
  );
  primitive.setAttribute(
    'WEIGHTS_0',
    accessor(document, 'VEC4', new Float32Array([0.75, 0.25, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0])),
  );
  return { ...built, shoulder, elbow };
}

describe('reading', () => {
  test('a mesh under moved and mirrored nodes comes out as it is seen, still facing outward', async () => {
    const { document, scene, node } = square();
    scene.addChild(
      document
        .createNode()
        .setTranslation([10, 0, 0])
        .addChild(node.setScale([1, 3, -1])),
    );
    const { body, appearance } = (await readDocument(document)).character;
    expectClose(body.mesh.positions.subarray(0, 3), [10, 6, 0]);
    expect([...body.mesh.triangles.subarray(0, 3)]).toEqual([0, 1, 2]);
    expectClose(appearance.parts[0].attributes[0].values.subarray(0, 3), [0, 0, -1]);
  });

  test('turns and uneven scales nest, and normals stay square to the surface', async () => {
    const { document, scene, node } = square();
    const eighthAboutY = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
    const stretched = document.createNode().setScale([2, 1, 1]).addChild(node.setRotation(eighthAboutY));
    scene.addChild(document.createNode().setRotation([0, 0, HALF_ROOT, HALF_ROOT]).addChild(stretched));
    const { body, appearance } = (await readDocument(document)).character;
    expectClose(body.mesh.positions.subarray(3, 6), [-2, 4 * HALF_ROOT, -2 * HALF_ROOT]);
    expectClose(appearance.parts[0].attributes[0].values.subarray(0, 3), [0, 1 / Math.sqrt(5), 2 / Math.sqrt(5)]);
  });

  test('one mesh used twice makes two parts, each at its own origin', async () => {
    const { document, scene, node } = square();
    scene.addChild(document.createNode('Twin').setMesh(node.getMesh()).setTranslation([0, 0, 5]));
    const { body, appearance } = (await readDocument(document)).character;
    expect(appearance.parts.map(({ name }) => name)).toEqual(['Body', 'Twin']);
    expectClose([...body.mesh.positions.subarray(0, 3), ...body.mesh.positions.subarray(12, 15)], [0, 2, 0, 0, 2, 5]);
    expect([...body.mesh.triangles.subarray(6, 9)]).toEqual([4, 6, 5]);
    expect(appearance.parts[1].attributes).toEqual(appearance.parts[0].attributes);
  });

  test.each([
    ['interleaved', () => undefined, (json) => json.bufferViews.some(({ byteStride }) => byteStride > 12)],
    [
      'sparse',
      ({ primitive }) => primitive.getAttribute('POSITION').setSparse(true),
      (json) => json.accessors.some(({ sparse }) => sparse),
    ],
    [
      'quantised',
      ({ document, node, primitive }) => {
        document.createExtension(KHRMeshQuantization).setRequired(true);
        const positions = primitive.getAttribute('POSITION');
        positions.setArray(Int16Array.from(positions.getArray(), (x) => (x / 2) * 32767)).setNormalized(true);
        node.setScale([2, 2, 2]);
      },
      (json) => json.accessors.some(({ normalized }) => normalized),
    ],
  ])('%s data gives the same vertices', async (_, store, isStoredSo) => {
    const built = square();
    store(built);
    const glb = await io.writeBinary(built.document);
    expect(isStoredSo((await io.binaryToJSON(glb)).json)).toBe(true);
    expectClose((await read('model.glb', glb)).character.body.mesh.positions, [0, 2, 0, 2, 2, 0, 0, 0, 0, 2, 0, 0]);
  });

  test('a strip becomes triangles that all face one way', async () => {
    const { document, primitive } = square();
    primitive.setMode(5).setIndices(null);
    expect([...(await readDocument(document)).character.body.mesh.triangles]).toEqual([0, 1, 2, 1, 3, 2]);
  });

  test('a skin keeps its joints, parents first, with their names, axes and weights', async () => {
    const { character, bindQuats } = await readDocument(skinnedSquare().document);
    expect(character.labels.names).toEqual(['Shoulder', 'Elbow']);
    expect(character.body.skeleton.parents).toEqual([-1, 0]);
    expectClose(character.body.skeleton.positions, [0, 0, 0, 0, 1, 0]);
    expectClose(character.body.mesh.positions.subarray(0, 6), [0, 2, 0, 2, 2, 0]);
    expect([...character.body.weights.subarray(0, 8)]).toEqual([1, 0, 0, 0, 3072, 1024, 0, 0]);
    expectClose(bindQuats, [0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT]);
  });

  test('an armature at a scale of 100 takes its mesh with it', async () => {
    const { document, shoulder } = skinnedSquare();
    shoulder.getParentNode().setScale([100, 100, 100]);
    const { body } = (await readDocument(document)).character;
    expectClose(body.skeleton.positions, [0, 0, 0, 0, 10_000, 0]);
    expectClose(body.mesh.positions.subarray(0, 3), [0, 20_000, 0], 0.01);
  });

  test('a default pose that is not the bind pose is read as it is shown', async () => {
    const { document, shoulder } = skinnedSquare();
    shoulder.setRotation([0, 0, HALF_ROOT, HALF_ROOT]);
    const { body } = (await readDocument(document)).character;
    expectClose(body.skeleton.positions, [0, 0, 0, -1, 0, 0]);
    expectClose(body.mesh.positions.subarray(0, 6), [-2, 0, 0, -2, 2, 0]);
  });

  test('two joints with one name stay two', async () => {
    const { document, elbow } = skinnedSquare();
    elbow.setName('Shoulder');
    const { labels, body } = (await readDocument(document)).character;
    expect(labels.names).toEqual(['Shoulder', 'Shoulder']);
    expect([body.weights[8], body.weights[16]]).toEqual([1, 0]);
  });

  test('several skins become one skeleton, and each keeps its own joints', async () => {
    const { document, scene, node, shoulder, elbow } = skinnedSquare();
    const hand = document.createNode('Hand').setTranslation([0, 100, 0]);
    elbow.setRotation([0, 0, 0, 1]).addChild(hand);
    const skin = document.createSkin().addJoint(hand).addJoint(shoulder);
    scene.addChild(document.createNode('Glove').setMesh(node.getMesh()).setSkin(skin));
    const { character } = await readDocument(document);
    expect(character.labels.names).toEqual(['Shoulder', 'Elbow', 'Hand']);
    expect([jointUnder(character, [0.02, 2.02, 0]), jointUnder(character, [0.02, 0, 0])]).toEqual(['Hand', 'Shoulder']);
  });

  test('a prop under a joint rides on it', async () => {
    const { document, elbow } = skinnedSquare();
    const corners = accessor(document, 'VEC3', new Float32Array([0, 50, 0, 9, 0, 0, 0, 0, 9]));
    elbow.addChild(
      document
        .createNode()
        .setMesh(document.createMesh().addPrimitive(document.createPrimitive().setAttribute('POSITION', corners))),
    );
    const { body } = (await readDocument(document)).character;
    expectClose(body.mesh.positions.subarray(12, 15), [0, 1.5, 0]);
    expect([...body.weights.subarray(32, 40)]).toEqual([1, 0, 0, 0, 4096, 0, 0, 0]);
  });

  test('a clip becomes world turns and offsets from bind', async () => {
    const { document, shoulder } = skinnedSquare();
    animate(document, shoulder, 'rotation', 'LINEAR', [0, 2], [0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT]);
    const [clip] = (await readDocument(document)).character.clips;
    expect(clip).toMatchObject({ name: 'Move', loops: false, times: new Float64Array([0, 2]) });
    const elbow = clip.poses.subarray(21);
    // A quaternion and its negative are one rotation.
    expectClose(
      elbow.subarray(0, 4).map((x) => x * Math.sign(elbow[3])),
      [0, 0, HALF_ROOT, HALF_ROOT],
    );
    expectClose(elbow.subarray(4), [-1, -1, 0]);
  });

  test.each([
    ['STEP', [0, 0, 0, 100, 0, 0], 0.999, 0],
    ['CUBICSPLINE', [0, 0, 0, 0, 0, 0, 400, 0, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0], 0.5, 1],
  ])('%s keys are followed between the keys', async (interpolation, values, time, x) => {
    const { document, shoulder } = skinnedSquare();
    animate(document, shoulder, 'translation', interpolation, [0, 1], values);
    const [{ times, poses }] = (await readDocument(document)).character.clips;
    expect(poses[14 * times.findIndex((t) => Math.abs(t - time) < 1e-6) + 4]).toBeCloseTo(x, 5);
  });

  test.each([KHRDracoMeshCompression, EXTMeshoptCompression])('$EXTENSION_NAME is decoded', async (extension) => {
    await MeshoptEncoder.ready;
    io.registerDependencies({
      'draco3d.encoder': await draco.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    });
    const { document } = documentOf(new BoxGeometry(2, 2, 2));
    document.createExtension(extension).setRequired(true);
    const { mesh } = (await readDocument(document)).character.body;
    expect(mesh.triangles).toHaveLength(36);
    expectClose(mesh.positions.map(Math.abs), Array(72).fill(1), 1e-3);
  });

  test('a texture in another file is not fetched, and the rest is kept', async () => {
    const glb = editedGlb(await figureGlb(), (json) => (json.images = [{ uri: 'package.json' }]));
    const { character, warnings } = await read('model.glb', glb);
    expect(warnings).toMatchObject([{ code: 'textures-missing', count: 1 }]);
    expect(character.appearance.images[0].bytes).toHaveLength(0);
    expect(await gltfIssues(await writeModel(core, character, 'glb'))).toEqual([]);
  });

  test.each([
    [(glb) => glb.subarray(0, 200), 'truncated: it has 200 of'],
    [(glb) => glb.subarray(0, 6), 'truncated: it ends inside its header'],
    [() => '<html>Not found</html>', 'not a GLB file'],
    [(glb) => Buffer.from(glb).fill('!', 20, 30), 'The GLB file is malformed'],
    [(glb) => editedGlb(glb, (json) => (json.nodes[0].children = [0])), 'cycle'],
    [(glb) => editedGlb(glb, (json) => (json.buffers[0].uri = 'data.bin')), 'another file'],
    [(glb) => editedGlb(glb, (json) => (json.accessors[1].count = 2e9)), 'Sinew takes at most'],
    [(glb) => editedGlb(glb, (json) => (json.accessors[1].count = 3)), 'uses vertex 3, but the mesh has only 3'],
    [(glb) => editedGlb(glb, (json) => (json.meshes[0].primitives[0].mode = 0)), 'only points or lines'],
    [(glb) => editedGlb(glb, (json) => (json.extensionsRequired = ['ACME_magic'])), 'extension ACME_magic'],
    [() => io.writeBinary(documentOf(new PlaneGeometry(NaN, 2)).document), 'is not a number'],
    [(glb) => editedGlb(glb, (json) => (json.accessors[0].count = 600)), 'reaches past the end of its data'],
  ])('refusal %# names its cause', async (spoil, words) => {
    await expect(read('model.glb', await spoil(await io.writeBinary(square().document)))).rejects.toThrow(words);
  });
});

describe('writing', () => {
  test('materials keep their extensions, and textures their bytes, through an NXA', async () => {
    const { document, primitive } = square();
    const image = plainPng(1, 2, 3);
    const clearcoat = document.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(0.5);
    clearcoat.setClearcoatTexture(document.createTexture().setMimeType('image/png').setImage(image));
    primitive.setMaterial(
      document.createMaterial('Lacquer').setAlphaMode('MASK').setExtension('KHR_materials_clearcoat', clearcoat),
    );

    const { character } = await read('a.nxa', core.writeNxa((await readDocument(document)).character));
    const [material] = (await io.readBinary(await writeModel(core, character, 'glb'))).getRoot().listMaterials();
    expect([material.getName(), material.getAlphaMode()]).toEqual(['Lacquer', 'MASK']);
    expect(material.getExtension('KHR_materials_clearcoat').getClearcoatFactor()).toBe(0.5);
    expect(material.getExtension('KHR_materials_clearcoat').getClearcoatTexture().getImage()).toEqual(image);
  });

  test('a material loses only the texture that is missing', async () => {
    const { document, primitive } = square();
    const image = plainPng(1, 2, 3);
    const [lost, kept] = [0, 1].map(() => document.createTexture().setMimeType('image/png').setImage(image));
    primitive.setMaterial(document.createMaterial().setBaseColorTexture(lost).setEmissiveTexture(kept));
    const glb = editedGlb(await io.writeBinary(document), (json) => (json.images[0] = { uri: 'lost.png' }));

    const written = await writeModel(core, (await read('model.glb', glb)).character, 'glb');
    const [material] = (await io.readBinary(written)).getRoot().listMaterials();
    expect([material.getBaseColorTexture(), material.getEmissiveTexture().getImage()]).toEqual([null, image]);
    expect(await gltfIssues(written)).toEqual([]);
  });

  test("a brought rig keeps its joints' axes", async () => {
    const { character } = await readDocument(skinnedSquare().document);
    const again = (await read('again.glb', await writeModel(core, character, 'glb'))).character;
    expectClose(again.labels.axes, character.labels.axes);
    expectClose(again.body.mesh.positions, character.body.mesh.positions);
  });

  test('a rig comes back with its geometry, skeleton, weights, soft tissue and motion', async () => {
    const character = made('nothing', await read('figure.glb', await figureGlb()));
    const again = (await read('again.glb', await writeModel(core, character, 'glb'))).character;
    expectClose(again.body.mesh.positions, character.body.mesh.positions);
    expectClose(again.body.skeleton.positions, character.body.skeleton.positions);
    expect(again.body.mesh.triangles).toEqual(character.body.mesh.triangles);
    expect(again.body.weights).toEqual(character.body.weights);
    expect(again.anchors).toEqual(character.anchors);
    // The root is keyed anew.
    const offsets = ({ poses }) => poses.filter((_, i) => i % 7 >= 4 && i % (7 * again.labels.names.length) >= 7);
    expectClose(offsets(again.clips[0]), offsets(character.clips[0]));
  });
});

describe('a file of several scenes', () => {
  test("takes a mesh's skeleton from another scene", async () => {
    const { document, shoulder } = skinnedSquare();
    const clean = await readDocument(document);
    const armature = shoulder.getParentNode();
    document.getRoot().listScenes()[0].removeChild(armature);
    const rigScene = document.createScene().addChild(armature);
    expect(await readDocument(document)).toEqual(clean);
    document.getRoot().setDefaultScene(rigScene);
    expect(await readDocument(document)).toEqual(clean);
  });

  test("leaves out another scene's rig, and says so", async () => {
    const { document, node } = skinnedSquare();
    const joint = document.createNode('Stranger');
    const twin = document.createNode().setMesh(node.getMesh()).setSkin(document.createSkin().addJoint(joint));
    document.createScene().addChild(joint).addChild(twin);
    const { character, warnings } = await readDocument(document);
    expect(character.labels.names).toEqual(['Shoulder', 'Elbow']);
    expect(warnings).toMatchObject([{ code: 'scenes-dropped', count: 1 }]);
  });
});
