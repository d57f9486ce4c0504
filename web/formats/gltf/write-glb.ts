import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { INFLUENCES, type PartArrays } from '../../engine/layout.ts';
import { type KeptClip, keptIn, keptOfClips } from '../../engine/kept.ts';
import type { Character, Clip, Warning } from '../../engine/types.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import { type MeshParts, meshesOf } from '../meshes.ts';
import { type Written, unusualImages, warnOf } from '../model.ts';
import { jointExtras, sceneExtras } from './extras.ts';
import { GlbBuilder, TARGETS, withoutEmptyLists } from './glb-builder.ts';
import { provenanceOf } from './provenance.ts';
import { KeptTree, type TreeOptions, inSpaceOf, splitAtNodes } from './write-kept.ts';
import { addMaterials } from './write-materials.ts';
import { addTargets, morphLabelsOf } from './write-morphs.ts';

/** glTF keeps this index to restart a strip, so 16 bits number one vertex fewer. */
const RESTART_INDEX = 0xffff;
const UNSCALED = new Vector3(1, 1, 1);

/** The joints come first among the nodes, so that a joint's index is also its node's. */
function addSkeleton(core: Core, glb: GlbBuilder, { body: { skeleton, anatomy }, labels, springs }: Character) {
  const nodes: GLTF.INode[] = [];
  const binds: Matrix4[] = [];
  core.restNodes(skeleton, labels.axes).forEach(({ rotations, translations }, joint) => {
    const parent = skeleton.parents[joint]!;
    nodes.push({
      name: labels.names[joint] ?? `joint ${joint}`,
      // In doubles a unit quaternion's w can be a hair over 1, which glTF forbids.
      rotation: Array.from(rotations, Math.fround),
      translation: [...translations],
      extras: jointExtras(anatomy.roles[joint], springs.chains.length > 0 ? joint : undefined),
    });
    if (parent >= 0) (nodes[parent]!.children ??= []).push(joint);
    const local = new Matrix4().compose(new Vector3(...translations), new Quaternion(...rotations), UNSCALED);
    binds.push(parent < 0 ? local : local.premultiply(binds[parent]!));
  });
  const inverseBinds = new Float32Array(binds.flatMap((bind) => bind.invert().elements));
  const skin = { joints: [...nodes.keys()], inverseBindMatrices: glb.addAccessor(inverseBinds, 16) };
  return { nodes, skin };
}

/** The nodes that have no parent. glTF wants a skin's joints under one, which is added if need be. */
function topsOf(nodes: GLTF.INode[], jointCount: number): number[] {
  const parents = new Map(nodes.flatMap(({ children = [] }, node) => children.map((child) => [child, node] as const)));
  const skeleton = new Set([...nodes.keys()].slice(0, jointCount));
  for (const node of skeleton) skeleton.add(parents.get(node) ?? node);
  const tops = [...nodes.keys()].filter((node) => !parents.has(node));
  const [roots, others] = [tops.filter((node) => skeleton.has(node)), tops.filter((node) => !skeleton.has(node))];
  return roots.length > 1 ? [nodes.push({ name: 'Armature', children: roots }) - 1, ...others] : [...roots, ...others];
}

function addPrimitive(glb: GlbBuilder, part: PartArrays, materialCount: number): GLTF.IMeshPrimitive {
  const perVertex = { target: TARGETS.vertices };
  const attributes: Record<string, number> = {
    POSITION: glb.addAccessor(part.positions, 3, { ...perVertex, bounded: true }),
  };
  for (const { semantic, width, values } of part.attributes) {
    attributes[semantic] = glb.addAccessor(values, width, perVertex);
  }
  if (part.skin) {
    attributes.JOINTS_0 = glb.addAccessor(part.skin.joints, INFLUENCES, perVertex);
    attributes.WEIGHTS_0 = glb.addAccessor(part.skin.weights, INFLUENCES, perVertex);
  }
  const indices = part.vertexCount <= RESTART_INDEX ? new Uint16Array(part.indices) : part.indices;
  return {
    attributes,
    indices: glb.addAccessor(indices, 1, { target: TARGETS.indices }),
    material: part.material >= 0 && part.material < materialCount ? part.material : undefined,
    targets: addTargets(glb, part),
  };
}

function addMeshes(
  core: Core,
  glb: GlbBuilder,
  meshes: MeshParts[],
  materialCount: number,
  tree?: KeptTree,
): GLTF.IMesh[] {
  const ownExtras = tree?.meshExtras();
  return meshes.map((parts, mesh) => {
    const [world, own, labels] = [tree?.props.get(mesh), ownExtras?.get(mesh), morphLabelsOf(parts[0])];
    return {
      name: parts[0].name,
      primitives: parts.map((part) => addPrimitive(glb, world ? inSpaceOf(core, part, world) : part, materialCount)),
      ...labels,
      ...(own && { extras: { ...own, ...labels.extras } }),
    };
  });
}

