// FBX and DAE each have their own rules for where a node stands at a time. Given only the answers, this chooses the
// joints, binds the meshes to them and bakes the takes.
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import { morphKeysDropped, scaleKeysDropped } from '../gltf/read-document.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { Scene, SceneMesh, Track } from './read-scene.ts';

export interface StageNode {
  name: string;
  /** An earlier node, or -1. */
  parent: number;
  isBone: boolean;
}

export interface StageMesh extends Pick<SceneMesh, 'polygons' | 'surfaces'> {
  node: number;
  /** From its points' space to its node's. */
  toNode: Matrix4;
  /** For each bone of its influences, a node, and the map from its points' space to that node's. */
  skin?: { node: number; toBone: Matrix4 }[];
}

export interface Take {
  name: string;
  /** Seconds, rising. Straight lines between the poses at these times are near enough to the motion. */
  times: number[];
  /** The nodes that it has keys for. */
  keyed: Set<number>;
  keysShapes: boolean;
  /** For each node, the map from its space to the model's. The next call may overwrite them. */
  poseAt(time: number): Matrix4[];
}

export interface Stage {
  nodes: StageNode[];
  /** For each node, the map from its space to the model's, as the file was saved. */
  standing: Matrix4[];
  /** The same at bind, for those nodes that were bound somewhere else. Others keep their places under their parents. */
  bound?: Map<number, Matrix4>;
  meshes: StageMesh[];
  takes: Take[];
}

/** A share of a matrix's size, beneath which two are one that was rounded differently. */
const ROUNDING = 1e-4;
/** A share of a joint's size at bind, past which a clip is said to scale it. */
const NOTICEABLE_SCALING = 0.02;
const UNIT_SCALE = new Vector3(1, 1, 1);

const relativeTo = (parent: Matrix4 | undefined, child: Matrix4) =>
  (parent?.clone().invert() ?? new Matrix4()).multiply(child);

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

function differ(a: Matrix4, b: Matrix4): boolean {
  const size = Math.max(a.getMaxScaleOnAxis(), b.getMaxScaleOnAxis());
  return a.elements.some((x, i) => Math.abs(x - b.elements[i]!) > ROUNDING * (size + Math.abs(x)));
}

/** Those of `candidates` that some take moves from where they stand under their parents. */
function movingAmong(candidates: number[], { nodes, standing, takes }: Stage): Set<number> {
  const moving = new Set<number>();
  const localOf = (pose: Matrix4[], n: number) => relativeTo(pose[nodes[n]!.parent], pose[n]!);
  for (const take of takes) {
    let unproven = candidates.filter((n) => take.keyed.has(n) && !moving.has(n));
    for (const time of take.times) {
      if (unproven.length === 0) break;
      const pose = take.poseAt(time);
      for (const n of unproven) if (differ(localOf(pose, n), localOf(standing, n))) moving.add(n);
      unproven = unproven.filter((n) => !moving.has(n));
    }
  }
  return moving;
}

/** Whether each node, or one above it, passes `test`. */
function atOrUnder(nodes: StageNode[], test: (node: number) => boolean): boolean[] {
  const found: boolean[] = [];
  nodes.forEach(({ parent }, n) => found.push(test(n) || found[parent] === true));
  return found;
}

/**
 * Bones, what a skin follows, and what moves a mesh that has no skin. Capture programs key plain nodes, so in a file
 * with neither bones nor meshes, every node of a keyed tree is a joint.
 */
function jointsAmong(stage: Stage): number[] {
  const { nodes, meshes, takes } = stage;
  const joints = new Set(nodes.flatMap(({ isBone }, n) => (isBone ? n : [])));
  for (const { skin = [] } of meshes) for (const { node } of skin) joints.add(node);
  const all = nodes.map((_, n) => n);
  const withAncestors = (starts: number[]) => {
    const found = new Set(starts);
    for (const n of found) if (nodes[n]!.parent >= 0 && !joints.has(n)) found.add(nodes[n]!.parent);
    return found;
  };
  if (joints.size === 0 && meshes.length === 0) {
    const spines = withAncestors(takes.flatMap(({ keyed }) => [...keyed]));
    const inKeyedTree = atOrUnder(nodes, (n) => spines.has(n));
    return all.filter((n) => inKeyedTree[n]);
  }
  const holders = withAncestors(meshes.flatMap(({ node, skin }) => (skin ? [] : node)));
  const moving = movingAmong(
    [...holders].filter((n) => !joints.has(n)),
    stage,
  );
  return all.filter((n) => joints.has(n) || moving.has(n));
}

/** The joints that were chosen, by their nodes. -1 stands for a root that is added at the origin. */
interface Skeleton {
  nodes: number[];
  parents: number[];
  /** For each of the stage's nodes, the joint at or above it, or -1. */
  carriers: number[];
}

/** A mesh under no joint rides on the first. Where takes would carry it off so, a still root is put first. */
function skeletonOf(stage: Stage): Skeleton {
  const chosen = jointsAmong(stage);
  const isChosen = new Set(chosen);
  const isCarried = atOrUnder(stage.nodes, (n) => isChosen.has(n));
  const hasLooseMesh = stage.meshes.some(({ node, skin }) => !skin && !isCarried[node]);
  const lineage = [];
  for (let n = chosen[0] ?? -1; n >= 0; n = stage.nodes[n]!.parent) lineage.push(n);
  const needsRoot = hasLooseMesh && movingAmong(lineage, stage).size > 0;

  const skeleton: Skeleton = { nodes: needsRoot ? [-1] : [], parents: needsRoot ? [-1] : [], carriers: [] };
  stage.nodes.forEach(({ parent }, n) => {
    const above = skeleton.carriers[parent] ?? (needsRoot ? 0 : -1);
    skeleton.carriers.push(isChosen.has(n) ? skeleton.nodes.push(n) - 1 : above);
    if (isChosen.has(n)) skeleton.parents.push(above);
  });
  return skeleton;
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

/** Joints only turn and move, so whatever scale and shear their nodes have at bind goes into the meshes. */
export function sceneOf(core: Core, stage: Stage): Required<Pick<Scene, 'joints' | 'meshes' | 'clips' | 'warnings'>> {
  const skeleton = skeletonOf(stage);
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
    ...scaleKeysDropped(clips.filter(({ scales }) => scales).length),
    ...morphKeysDropped(stage.takes.filter(({ keysShapes }) => keysShapes).length),
  ];
  return { joints, meshes, clips, warnings };
}
