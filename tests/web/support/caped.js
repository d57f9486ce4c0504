import { PlaneGeometry } from 'three';
import { accessor, documentOf, figureGeometry, io } from './models.js';

/** The figure, and a second part, named Cape, that hangs from its shoulders to below its knees. */
export async function capedGlb() {
  const { document, scene, primitive: skin } = documentOf(figureGeometry());
  skin.setMaterial(document.createMaterial('Paint').setMetallicFactor(0).setBaseColorFactor([1, 0, 1, 1]));
  const { attributes, index } = new PlaneGeometry(1, 1, 12, 20).translate(0, -0.5, 0);
  const { position } = attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [across, down] = [position.getX(vertex), -position.getY(vertex)];
    position.setXYZ(vertex, across * (0.3 + 0.3 * down), 1.42 - 1.05 * down, -0.165 - 0.05 * down);
  }
  const primitive = document
    .createPrimitive()
    .setIndices(accessor(document, 'SCALAR', index.array))
    .setAttribute('POSITION', accessor(document, 'VEC3', position.array))
    .setMaterial(
      document.createMaterial('Wool').setDoubleSided(true).setMetallicFactor(0).setBaseColorFactor([0, 0.6, 0.7, 1]),
    );
  scene.addChild(document.createNode('Cape').setMesh(document.createMesh().addPrimitive(primitive)));
  return io.writeBinary(document);
}
