// Restates what was read from an older format as a glTF document, so that one reader makes a character of them all.
import { type Accessor, Document, type Material, type Node, type TypedArray } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Warning } from '../../engine/types.ts';
import { TYPE_OF_WIDTH } from '../gltf/glb-builder.ts';
import { readDocument } from '../gltf/read-document.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { Contents, Source } from '../model.ts';
import { materialsOf } from './materials.ts';
import { type Patch, patchesOf } from './patches.ts';
import { type PolygonMesh, countTriangles } from './polygons.ts';
import type { Surface } from './surface.ts';

export interface SceneJoint {
  name: string;
  /** An earlier joint, or -1. */
  parent: number;
  /** In its parent's space. It only turns and moves. */
  bind: Matrix4;
}

export interface SceneMesh {
  name: string;
  polygons: PolygonMesh;
  /** With none, its parts have no material. */
  surfaces: (Surface | undefined)[];
  /** From its points' space to the model's. */
  place?: Matrix4;
  /** The joint that it rides on, if it has no skin. */
  carrier?: number;
  /** For each bone of its influences, a joint, and the map from its points' space to that joint's. */
  skin?: { joint: number; toJoint: Matrix4 }[];
}

/** A joint's place in its parent's space, or a mesh's weights, with straight lines between the keys. */
export interface Track {
  /** A joint, or for weights a mesh. */
  target: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights';
  /** Seconds. */
  times: Float32Array<ArrayBuffer>;
  values: Float32Array<ArrayBuffer>;
}

export interface Scene extends Pick<Contents, 'declaredUnit'> {
  joints?: SceneJoint[];
  meshes?: SceneMesh[];
  clips?: { name: string; tracks: Track[] }[];
  lostSideFiles?: string[];
  warnings?: Warning[];
}

/** glTF wants coordinates for every set that a texture uses. */
function ensureCoordinates({ attributes }: Patch, setCount: number): void {
  const vertexCount = attributes[0]!.values.length / 3;
  for (let set = 0; set < setCount; set++) {
    const semantic = `TEXCOORD_${set}`;
    if (attributes.some((attribute) => attribute.semantic === semantic)) continue;
    attributes.push({ semantic, width: 2, values: new Float32Array(2 * vertexCount) });
  }
}

class DocumentBuilder {
  readonly document = new Document();
  readonly joints: Node[] = [];
  readonly bindPose = new Map<Node, Matrix4>();
  private readonly meshes: Node[] = [];
  /** They are blank, and only hold their places. */
  private readonly materials: Material[];

  constructor(materialCount: number) {
    this.materials = Array.from({ length: materialCount }, () => this.document.createMaterial());
  }

  addJoint({ name, parent, bind }: SceneJoint): void {
    const node = this.document
      .createNode(name)
      .setTranslation(new Vector3().setFromMatrixPosition(bind).toArray())
      .setRotation(new Quaternion().setFromRotationMatrix(bind).toArray());
    this.joints[parent]?.addChild(node);
    this.joints.push(node);
  }

  addMesh({ name, polygons: { shapes = [] }, place, carrier = -1, skin }: SceneMesh, patches: Patch[]): void {
    const mesh = this.document.createMesh().setWeights(shapes.map(({ value, weightAt }) => weightAt(value)));
    for (const { surface, indices, attributes, offsets } of patches) {
      const primitive = this.document.createPrimitive().setIndices(this.accessorOf(indices, 1));
      for (const { semantic, values, width } of attributes) {
        // The skin's first place is the mesh's own.
        const stored = semantic === 'JOINTS_0' ? values.map((bone) => bone + 1) : values;
        primitive.setAttribute(semantic, this.accessorOf(stored, width));
      }
      shapes.forEach((shape, index) => {
        const target = this.document.createPrimitiveTarget(shape.name);
        primitive.addTarget(target.setAttribute('POSITION', this.accessorOf(offsets[index]!, 3)));
      });
      mesh.addPrimitive(primitive.setMaterial(this.materials[surface] ?? null));
    }
    const node = this.document.createNode(name).setMesh(mesh);
    this.meshes.push(node);
    this.joints[carrier]?.addChild(node);
    if (place) this.bindPose.set(node, place);
    if (skin) this.addSkin(node, skin);
  }

