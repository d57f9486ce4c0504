import { type Accessor, Document, type GLTF, type Material, type Node, type TypedArray } from '@gltf-transform/core';
import { Bone, InterpolateDiscrete, type KeyframeTrack, type Object3D, SkinnedMesh } from 'three';
import { SinewError } from '../../engine/errors.ts';
import { TYPE_OF_WIDTH } from '../gltf/glb-builder.ts';
import type { AnyMesh, Patch } from './geometry.ts';

/** A track, and the object that it moves. */
export interface BoundTrack {
  object: Object3D;
  track: KeyframeTrack;
}

const PATHS = new Map<string, GLTF.AnimationChannelTargetPath>([
  ['position', 'translation'],
  ['quaternion', 'rotation'],
  ['scale', 'scale'],
]);

/** Restates a three.js scene as a glTF document, so that one reader makes a character of every format. */
export class DocumentBuilder {
  readonly document = new Document();
  private readonly nodes = new Map<Object3D, Node>();
  /** A bone is a joint even if no mesh is skinned to it. */
  private readonly skeleton = this.document.createSkin();
  private readonly materials: Material[];

  /** The materials are blank, and only hold their places. */
  constructor(root: Object3D, materialCount: number) {
    this.materials = Array.from({ length: materialCount }, () => this.document.createMaterial());
    const scene = this.document.createScene();
    root.traverse((object) => {
      const node = this.document
        .createNode(object.name)
        .setTranslation(object.position.toArray())
        .setRotation(object.quaternion.toArray())
        .setScale(object.scale.toArray());
      (object === root ? scene : this.nodeOf(object.parent!)).addChild(node);
      this.nodes.set(object, node);
      if (object instanceof Bone) this.skeleton.addJoint(node);
    });
  }

  /** An object that the root does not reach hangs from itself. */
  nodeOf(object: Object3D): Node {
    const node = this.nodes.get(object);
    if (!node) throw new SinewError('bad-input', "The file's joints form a cycle, or are not all in its scene.");
    return node;
  }

  addMesh(mesh: AnyMesh, patches: Patch[], materialIndexOf: (patch: Patch) => number): void {
    const gltfMesh = this.document.createMesh().setWeights(mesh.morphTargetInfluences ?? []);
    for (const patch of patches) {
      const primitive = this.document.createPrimitive().setIndices(this.accessorOf(patch.indices, 1));
      for (const { semantic, values, width } of patch.attributes) {
        primitive.setAttribute(semantic, this.accessorOf(values, width));
      }
      for (const { name, offsets } of patch.morphs) {
        primitive.addTarget(
          this.document.createPrimitiveTarget(name).setAttribute('POSITION', this.accessorOf(offsets, 3)),
        );
      }
      gltfMesh.addPrimitive(primitive.setMaterial(this.materials[materialIndexOf(patch)] ?? null));
    }
    this.nodeOf(mesh).setMesh(gltfMesh);
    if (mesh instanceof SkinnedMesh) this.addSkin(mesh as SkinnedMesh);
  }

  /** Its time is counted from its first key, which these formats may put anywhere. */
  addClip(name: string, tracks: BoundTrack[]): void {
    // Capture programs key plain nodes, which all count as joints in a document with no skin and no mesh.
    if (this.skeleton.listJoints().length === 0) this.skeleton.dispose();
    const animation = this.document.createAnimation(name);
    const start = tracks.reduce((least, { track }) => Math.min(least, track.times[0] ?? least), Infinity);
    for (const { object, track } of tracks) {
      const path = PATHS.get(track.name.split('.').at(-1)!);
      if (!path) continue;
      const times = new Float32Array(track.times).map((time) => time - start);
      const sampler = this.document
        .createAnimationSampler()
        .setInput(this.accessorOf(times, 1))
        .setOutput(this.accessorOf(new Float32Array(track.values), track.getValueSize()))
        .setInterpolation(track.getInterpolation() === InterpolateDiscrete ? 'STEP' : 'LINEAR');
      const channel = this.document.createAnimationChannel().setTargetNode(this.nodeOf(object)).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }

  /** glTF has no bind matrix of a mesh's own, and folds it into each joint's. */
  private addSkin(mesh: SkinnedMesh): void {
    const { bones, boneInverses } = mesh.skeleton;
    if (bones.length === 0) return;
    const skin = this.document.createSkin();
    for (const bone of bones) skin.addJoint(this.nodeOf(bone));
    if (skin.listJoints().length < bones.length) {
      throw new SinewError('bad-input', 'A skin lists one joint twice; export the rig again.');
    }
    const inverseBinds = boneInverses.flatMap((inverse) => inverse.clone().multiply(mesh.bindMatrix).elements);
    this.nodeOf(mesh).setSkin(skin.setInverseBindMatrices(this.accessorOf(new Float32Array(inverseBinds), 16)));
  }

  private accessorOf(array: TypedArray, width: number): Accessor {
    return this.document.createAccessor().setType(TYPE_OF_WIDTH[width]!).setArray(array);
  }
}
