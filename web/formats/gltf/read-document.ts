// Makes a character of a glTF document. Every format but NXA is read by way of one.
import type { Document, Node } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { INFLUENCES } from '../../engine/layout.ts';
import type { Appearance, Warning } from '../../engine/types.ts';
import type { Matrix4 } from '../math.ts';
import { type Contents, warnOf } from '../model.ts';
import { joinPieces } from '../pieces.ts';
import type { RawWeights } from './default-pose.ts';
import { storedAnatomy, storedAnchors } from './extras.ts';
import { readClips } from './read-clips.ts';
import { countTriangles, countVertices, hasTriangles, readPrimitive } from './read-primitive.ts';
import { SceneGraph } from './scene-graph.ts';

/** The document's own materials only number those given here. */
export interface DocumentOptions extends Pick<Appearance, 'materials' | 'images'> {
  skipClips: boolean;
  /** The world matrices at bind of those nodes whose default pose is something else. */
  bindPose?: Map<Node, Matrix4>;
}

export function linesDropped(count: number): Warning[] {
  return warnOf(count, 'lines-dropped', 'Points and lines were left out.');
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
  if (drawn.length === 0 && graph.joints.size === 0) {
    const holds = all.length > 0 ? 'only points or lines' : 'no faces and no skeleton';
    throw new SinewError('unsupported', `The file has ${holds}, so there is no skin to rig.`);
  }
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
    warnings: linesDropped(all.length - drawn.length),
  };
}

export function readDocument(core: Core, document: Document, options: DocumentOptions): Contents & { joints: Node[] } {
  const { materials, images, skipClips, bindPose } = options;
  const graph = new SceneGraph(document, bindPose);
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

  const empty = core.emptyCharacter();
  const character = {
    ...empty,
    body: { ...empty.body, mesh, skeleton, weights },
    appearance: { parts, materials, images },
    labels: { names: joints.map((joint) => joint.getName()), axes },
    anchors: storedAnchors(graph.scene),
    clips: motion.clips,
  };
  return {
    character,
    warnings: [...warnings, ...motion.warnings],
    bindQuats: axes,
    stated: storedAnatomy(graph.scene, joints),
    joints,
  };
}
