import { FBXExporter } from '@comfyorg/fbx-exporter-three';
import {
  AnimationClip,
  Bone,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Scene,
  Skeleton,
  SkinnedMesh,
  type Texture,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import type { Core } from '../../engine/core.ts';
import type { Character, Clip } from '../../engine/types.ts';
import { type MeshParts, meshesOf } from '../meshes.ts';
import { type Written, unusualImages } from '../model.ts';
import { namer } from './namer.ts';
import { UNITS_PER_METRE, geometryOf } from './write-geometry.ts';
import { PaintBox } from './write-materials.ts';

/** What the library is about to write, as far as it is changed here. */
interface Plan {
  textures: { textures: Map<Texture, { imageBytes: Uint8Array | null; fileName: string }> };
  animStacks: { stackUid: bigint; curveNodes: { attrName: string }[] }[];
  connections: [kind: string, child: bigint, parent: bigint, property?: string][];
}

type NodeTracks = ReturnType<Core['nodeTracks']>;

const SETTINGS = {
  // The library's "forward" is where a viewer looks. This is FBX's usual frame, with the character facing +Z.
  axisUp: 'Y',
  axisForward: '-Z',
  unitScale: 1,
  fps: 30,
  flipUV: true,
  embedTextures: false,
  creator: 'Sinew',
} as const;

/**
 * Blender connects a bone that starts where its parent ends, to a millionth of each coordinate, and then ignores its
 * position keys. So a bone that has some rests this share of its distance from the origin to one side.
 */
const ASIDE = 1e-5;

function keepUnconnected(bone: Bone): void {
  const aside = ASIDE * bone.getWorldPosition(new Vector3()).length();
  if (bone.parent instanceof Bone && Math.hypot(bone.position.x, bone.position.z) < aside) bone.position.x = aside;
}

function addBones(core: Core, scene: Scene, { body: { skeleton }, labels }: Character, clips: NodeTracks[]): Bone[] {
  const bones: Bone[] = [];
  core.restNodes(skeleton, labels.axes).forEach(({ rotations, translations }, joint) => {
    const bone = new Bone();
    bone.name = labels.names[joint] || `joint ${joint}`;
    bone.quaternion.fromArray(rotations);
    bone.position.fromArray(translations).multiplyScalar(UNITS_PER_METRE);
    (bones[skeleton.parents[joint]!] ?? scene).add(bone);
    if (clips.some((tracks) => tracks[joint]!.translations.length > 0)) keepUnconnected(bone);
    bones.push(bone);
  });
  scene.updateMatrixWorld();
  return bones;
}

function meshOf(parts: MeshParts, paintOf: Parameters<typeof geometryOf>[1], skeleton: Skeleton): Mesh {
  const [{ name, morphs, skin }] = parts;
  const geometry = geometryOf(parts, paintOf);
  const materials = parts.map((part) => paintOf(part).material);
  const mesh = skin ? new SkinnedMesh(geometry, materials) : new Mesh(geometry, materials);
  if (mesh instanceof SkinnedMesh) mesh.bind(skeleton, mesh.matrixWorld);
  mesh.name = geometry.name = name || 'Mesh';
  const unique = namer();
  mesh.morphTargetDictionary = Object.fromEntries(morphs.map((morph, m) => [unique(morph.name), m]));
  mesh.morphTargetInfluences = morphs.map(({ weight }) => weight);
  return mesh;
}

/** The library derives the file's ids from uuids, which are random. With these, one character gives one file. */
function settleIdentities(scene: Scene, others: { uuid: string }[]): void {
  const unique = namer();
  const things = [...others];
  scene.traverse((object: Object3D) => {
    object.name = unique(object.name);
    things.push(object);
    if (object instanceof Mesh) things.push((object as Mesh).geometry);
  });
  things.forEach((thing, i) => (thing.uuid = `sinew-${i}`));
}

/**
 * The library turns quaternions into angles a key at a time, which flips a joint over between keys wherever it passes a
 * pole. So the angles are given to it as scales, which it writes as they are, and `relabelAngles` then renames those.
 */
function clipOf(core: Core, clip: Clip, nodeTracks: NodeTracks, bones: Bone[]): AnimationClip {
  const tracks = nodeTracks.flatMap(({ rotations, translations }, joint) => {
    const { uuid } = bones[joint]!;
    const { times, angles } = core.eulerCurves(clip.times, rotations);
    const turning = new VectorKeyframeTrack(`${uuid}.scale`, times, angles.map(MathUtils.radToDeg));
    if (translations.length === 0) return [turning];
    const places = translations.map((length) => length * UNITS_PER_METRE);
    return [turning, new VectorKeyframeTrack(`${uuid}.position`, clip.times, places)];
  });
  return new AnimationClip(clip.name, clip.times.at(-1), tracks);
}

function relabelAngles({ animStacks, connections }: Plan): void {
  for (const node of animStacks.flatMap(({ curveNodes }) => curveNodes)) if (node.attrName === 'S') node.attrName = 'R';
  for (const connection of connections) if (connection[3] === 'Lcl Scaling') connection[3] = 'Lcl Rotation';
}

/** Some readers list clips by their ids, and not as the file does. */
function numberClipsInOrder({ animStacks, connections }: Plan): void {
  const rising = animStacks.map(({ stackUid }) => stackUid).sort((a, b) => Number(a - b));
  const newIds = new Map(animStacks.map(({ stackUid }, i) => [stackUid, rising[i]!]));
  for (const stack of animStacks) stack.stackUid = newIds.get(stack.stackUid)!;
  for (const connection of connections) connection[2] = newIds.get(connection[2]) ?? connection[2];
}

/** The images go in as the files that they are, so nothing needs a canvas. */
function embedImages({ textures }: Plan, { imageOf }: PaintBox): void {
  for (const [texture, entry] of textures.textures) {
    const { mimeType, bytes } = imageOf.get(texture)!;
    entry.imageBytes = bytes;
    entry.fileName = `${texture.name}.${mimeType.replace('image/', '').replace('jpeg', 'jpg').replace(/\W/g, '')}`;
  }
}

export function writeFbx(core: Core, character: Character): Written {
  core.validate(character);
  const scene = new Scene();
  const tracks = character.clips.map((clip) => core.nodeTracks(character.body.skeleton, character.labels.axes, clip));
  const bones = addBones(core, scene, character, tracks);
  const skeleton = new Skeleton(bones);
  const box = new PaintBox(character.appearance);
  const plain = { material: new MeshStandardMaterial({ name: 'Plain' }) };
  for (const parts of meshesOf(character)) {
    scene.add(meshOf(parts, ({ material }) => box.paints[material] ?? plain, skeleton));
  }
  settleIdentities(scene, [...[...box.paints, plain].map(({ material }) => material), ...box.imageOf.keys()]);
  const animations = character.clips.map((clip, i) =>
    Object.assign(clipOf(core, clip, tracks[i]!, bones), { uuid: `clip-${i}` }),
  );

  const exporter = new FBXExporter()
    .register(relabelAngles)
    .register(numberClipsInOrder)
    .register((plan: Plan) => embedImages(plan, box));
  const bytes = exporter.parseSync(scene, { ...SETTINGS, animations }) as Written['bytes'];
  return { bytes, warnings: unusualImages([...box.imageOf.values()]) };
}
