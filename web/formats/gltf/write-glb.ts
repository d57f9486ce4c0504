import type { Accessor, Document, GLTF, Node, Scene, Skin, TypedArray } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import type { Core } from '../../engine/core.ts';
import { splitIntoParts } from '../../engine/layout.ts';
import type { Appearance, Character, Clip } from '../../engine/types.ts';
import { storeAnchors } from './extras.ts';
import { SealedIO } from './io.ts';
import { materialsAsGltf } from './materials.ts';

const TYPE_OF_WIDTH: Record<number, GLTF.AccessorType> = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
/** glTF keeps this index to restart a strip, so 16 bits number one vertex fewer. */
const RESTART_INDEX = 0xffff;

function addAccessor(document: Document, width: number, array: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor('', buffer).setType(TYPE_OF_WIDTH[width]!).setArray(array);
}

async function documentOfMaterials(io: SealedIO, appearance: Appearance): Promise<Document> {
  const uris = appearance.images.map((_, i) => `image-${i}`);
  const resources = Object.fromEntries(appearance.images.map(({ bytes }, i) => [uris[i]!, bytes]));
  const document = await io.readJSON({ json: materialsAsGltf(appearance, uris), resources });
  for (const texture of document.getRoot().listTextures()) {
    if (texture.getImage()?.length) texture.setURI('');
    else texture.dispose();
  }
  return document;
}

function addSkeleton(core: Core, document: Document, scene: Scene, { body: { skeleton }, labels }: Character): Skin {
  // glTF wants a skin's joints under one node.
  const severalRoots = skeleton.parents.filter((parent) => parent < 0).length > 1;
  const top = severalRoots ? document.createNode('Armature') : scene;
  if (top !== scene) scene.addChild(top as Node);

  const joints: Node[] = [];
  const skin = document.createSkin();
  core.restNodes(skeleton, labels.axes).forEach(({ rotations, translations }, j) => {
    const joint = document
      .createNode(labels.names[j] ?? `joint ${j}`)
      .setRotation([...rotations] as [number, number, number, number])
      .setTranslation([...translations] as [number, number, number]);
    (joints[skeleton.parents[j]!] ?? top).addChild(joint);
    joints.push(joint);
    skin.addJoint(joint);
  });
  const inverseBinds = joints.flatMap((joint) => new Matrix4().fromArray(joint.getWorldMatrix()).invert().elements);
  return skin.setInverseBindMatrices(addAccessor(document, 16, new Float32Array(inverseBinds)));
}

/** Parts in a row with one name were primitives of one mesh, and become so again. */
function addMeshes(document: Document, scene: Scene, character: Character, skin: Skin | undefined): void {
  const materials = document.getRoot().listMaterials();
  let node: Node | undefined;
  for (const part of splitIntoParts(character)) {
    const primitive = document
      .createPrimitive()
      .setMaterial(materials[part.material] ?? null)
      .setIndices(
        addAccessor(document, 1, part.vertexCount <= RESTART_INDEX ? new Uint16Array(part.indices) : part.indices),
      )
      .setAttribute('POSITION', addAccessor(document, 3, part.positions));
    for (const { semantic, width, values } of part.attributes)
      primitive.setAttribute(semantic, addAccessor(document, width, values));
    if (part.skin) {
      primitive.setAttribute('JOINTS_0', addAccessor(document, 4, part.skin.joints));
      primitive.setAttribute('WEIGHTS_0', addAccessor(document, 4, part.skin.weights));
    }
    if (node?.getName() !== part.name) {
      node = document.createNode(part.name).setMesh(document.createMesh(part.name));
      scene.addChild(part.skin && skin ? node.setSkin(skin) : node);
    }
    node.getMesh()!.addPrimitive(primitive);
  }
}

function addAnimation(core: Core, document: Document, joints: Node[], character: Character, clip: Clip): void {
  const animation = document.createAnimation(clip.name);
  const times = addAccessor(document, 1, new Float32Array(clip.times));
  const addChannel = (joint: Node, path: 'rotation' | 'translation', values: Float64Array) => {
    if (values.length === 0) return;
    const output = addAccessor(document, values.length / clip.times.length, new Float32Array(values));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output).setInterpolation('LINEAR');
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(joint).setTargetPath(path));
  };
  core.nodeTracks(character.body.skeleton, character.labels.axes, clip).forEach(({ rotations, translations }, j) => {
    addChannel(joints[j]!, 'rotation', rotations);
    addChannel(joints[j]!, 'translation', translations);
  });
}

export async function writeGlb(core: Core, character: Character): Promise<Uint8Array<ArrayBuffer>> {
  core.validate(character);
  const io = new SealedIO();
  const document = await documentOfMaterials(io, character.appearance);
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene).getAsset().generator = 'Sinew';
  const skin = character.body.skeleton.parents.length > 0 ? addSkeleton(core, document, scene, character) : undefined;
  addMeshes(document, scene, character, skin);
  for (const clip of character.clips) addAnimation(core, document, skin?.listJoints() ?? [], character, clip);
  storeAnchors(scene, character.anchors);
  return io.writeBinary(document);
}