  addClip(name: string, tracks: Track[]): void {
    const animation = this.document.createAnimation(name);
    for (const { target, path, times, values } of tracks) {
      const node = (path === 'weights' ? this.meshes : this.joints)[target]!;
      const sampler = this.document
        .createAnimationSampler()
        .setInterpolation('LINEAR')
        .setInput(this.accessorOf(times, 1))
        .setOutput(this.accessorOf(values, path === 'weights' ? 1 : values.length / times.length));
      const channel = this.document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }

  /** A vertex with no weight follows a skin's first node, which is here the mesh's own, so that it stays in place. */
  private addSkin(node: Node, bones: NonNullable<SceneMesh['skin']>): void {
    const skin = this.document.createSkin().addJoint(node);
    const listed = new Set<number>();
    for (const { joint } of bones) {
      // A skin lists a node once, so a second use of a joint gets a child that stands in for it.
      const standIn = listed.has(joint) ? this.document.createNode() : undefined;
      if (standIn) this.joints[joint]!.addChild(standIn);
      skin.addJoint(standIn ?? this.joints[joint]!);
      listed.add(joint);
    }
    const inverseBinds = [new Matrix4(), ...bones.map(({ toJoint }) => toJoint)].flatMap(({ elements }) => elements);
    node.setSkin(skin.setInverseBindMatrices(this.accessorOf(new Float32Array(inverseBinds), 16)));
  }

  private accessorOf(array: TypedArray, width: number): Accessor {
    return this.document.createAccessor().setType(TYPE_OF_WIDTH[width]!).setArray(array);
  }
}

/** Each mesh's patches, numbering one list of surfaces, in which those that say the same thing are one. */
function cutIntoPatches(meshes: SceneMesh[]): { patchesOfMesh: Patch[][]; surfaces: Surface[] } {
  const surfaces: Surface[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (surface: Surface | undefined) => {
    if (!surface) return -1;
    const key = JSON.stringify(surface);
    if (!numbers.has(key)) numbers.set(key, surfaces.push(surface) - 1);
    return numbers.get(key)!;
  };
  const patchesOfMesh = meshes.map((mesh) =>
    patchesOf(mesh.polygons).map((patch) => ({ ...patch, surface: numberOf(mesh.surfaces[patch.surface]) })),
  );
  return { patchesOfMesh, surfaces };
}

export async function readScene(core: Core, source: Source, scene: Scene): Promise<Contents> {
  const { joints = [], meshes = [], clips = [], lostSideFiles, declaredUnit, warnings = [] } = scene;
  if (joints.length === 0 && meshes.length === 0 && warnings[0]) {
    throw new SinewError(
      'unsupported',
      `The file has no faces and no skeleton, so there is no skin to rig (${warnings[0].message.slice(0, -1)}).`,
    );
  }
  const triangles = meshes.reduce((sum, { polygons }) => sum + countTriangles(polygons.sides), 0);
  checkLimit(triangles, core.limits().triangles, 'triangles');

  const { patchesOfMesh, surfaces } = cutIntoPatches(meshes);
  const { materials, images, uvSetCounts, ...found } = await materialsOf(surfaces, source.findSideFile, lostSideFiles);
  for (const patch of patchesOfMesh.flat()) ensureCoordinates(patch, uvSetCounts[patch.surface] ?? 0);

  const builder = new DocumentBuilder(surfaces.length);
  for (const joint of joints) builder.addJoint(joint);
  meshes.forEach((mesh, i) => builder.addMesh(mesh, patchesOfMesh[i]!));
  for (const { name, tracks } of clips) builder.addClip(name, tracks);
  const { document, joints: skeleton, bindPose } = builder;
  const { skipClips, asMotion } = source;
  const read = readDocument(core, document, { materials, images, skipClips, asMotion, skeleton, bindPose });
  const { character, bindQuats } = read;
  return { character, bindQuats, declaredUnit, warnings: [...warnings, ...read.warnings, ...found.warnings] };
}
