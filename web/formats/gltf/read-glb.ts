import type { Document } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import { INFLUENCES } from '../../engine/layout.ts';
import { type Model, warnOf } from '../model.ts';
import { joinPieces } from '../pieces.ts';
import { checkAccessors, checkHeader, checkNodes } from './checks.ts';
import type { RawWeights } from './default-pose.ts';
import { storedAnchors } from './extras.ts';
import { OWN_BYTES, SealedIO } from './io.ts';
import { extractMaterials } from './materials.ts';
import { readClips } from './read-clips.ts';
import { countTriangles, countVertices, hasTriangles, readPrimitive } from './read-primitive.ts';
import { SceneGraph } from './scene-graph.ts';

async function parse(core: Core, bytes: Uint8Array<ArrayBuffer>): Promise<{ document: Document; materials: string }> {
  checkHeader(bytes);
  const io = new SealedIO(bytes);
  const file = await io.readAsJSON(OWN_BYTES);
  checkAccessors(core, file.json);
  checkNodes(file.json);
  return { document: await io.decode(file), materials: extractMaterials(file.json) };
}

function joinWeights(core: Core, pieces: RawWeights[], vertexCount: number): Uint16Array<ArrayBuffer> {
  const joined = new Uint16Array(2 * INFLUENCES * vertexCount);
  let offset = 0;
  for (const { joints, weights, slots } of pieces) {
    const imported = core.importWeights(joints, weights, slots);
    joined.set(imported, offset);
    offset += imported.length;
  }
  return joined;
}

function readGeometry(core: Core, document: Document, graph: SceneGraph) {
  const all = graph.shownNodes().flatMap(
    (node) =>
      node
        .getMesh()
        ?.listPrimitives()
        .map((primitive) => ({ node, primitive })) ?? [],
  );
  const drawn = all.filter(({ primitive }) => hasTriangles(primitive));
  const vertexCount = drawn.reduce((sum, { primitive }) => sum + countVertices(primitive), 0);
  checkLimit(
    drawn.reduce((sum, { primitive }) => sum + countTriangles(primitive), 0),
    core.limits().triangles,
    'triangles',
  );
  checkLimit(vertexCount, core.limits().vertices, 'vertices');

  const materials = document.getRoot().listMaterials();
  const pieces = drawn.map(({ node, primitive }) => ({
    ...readPrimitive(primitive, node, graph),
    material: materials.findIndex((material) => material === primitive.getMaterial()),
  }));
  const morphTargets = drawn.reduce((sum, { primitive }) => sum + primitive.listTargets().length, 0);
  return {
    ...joinPieces(pieces),
    weights:
      graph.joints.size > 0
        ? joinWeights(
            core,
            pieces.map((piece) => piece.weights),
            vertexCount,
          )
        : new Uint16Array(),
    warnings: [
      ...warnOf(all.length - drawn.length, 'lines-dropped', 'Points and lines were left out.'),
      ...warnOf(morphTargets, 'morphs-dropped', 'Morph targets were left out.'),
    ],
  };
}

export async function readGlb(core: Core, bytes: Uint8Array<ArrayBuffer>, skipClips: boolean): Promise<Model> {
  const { document, materials } = await parse(core, bytes);
  const graph = new SceneGraph(document);
  checkLimit(graph.joints.size, core.limits().joints, 'joints');
  const joints = [...graph.joints.keys()];
  const placed = graph.placeJoints(graph.rest);
  const skeleton = {
    parents: joints.map((joint) => graph.jointCarrying(joint.getParentNode())),
    positions: new Float64Array(placed.flatMap(({ translation }) => translation.toArray())),
  };
  const axes = new Float64Array(placed.flatMap(({ rotation }) => rotation.toArray()));
  const { mesh, parts, weights, warnings } = readGeometry(core, document, graph);
  const motion = readClips(skipClips ? [] : document.getRoot().listAnimations(), graph, core.limits().jointPoses);
  const images = document
    .getRoot()
    .listTextures()
    .map((texture) => ({ mimeType: texture.getMimeType(), bytes: new Uint8Array(texture.getImage() ?? []) }));

  const empty = core.emptyCharacter();
  const missingImages = images.filter((image) => image.bytes.length === 0).length;
  const character = {
    ...empty,
    body: { ...empty.body, mesh, skeleton, weights },
    appearance: { parts, materials, images },
    labels: { names: joints.map((joint) => joint.getName()), axes },
    anchors: storedAnchors(graph.scene),
    clips: motion.clips,
  };
  return {
    format: 'glb',
    character,
    warnings: [
      ...warnings,
      ...motion.warnings,
      ...warnOf(missingImages, 'textures-missing', 'Textures that are not inside the GLB were left out.'),
    ],
    bindQuats: axes,
  };
}
