import { PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { writeModel } from '../../web/formats/write.ts';
import { core, expectClose, made, read } from './support/engine.js';
import { FbxScene } from './support/fbx.js';
import { accessor, animate, documentOf, editedGlb, io } from './support/models.js';
import { gltfIssues } from './support/validator.js';

const vectors = (document, ...numbers) => accessor(document, 'VEC3', new Float32Array(numbers));
const firstMorph = ({ character }) => character.appearance.parts[0].morphs[0];
const readDocument = async (document) => read('model.glb', await io.writeBinary(document));

/** A square facing +z, with a target that moves its second vertex and tips that vertex's normal. */
function dentedSquare() {
  const built = documentOf(new PlaneGeometry(2, 2).translate(0, 1, 0));
  const { document, node, primitive } = built;
  const atSecond = (...xyz) => vectors(document, 0, 0, 0, ...xyz, 0, 0, 0, 0, 0, 0);
  const target = document.createPrimitiveTarget('Dent');
  primitive.addTarget(target.setAttribute('POSITION', atSecond(1, 2, 3)).setAttribute('NORMAL', atSecond(0.5, 0, 0)));
  node.getMesh().setWeights([0.5]);
  return { ...built, target };
}

test('a target is read as the vertices that it changes, with its name and weight', async () => {
  const model = await readDocument(dentedSquare().document);
  expect(model.warnings).toEqual([]);
  expect(firstMorph(model)).toEqual({
    name: 'Dent',
    weight: 0.5,
    vertices: new Uint32Array([1]),
    positions: new Float32Array([1, 2, 3]),
    normals: new Float32Array([0.5, 0, 0]),
    tangents: new Float32Array(),
  });
});

test("it goes with its node's scale and mirror, but not its place, and the node's weight wins", async () => {
  const { document, node } = dentedSquare();
  node.setTranslation([7, 7, 7]).setScale([-2, 1, 4]).setWeights([1]);
  const { positions, normals, weight } = firstMorph(await readDocument(document));
  expectClose([...positions, weight], [-2, 2, 12, 1]);
  // The whole normal, (0.5, 0, 1), becomes (-0.25, 0, 0.25), in which the base one must be of unit length.
  expectClose(normals, [-1, 0, 0]);
});

test('it is turned and scaled as the model is stood upright', async () => {
  const stance = { up: 'z', forward: '-y', metresPerUnit: 0.01 };
  const { positions, normals } = firstMorph({
    character: made('rig', await readDocument(dentedSquare().document), { stance }),
  });
  expectClose([...positions, ...normals], [0.01, 0.03, -0.02, 0.5, 0, 0]);
});

test('names are also found where VRM 0 keeps them', async () => {
  const glb = editedGlb(await io.writeBinary(dentedSquare().document), ({ meshes: [mesh] }) => {
    mesh.primitives[0].extras = mesh.extras;
    delete mesh.extras;
  });
  expect(firstMorph(await read('avatar.vrm', glb)).name).toBe('Dent');
});

test('targets that change one vertex, all or none come back through an NXA as valid glTF', async () => {
  const { document, node, primitive } = dentedSquare();
  const offsets = { Swell: Array(12).fill(0.25), Idle: Array(12).fill(0) };
  for (const [name, values] of Object.entries(offsets)) {
    primitive.addTarget(document.createPrimitiveTarget(name).setAttribute('POSITION', vectors(document, ...values)));
  }
  node.getMesh().setWeights([0.5, 0, 1]);
  const { character } = await read('a.nxa', core.writeNxa((await readDocument(document)).character));
  const glb = await writeModel(core, character, 'glb');
  expect(await gltfIssues(glb)).toEqual([]);

  const [mesh] = (await io.readBinary(glb)).getRoot().listMeshes();
  const contents = (one) =>
    one.listTargets().map((target) => [target.getName(), target.listAttributes().map((values) => values.getArray())]);
  expect(contents(mesh.listPrimitives()[0])).toEqual(contents(primitive));
  expect(mesh.getWeights()).toEqual([0.5, 0, 1]);
});

test('two meshes with one name keep their own targets', async () => {
  const { document, scene, primitive, target } = dentedSquare();
  scene.addChild(
    document.createNode('Body').setMesh(document.createMesh().addPrimitive(primitive.clone().removeTarget(target))),
  );
  const glb = await writeModel(core, (await readDocument(document)).character, 'glb');
  expect(await gltfIssues(glb)).toEqual([]);
  expect((await read('again.glb', glb)).character.appearance.parts.map(({ morphs }) => morphs.length)).toEqual([1, 0]);
});

test('keys on a target of a mesh with no skeleton are left out with a warning', async () => {
  const { document, node } = dentedSquare();
  animate(document, node, 'weights', 'LINEAR', [0, 1, 2], [0, 1, 0]);
  expect((await readDocument(document)).warnings.map(({ code }) => code)).toContain('clips-dropped');
});

test('a target of the wrong length is refused', async () => {
  const { document, target } = dentedSquare();
  target.setAttribute('POSITION', vectors(document, 1, 2, 3));
  await expect(readDocument(document)).rejects.toThrow('A morph target does not have one value for each vertex');
});

test.each(['text', 'binary'])("a %s FBX's blend shape is read in metres, with its name and weight", async (form) => {
  const scene = new FbxScene();
  const corners = [
    [0, 0, 0],
    [100, 0, 0],
    [0, 100, 0],
  ];
  scene.blendShape(scene.polygon(scene.model('Sail', 'Mesh'), corners), 'Bélly', 40, [2], [0, 0, 10]);
  const morph = firstMorph(await read('sail.fbx', scene[form]()));
  expect(morph).toMatchObject({ name: 'Bélly', weight: 0.4, vertices: new Uint32Array([2]) });
  expectClose(morph.positions, [0, 0, 0.1]);
});
