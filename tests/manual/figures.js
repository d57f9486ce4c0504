// The samples as files with no rig, as they might come from a modeller.
import { Document } from '@gltf-transform/core';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { accessor, io } from '../web/support/models.js';

function addPart(document, name, attributes, indices, material) {
  const primitive = document.createPrimitive().setIndices(accessor(document, 'SCALAR', indices));
  for (const [semantic, [type, values]] of Object.entries(attributes))
    primitive.setAttribute(semantic, accessor(document, type, values));
  const mesh = document.createMesh(name).addPrimitive(primitive.setMaterial(material.setMetallicFactor(0)));
  document.getRoot().listScenes()[0].addChild(document.createNode(name).setMesh(mesh));
}

/** `shape` gives the point at two shares, across and down. */
function addCloth(document, name, colour, shape) {
  const { attributes, index } = new ParametricGeometry((u, v, point) => point.set(...shape(u, v)), 48, 24);
  const arrays = { POSITION: ['VEC3', attributes.position.array], NORMAL: ['VEC3', attributes.normal.array] };
  const material = document
    .createMaterial(name)
    .setDoubleSided(true)
    .setBaseColorFactor([...colour, 1]);
  addPart(document, name, arrays, index.array, material);
}

/** Only the sample's surface. `work` is where the command is run. */
async function bareDocument(work, sample) {
  work.report(`sample ${sample} -o rigged.glb`);
  const document = new Document();
  document.createScene();
  for (const mesh of (await io.readBinary(work.read('rigged.glb'))).getRoot().listMeshes()) {
    for (const primitive of mesh.listPrimitives()) {
      const attributes = ['POSITION', 'NORMAL', 'COLOR_0'].map((semantic) => {
        const values = primitive.getAttribute(semantic);
        return [semantic, [values.getType(), values.getArray()]];
      });
      const material = document.createMaterial().setRoughnessFactor(primitive.getMaterial().getRoughnessFactor());
      addPart(document, mesh.getName(), Object.fromEntries(attributes), primitive.getIndices().getArray(), material);
    }
  }
  return document;
}

export async function bareGlb(work, sample) {
  return io.writeBinary(await bareDocument(work, sample));
}

/** The person, in a cape and a skirt. */
export async function capedPersonGlb(work) {
  const document = await bareDocument(work, 'person');
  addCloth(document, 'Cape', [0.5, 0.04, 0.05], (across, down) => {
    const [angle, flare] = [2.1 * (across - 0.5), Math.sqrt(down)];
    const fold = 0.012 * down * Math.cos(10 * Math.PI * across);
    return [
      (0.13 + 0.2 * flare) * Math.sin(angle),
      1.43 - 0.85 * down,
      -0.03 - (0.075 + 0.2 * flare + fold) * Math.cos(angle),
    ];
  });
  addCloth(document, 'Skirt', [0.12, 0.2, 0.5], (across, down) => {
    const [angle, flare] = [2 * Math.PI * across, Math.sqrt(down)];
    const fold = 0.008 * down * Math.cos(12 * angle);
    return [
      (0.14 + 0.13 * flare + fold) * Math.sin(angle),
      1.04 - 0.44 * down,
      (0.11 + 0.11 * flare + fold) * Math.cos(angle),
    ];
  });
  return io.writeBinary(document);
}