function addAnimation(core: Core, glb: GlbBuilder, { body, labels }: Character, clip: Clip): GLTF.IAnimation {
  const animation: GLTF.IAnimation = { name: clip.name, samplers: [], channels: [] };
  const input = glb.addAccessor(new Float32Array(clip.times), 1, { bounded: true });
  const addChannel = (node: number, path: 'rotation' | 'translation', values: Float64Array) => {
    if (values.length === 0) return;
    const output = glb.addAccessor(new Float32Array(values), values.length / clip.times.length);
    animation.channels.push({ sampler: animation.samplers.length, target: { node, path } });
    animation.samplers.push({ input, output, interpolation: 'LINEAR' });
  };
  core.nodeTracks(body.skeleton, labels.axes, clip).forEach(({ rotations, translations }, joint) => {
    addChannel(joint, 'rotation', rotations);
    addChannel(joint, 'translation', translations);
  });
  return animation;
}

/** Returns how many of its tracks key something that the export does not have. */
function addKeptKeys(
  glb: GlbBuilder,
  animation: GLTF.IAnimation,
  { tracks, extras }: KeptClip,
  tree: KeptTree,
): number {
  animation.extras = extras;
  let lost = 0;
  for (const track of tracks) {
    const { node, values } = tree.channelOf(track) ?? {};
    if (!values) {
      lost++;
      continue;
    }
    const input = glb.addAccessor(new Float32Array(track.times), 1, { bounded: true });
    const output = glb.addAccessor(
      new Float32Array(values),
      track.path === 'weights' ? 1 : values.length / track.times.length,
    );
    animation.channels.push({ sampler: animation.samplers.length, target: { node, path: track.path } });
    animation.samplers.push({ input, output, interpolation: 'LINEAR' });
  }
  return lost;
}

export interface AddedCharacter {
  /** Its nodes are the joints, then one for each mesh, then any others. */
  json: GLTF.IGLTF;
  meshes: MeshParts[];
  /** For each of the nodes that the character has kept, its number here. */
  nodeNumbers: (number | undefined)[];
  warnings: Warning[];
}

export function addCharacter(
  core: Core,
  glb: GlbBuilder,
  character: Character,
  options: TreeOptions = {},
): AddedCharacter {
  core.validate(character);
  const { body, appearance, clips } = character;
  const [kept, jointCount] = [keptIn(character), body.skeleton.parents.length];
  const materialJson = addMaterials(glb, appearance);
  const rig = jointCount > 0 ? addSkeleton(core, glb, character) : undefined;
  const meshes = splitAtNodes(meshesOf(character), kept);
  const skin = body.weights.length > 0 ? 0 : undefined;
  const nodes = [...(rig?.nodes ?? []), ...meshes.map(([{ name }], mesh) => ({ name, mesh, skin }))];
  const tree = kept && new KeptTree(kept, character, meshes, nodes);
  tree?.grow(core, options);
  const meshJson = addMeshes(core, glb, meshes, materialJson.materials?.length ?? 0, tree);
  const animations = clips.map((clip) => addAnimation(core, glb, character, clip));
  const bereft = keptOfClips(kept, clips).filter((own, i) => own && addKeptKeys(glb, animations[i]!, own, tree!) > 0);

  const { copyright, credits, meshNames } = provenanceOf(appearance);
  const meshNameOf = new Map(meshNames);
  const { name, extras, skinName, fileExtras } = kept?.scene ?? {};
  const scene = {
    name,
    nodes: topsOf(nodes, jointCount),
    extras: extras ? { ...extras, ...sceneExtras(character) } : sceneExtras(character),
  };
  const json = {
    asset: { version: '2.0', generator: 'Sinew', copyright, extras: credits },
    scene: 0,
    scenes: [withoutEmptyLists(scene)],
    nodes,
    meshes: meshJson.map(({ name = '', ...mesh }) => ({ name: meshNameOf.get(name) ?? name, ...mesh })),
    skins: rig && [{ name: skinName, ...rig.skin }],
    animations,
    cameras: tree?.cameras as GLTF.ICamera[] | undefined,
    extras: fileExtras,
    ...materialJson,
    ...(tree?.lights[0] && {
      extensions: { KHR_lights_punctual: { lights: tree.lights } },
      extensionsUsed: [...(materialJson.extensionsUsed ?? []), 'KHR_lights_punctual'],
    }),
  };
  const message =
    'Some keys were on a joint or a mesh that is gone, or on a prop that is now skinned, and were left out.';
  return {
    json,
    meshes,
    nodeNumbers: tree?.numbers ?? [],
    warnings: warnOf(meshes.length > 0 ? bereft.length : 0, 'keys-dropped', message),
  };
}

export function writeGlb(core: Core, character: Character): Written {
  const glb = new GlbBuilder();
  const { json, warnings } = addCharacter(core, glb, character);
  return { bytes: glb.finish(json), warnings: [...warnings, ...unusualImages(character.appearance.images)] };
}
