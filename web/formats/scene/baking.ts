// Binds a stage's meshes to its joints, and bakes its takes into clips.
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import type { Warning } from '../../engine/types.ts';
import { Matrix4, Vector3 } from '../math.ts';
import { warnOf } from '../model.ts';
import { withCages } from './cages.ts';
import { movingAmong, skeletonOf } from './joints.ts';
import type { Scene } from './read-scene.ts';
import { type Stage, relativeTo } from './stage.ts';
import { jointTracks, rigidOf, shapeTracks } from './tracks.ts';

const FRAMES_LOOKED_AT = 16;
/** Metres to a node's unit. Maya writes a scale of zero as 1e-12. */
const FLAT = 1e-9;

function bindPoseOf({ nodes, standing, bound }: Stage): Matrix4[] {
  if (!bound) return standing;
  const pose: Matrix4[] = [];
  nodes.forEach(({ parent }, n) => {
    const isMoved = parent >= 0 && pose[parent] !== standing[parent];
    pose.push(
      bound.get(n) ?? (isMoved ? relativeTo(standing[parent], standing[n]!).premultiply(pose[parent]!) : standing[n]!),
    );
  });
  return pose;
}

/** Maya moves a skinned mesh by its own node as well as by its joints. Engines do not, and neither does a clip. */
function meshKeysDropped(stage: Stage, joints: number[]): Warning[] {
  const skinned = stage.meshes.flatMap(({ node, skin }) => (skin && !joints.includes(node) ? node : []));
  // Blender keys every mesh where it stands, so looking at every frame would double the work of baking.
  const thinned = (times: number[]) => times.filter((_, key) => key % Math.ceil(times.length / FRAMES_LOOKED_AT) === 0);
  const takes = stage.takes.map((take) => ({ ...take, times: thinned(take.times) }));
  const names = Array.from(movingAmong(skinned, { ...stage, takes }), (node) => stage.nodes[node]!.name);
  const message = `Keys on ${names.join(', ')} were left out, since a skinned mesh follows only its joints.`;
  return warnOf(names.length, 'keys-dropped', message);
}

/** At bind a joint is unscaled, so whatever scale and shear its node has there goes into the meshes. */
function bake(core: Core, stage: Stage, keysScale: boolean) {
  const ofShapes = new Map(stage.takes.map((take) => [take, shapeTracks(take, stage.meshes)]));
  const skeleton = skeletonOf(stage, [...ofShapes.values()].flat().length > 0);
  const { nodes, parents, carriers } = skeleton;
  checkLimit(nodes.length, core.limits().joints, 'joints');
  const bind = bindPoseOf(stage);
  const atBind = nodes.map((node) => bind[node] ?? new Matrix4());
  const rigid = atBind.map(rigidOf);
  const joints = nodes.map((node, joint) => ({
    name: stage.nodes[node]?.name ?? 'Root',
    parent: parents[joint]!,
    bind: relativeTo(rigid[parents[joint]!], rigid[joint]!),
  }));
  const meshes = stage.meshes.map(({ node, toNode, skin, polygons, surfaces }) => ({
    name: stage.nodes[node]!.name,
    polygons,
    surfaces,
    place: bind[node]!.clone().multiply(toNode),
    carrier: skin ? undefined : carriers[node],
    skin: skin?.map(({ node: bone, toBone }) => ({
      joint: carriers[bone]!,
      toJoint: relativeTo(rigid[carriers[bone]!], bind[bone]!).multiply(toBone),
    })),
  }));

  const takes = stage.takes.filter((take) => nodes.length > 0 && take.keyed.size + ofShapes.get(take)!.length > 0);
  const keys = takes.reduce((sum, { times }) => sum + times.length, 0);
  checkLimit(keys * nodes.length, core.limits().jointPoses, 'joint poses');
  const isFlat = atBind.map((map) =>
    new Vector3()
      .setFromMatrixScale(map)
      .toArray()
      .some((size) => size < FLAT),
  );
  const toNodes = atBind.map((map, joint) =>
    keysScale && !isFlat[joint] ? relativeTo(map, rigid[joint]!) : undefined,
  );
  const clips = takes.map((take) => {
    const { tracks, losesShear } = jointTracks(take, skeleton, joints, toNodes);
    const isMisshapen = keysScale && (losesShear || nodes.some((node, joint) => isFlat[joint] && take.keyed.has(node)));
    return { name: take.name, tracks: [...tracks, ...ofShapes.get(take)!], isMisshapen };
  });
  return { joints, meshes, clips, nodes };
}

/** Where keys cannot hold a take's scaling, parts get cages. A rig's do not: corners would be taken for parts of its body. */
export function sceneOf(core: Core, stage: Stage): Required<Pick<Scene, 'joints' | 'meshes' | 'clips' | 'warnings'>> {
  const plain = bake(core, stage, true);
  const isRig = stage.nodes.some(({ isBone }) => isBone) || stage.meshes.some(({ skin }) => skin);
  const caged = !isRig && plain.clips.some(({ isMisshapen }) => isMisshapen) && withCages(stage, new Set(plain.nodes));
  const fits = caged && plain.nodes.length + caged.nodes.length - stage.nodes.length < core.limits().joints;
  const { joints, meshes, clips } = fits ? bake(core, caged, false) : plain;
  const message =
    'Some clips scale joints in a way that no keys can hold; the joints keep their places, but not their exact shapes.';
  const misshapen = warnOf(clips.filter(({ isMisshapen }) => isMisshapen).length, 'shear-dropped', message);
  return { joints, meshes, clips, warnings: [...misshapen, ...meshKeysDropped(stage, plain.nodes)] };
}
