// Binds a stage's meshes to its joints, and bakes its takes into clips.
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import type { Warning } from '../../engine/types.ts';
import { morphKeysDropped, scaleKeysDropped } from '../gltf/read-document.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import { warnOf } from '../model.ts';
import { CORNERS, stretchedMeshes, withCages } from './cages.ts';
import { type Skeleton, jointsAmong, movingAmong, skeletonOf } from './joints.ts';
import type { Scene, Track } from './read-scene.ts';
import { type Stage, type Take, relativeTo } from './stage.ts';

/** A share of a joint's size at bind, past which a clip is said to scale it. */
const NOTICEABLE_SCALING = 0.02;
const FRAMES_LOOKED_AT = 16;
const UNIT_SCALE = new Vector3(1, 1, 1);

/** A map's parts, of which a joint keeps the first two. */
class Placement {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3();

  set(map: Matrix4): this {
    map.decompose(this.position, this.rotation, this.scale);
    // Shear leaves it off unit length.
    this.rotation.normalize();
    return this;
  }

  rigid(): Matrix4 {
    return new Matrix4().compose(this.position, this.rotation, UNIT_SCALE);
  }
}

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

function bake(take: Take, { nodes, parents }: Skeleton, atBind: Placement[]): { tracks: Track[]; scales: boolean } {
  const times = Float32Array.from(take.times, (time) => time - take.times[0]!);
  const tracks = nodes.flatMap((_, joint): Track[] => [
    { joint, path: 'translation', times, values: new Float32Array(3 * times.length) },
    { joint, path: 'rotation', times, values: new Float32Array(4 * times.length) },
  ]);
  const placements = nodes.map(() => new Placement());
  const [origin, position, rotation] = [new Placement(), new Vector3(), new Quaternion()];
  let scales = false;
  take.times.forEach((time, key) => {
    const pose = take.poseAt(time);
    nodes.forEach((node, joint) => {
      const [own, above] = [placements[joint]!, placements[parents[joint]!] ?? origin];
      if (node >= 0) own.set(pose[node]!);
      const { scale } = atBind[joint]!;
      scales ||= node >= 0 && own.scale.distanceTo(scale) > NOTICEABLE_SCALING * scale.length();
      rotation.copy(above.rotation).invert();
      position.subVectors(own.position, above.position).applyQuaternion(rotation);
      position.toArray(tracks[2 * joint]!.values, 3 * key);
      rotation.multiply(own.rotation).toArray(tracks[2 * joint + 1]!.values, 4 * key);
    });
  });
  return { tracks, scales };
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

/**
 * The joints, with cages for the parts that takes stretch. A rig's own bones get none, since corners among them would be
 * taken for a part of its body; nor does a stage that has no room for them.
 */
function jointed(given: Stage, mostJoints: number): { stage: Stage; skeleton: Skeleton; keepsScale: boolean } {
  const chosen = jointsAmong(given);
  const isRig = given.nodes.some(({ isBone }) => isBone) || given.meshes.some(({ skin }) => skin);
  const stretched = isRig || chosen.length === 0 ? new Set<never>() : stretchedMeshes(given);
  const keepsScale = stretched.size > 0 && chosen.length + CORNERS * stretched.size < mostJoints;
  const stage = keepsScale ? withCages(given, stretched) : given;
  const corners = [...stage.nodes.keys()].slice(given.nodes.length);
  return { stage, skeleton: skeletonOf(stage, [...chosen, ...corners]), keepsScale };
}

/** Joints only turn and move, so whatever scale and shear their nodes have at bind goes into the meshes. */
export function sceneOf(core: Core, given: Stage): Required<Pick<Scene, 'joints' | 'meshes' | 'clips' | 'warnings'>> {
  const { stage, skeleton, keepsScale } = jointed(given, core.limits().joints);
  const { nodes, parents, carriers } = skeleton;
  checkLimit(nodes.length, core.limits().joints, 'joints');
  const bind = bindPoseOf(stage);
  const atBind = nodes.map((node) => new Placement().set(bind[node] ?? new Matrix4()));
  const rigid = atBind.map((placement) => placement.rigid());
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

  const takes = stage.takes.filter(({ keyed }) => keyed.size > 0 && nodes.length > 0);
  const keys = takes.reduce((sum, { times }) => sum + times.length, 0);
  checkLimit(keys * nodes.length, core.limits().jointPoses, 'joint poses');
  const clips = takes.map((take) => ({ name: take.name, ...bake(take, skeleton, atBind) }));
  const warnings = [
    ...scaleKeysDropped(clips.filter(({ scales }) => scales && !keepsScale).length),
    ...meshKeysDropped(stage, nodes),
    ...morphKeysDropped(stage.takes.filter(({ keysShapes }) => keysShapes).length),
  ];
  return { joints, meshes, clips, warnings };
}
