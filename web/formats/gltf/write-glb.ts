import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { INFLUENCES, type PartArrays } from '../../engine/layout.ts';
import type { Character, Clip } from '../../engine/types.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import { meshesOf } from '../meshes.ts';
import { type Written, unusualImages } from '../model.ts';
import { jointExtras, sceneExtras } from './extras.ts';
import { GlbBuilder, TARGETS, withoutEmptyLists } from './glb-builder.ts';
import { provenanceOf } from './provenance.ts';
import { addMaterials } from './write-materials.ts';
import { addTargets, morphLabelsOf } from './write-morphs.ts';

/** glTF keeps this index to restart a strip, so 16 bits number one vertex fewer. */
const RESTART_INDEX = 0xffff;
const UNSCALED = new Vector3(1, 1, 1);

/** The joints come first among the nodes, so that a joint's index is also its node's. */
function addSkeleton(core: Core, glb: GlbBuilder, { body: { skeleton, anatomy }, labels, springs }: Character) {
  const nodes: GLTF.INode[] = [];
  const roots: number[] = [];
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
    (parent < 0 ? roots : (nodes[parent]!.children ??= [])).push(joint);
    const local = new Matrix4().compose(new Vector3(...translations), new Quaternion(...rotations), UNSCALED);
    binds.push(parent < 0 ? local : local.premultiply(binds[parent]!));
  });
  const inverseBinds = new Float32Array(binds.flatMap((bind) => bind.invert().elements));
  const skin = { joints: [...nodes.keys()], inverseBindMatrices: glb.addAccessor(inverseBinds, 16) };
  // glTF wants a skin's joints under one node.
  const top = roots.length > 1 ? nodes.push({ name: 'Armature', children: roots }) - 1 : 0;
  return { nodes, top, skin };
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

function addMeshes(glb: GlbBuilder, character: Character, materialCount: number): GLTF.IMesh[] {
  return meshesOf(character).map((parts) => ({
    name: parts[0].name,
    primitives: parts.map((part) => addPrimitive(glb, part, materialCount)),
    ...morphLabelsOf(parts[0]),
  }));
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

/** Returns the JSON that describes it. */
export function addCharacter(core: Core, glb: GlbBuilder, character: Character): GLTF.IGLTF {
  core.validate(character);
  const { body, appearance, clips } = character;
  const materialJson = addMaterials(glb, appearance);
  const rig = body.skeleton.parents.length > 0 ? addSkeleton(core, glb, character) : undefined;
  const meshes = addMeshes(glb, character, materialJson.materials?.length ?? 0);

  const nodes = rig?.nodes ?? [];
  const shown = rig ? [rig.top] : [];
  const skin = body.weights.length > 0 ? 0 : undefined;
  meshes.forEach(({ name }, mesh) => shown.push(nodes.push({ name, mesh, skin }) - 1));
  const { copyright, credits, meshNames } = provenanceOf(appearance);
  const meshNameOf = new Map(meshNames);
  return {
    asset: { version: '2.0', generator: 'Sinew', copyright, extras: credits },
    scene: 0,
    scenes: [withoutEmptyLists({ nodes: shown, extras: sceneExtras(character) })],
    nodes,
    meshes: meshes.map(({ name = '', ...mesh }) => ({ name: meshNameOf.get(name) ?? name, ...mesh })),
    skins: rig && [rig.skin],
    animations: clips.map((clip) => addAnimation(core, glb, character, clip)),
    ...materialJson,
  };
}

export function writeGlb(core: Core, character: Character): Written {
  const glb = new GlbBuilder();
  const bytes = glb.finish(addCharacter(core, glb, character));
  return { bytes, warnings: unusualImages(character.appearance.images) };
}
