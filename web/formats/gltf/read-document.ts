// Makes a character of a glTF document. Every format but NXA is read by way of one.
import type { AnimationChannel, Document, Node, Scene, Skin } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { type Kept, withKept } from '../../engine/kept.ts';
import type { Appearance, Warning } from '../../engine/types.ts';
import type { Matrix4 } from '../math.ts';
import { type Contents, keysThinned, warnOf } from '../model.ts';
import { floatsOf } from './accessors.ts';
import { storedAnatomy, storedAnchors } from './extras.ts';
import { KeptReader } from './read-kept.ts';
import { countTriangles, countVertices, hasTriangles, readPrimitive } from './read-primitive.ts';

/** The document's own materials only number those given here. */
export interface DocumentOptions extends Pick<Appearance, 'materials' | 'images'> {
  skipClips: boolean;
  /** The joints, parents first, where they are not simply those of the skins. */
  skeleton?: Node[];
  asMotion: boolean;
  /** The world matrices at bind of those nodes whose default pose is something else. */
  bindPose?: Map<Node, Matrix4>;
}

export function linesDropped(count: number): Warning[] {
  return warnOf(count, 'lines-dropped', 'Points and lines were left out.');
}

function scaleKeysDropped(clipCount: number): Warning[] {
  const message = 'Some clips scale their joints; only their turning and moving is kept.';
  return warnOf(clipCount, 'scale-keys-dropped', message);
}

function morphKeysDropped(clipCount: number): Warning[] {
  const message = 'Some clips key morph targets; the targets are kept, but not those keys.';
  return warnOf(clipCount, 'morph-keys-dropped', message);
}

/** With all their descendants, parents first. */
function descendantsOf(roots: Node[]): Node[] {
  const nodes = [...roots];
  for (const node of nodes) for (const child of node.listChildren()) nodes.push(child);
  return nodes;
}

/** The default scene, unless it has no mesh and another has. With no scene at all, every node is shown. */
function sceneShown(document: Document, nodes: Node[]): { scene?: Scene; shown: Set<Node>; elsewhere: Set<Node> } {
  const root = document.getRoot();
  const scenes = [...new Set([root.getDefaultScene() ?? [], root.listScenes()].flat())];
  const contents = scenes.map((scene) => descendantsOf(scene.listChildren()));
  const chosen = Math.max(
    contents.findIndex((all) => all.some((node) => node.getMesh())),
    0,
  );
  const shown = new Set(contents[chosen] ?? nodes);
  return { scene: scenes[chosen], shown, elsewhere: new Set(contents.flat().filter((node) => !shown.has(node))) };
}

/** A skin counts wherever its joints are if a mesh that is shown uses it, and otherwise unless it is another scene's. */
function skinsShown(document: Document, shown: Set<Node>, elsewhere: Set<Node>): Skin[] {
  const used = new Set(Array.from(shown, (node) => node.getSkin()));
  const hasMesh = [...shown].some((node) => node.getMesh());
  const isElsewhere = (skin: Skin) => hasMesh && skin.listJoints().every((joint) => elsewhere.has(joint));
  return document
    .getRoot()
    .listSkins()
    .filter((skin) => used.has(skin) || !isElsewhere(skin));
}

/** Parents first, and otherwise in the order of the skins. A file of motion alone may have none: its nodes are joints. */
function jointsOf(document: Document, nodes: Node[], skins: Skin[]): Node[] {
  const onlyMotion = document.getRoot().listMeshes().length === 0 && skins.length === 0;
  const wanted = new Set(onlyMotion ? nodes : skins.flatMap((skin) => skin.listJoints()));
  const seen = new Set<Node>();
  return [...wanted].flatMap((joint) => {
    const lineage = [];
    for (let node: Node | null = joint; node && !seen.has(node); node = node.getParentNode()) {
      seen.add(node);
      if (wanted.has(node)) lineage.push(node);
    }
    return lineage.reverse();
  });
}

/** Nothing, for a channel that does not move a node. */
function channelOf(channel: AnimationChannel, numbers: Map<Node, number>) {
  const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
  const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
  if (!node || !sampler || !input?.getCount() || !output) return [];
  if (path !== 'translation' && path !== 'rotation' && path !== 'scale') return [];
  const [times, values] = [floatsOf(input), floatsOf(output)];
  return { node: numbers.get(node)!, path, interpolation: sampler.getInterpolation(), times, values };
}

function drawnPrimitives(core: Core, shown: Node[], hasJoints: boolean) {
  const all = shown.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({ node, primitive })),
  );
  const drawn = all.filter(({ primitive }) => hasTriangles(primitive));
  if (drawn.length === 0 && !hasJoints) {
    const holds = all.length > 0 ? 'only points or lines' : 'no faces and no skeleton';
    throw new SinewError('unsupported', `The file has ${holds}, so there is no skin to rig.`);
  }
  const total = (count: typeof countVertices) => drawn.reduce((sum, { primitive }) => sum + count(primitive), 0);
  checkLimit(total(countTriangles), core.limits().triangles, 'triangles');
  checkLimit(total(countVertices), core.limits().vertices, 'vertices');
  return { drawn, warnings: linesDropped(all.length - drawn.length) };
}

/** A channel that changes nothing, so that a clip lasts as long as the keys that are kept beside it. */
function holdOf(node: Node | undefined, times: number[], numbers: Map<Node, number>) {
  if (!node || times.length === 0) return [];
  const values = new Float32Array(times.flatMap(() => node.getScale()));
  return [{ node: numbers.get(node)!, path: 'scale', interpolation: 'LINEAR', times: new Float32Array(times), values }];
}

interface DocumentContents extends Contents {
  joints: Node[];
  /** The character has it already, if it holds any keys. `keptNodes` numbers its nodes. */
  kept: Kept;
  keptNodes: Map<Node, number>;
}

export function readDocument(core: Core, document: Document, options: DocumentOptions): DocumentContents {
  const { materials, images, skipClips, asMotion, bindPose } = options;
  const root = document.getRoot();
  const nodes = descendantsOf(root.listNodes().filter((node) => !node.getParentNode()));
  const numbers = new Map(nodes.map((node, index) => [node, index]));
  const { scene, shown, elsewhere } = sceneShown(document, nodes);
  const joints = options.skeleton ?? jointsOf(document, nodes, skinsShown(document, shown, elsewhere));
  checkLimit(joints.length, core.limits().joints, 'joints');
  const { drawn, warnings } = drawnPrimitives(
    core,
    nodes.filter((node) => shown.has(node)),
    joints.length > 0,
  );
  const animations = skipClips ? [] : root.listAnimations();
  const skeleton = new Set(joints);
  for (const node of skeleton) skeleton.add(node.getParentNode() ?? node);
  const isOfThisScene = (channel: AnimationChannel) =>
    !elsewhere.has(channel.getTargetNode()!) || skeleton.has(channel.getTargetNode()!);
  const materialNumbers = new Map(root.listMaterials().map((material, index) => [material, index]));
  // Where a reader has chosen the skeleton, the other nodes are its own making.
  const isOwn = (node: Node) => skeleton.has(node) || (shown.has(node) && (!options.skeleton || node.getMesh()));
  const keeper = new KeptReader(nodes.filter(isOwn), joints);

  const { character, scalingClips, thinnedKeys } = core.importScene({
    thinKeys: asMotion,
    nodes: nodes.map((node) => ({
      parent: numbers.get(node.getParentNode()!) ?? -1,
      translation: node.getTranslation(),
      rotation: node.getRotation(),
      scale: node.getScale(),
      bindMatrix: new Float64Array(bindPose?.get(node)?.elements ?? []),
    })),
    joints: joints.map((joint) => numbers.get(joint)!),
    primitives: drawn.map(({ node, primitive }) =>
      readPrimitive(primitive, node, materialNumbers.get(primitive.getMaterial()!) ?? -1, numbers),
    ),
    animations: animations.map((animation, index) => {
      const name = animation.getName() || `clip ${index + 1}`;
      const hold = holdOf(joints[0], asMotion ? [] : keeper.take(animation, name), numbers);
      const left = animation.listChannels().filter((channel) => isOfThisScene(channel) && !keeper.taken.has(channel));
      return { name, channels: [...hold, ...left.flatMap((channel) => channelOf(channel, numbers))] };
    }),
  });
  Object.assign(character.appearance, { materials, images });
  character.labels.names = joints.map((joint) => joint.getName());
  character.anchors = storedAnchors(scene);
  const morphing = animations.filter((one) => one.listChannels().some((c) => c.getTargetPath() === 'weights'));
  const lost = [
    ...warnOf(
      [...elsewhere].filter((node) => node.getMesh()).length,
      'scenes-dropped',
      "Meshes of the file's other scenes were left out.",
    ),
    ...scaleKeysDropped(scalingClips),
    ...morphKeysDropped(asMotion ? morphing.length : 0),
    ...keysThinned(thinnedKeys),
    ...warnOf(
      animations.length - character.clips.length,
      'clips-dropped',
      'Animations that move no skeleton were left out.',
    ),
  ];
  const kept = keeper.finish(
    character,
    drawn.map(({ node }) => node),
    scene,
  );
  return {
    character: kept.clips.some(({ tracks }) => tracks.length > 0) ? withKept(character, kept) : character,
    kept,
    keptNodes: keeper.numbers,
    warnings: [...warnings, ...lost],
    bindQuats: character.labels.axes,
    stated: storedAnatomy(scene, joints),
    joints,
  };
}
