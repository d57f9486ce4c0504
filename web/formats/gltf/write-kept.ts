// Puts a file's own node tree back around the joints and the meshes of an export.
import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { type Kept, type KeptNode, type Track, jointsOfKept, marksOf } from '../../engine/kept.ts';
import { INFLUENCES, type PartArrays, splitIntoParts } from '../../engine/layout.ts';
import type { Character, Point, Stance } from '../../engine/types.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { MeshParts } from '../meshes.ts';

type Placed = Pick<KeptNode, 'translation' | 'rotation' | 'scale'>;

const matrixOf = ({ translation, rotation, scale }: Placed) =>
  new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation).normalize(), new Vector3(...scale));

const frameOf = ({ position, axes }: NonNullable<KeptNode['joint']>) =>
  matrixOf({ translation: position, rotation: axes, scale: [1, 1, 1] });

/** Found by standing up the corners of a tetrahedron. */
function placementOf(core: Core, stances: Stance[]): Matrix4 {
  let probe = core.emptyCharacter();
  probe.body.skeleton = { parents: [-1, -1, -1, -1], positions: Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0) };
  for (const stance of stances) probe = core.standUpright(probe, stance);
  const [x, y, z, origin] = [0, 3, 6, 9].map((at) => new Vector3().fromArray(probe.body.skeleton.positions, at));
  return new Matrix4().makeBasis(x!.sub(origin!), y!.sub(origin!), z!.sub(origin!)).setPosition(origin!);
}

/** Takes a node's values from its old parent's space to its new one's. A joint has lost the scale that it had. */
function converterOf(change: Matrix4): (path: Track['path'], value: number[]) => number[] {
  const size = Math.cbrt(change.determinant()) || 1;
  const turn = new Quaternion();
  change
    .clone()
    .scale(new Vector3().setScalar(1 / size))
    .decompose(new Vector3(), turn, new Vector3());
  if (!Number.isFinite(turn.w)) turn.identity();
  return (path, value) => {
    if (path === 'translation') return new Vector3().fromArray(value).applyMatrix4(change).toArray();
    if (path === 'scale') return value.map((x) => x * size);
    return new Quaternion().fromArray(value).premultiply(turn).normalize().toArray();
  };
}

function isRigidOn(parts: PartArrays[], joint: number): boolean {
  return parts.every(
    ({ skin }) =>
      skin?.joints.every((one, i) => i % INFLUENCES > 0 || (one === joint && skin.weights[i] === 1)) ?? true,
  );
}

/** A part as it lies in the space of a node with that world matrix, and with no skin. */
export function inSpaceOf(core: Core, part: PartArrays, world: Matrix4): PartArrays {
  const still = {
    parent: -1,
    translation: [0, 0, 0] as Point,
    rotation: [0, 0, 0, 1] as Placed['rotation'],
    scale: [1, 1, 1] as Point,
  };
  const { positions, indices: triangles } = part;
  const { character } = core.importScene({
    nodes: [{ ...still, bindMatrix: new Float64Array(world.clone().invert().elements) }],
    thinKeys: false,
    joints: [],
    primitives: [{ node: 0, part, positions, triangles, skin: [], inverseBinds: new Float32Array(), skinning: [] }],
    animations: [],
  });
  return splitIntoParts(character)[0]!;
}

/** Meshes that only share a name are still those of two nodes. */
export function splitAtNodes(meshes: MeshParts[], kept: Kept | undefined): MeshParts[] {
  const starts = new Set(kept?.nodes.map(({ mesh }) => mesh?.firstVertex));
  const split: MeshParts[] = [];
  for (const parts of meshes) {
    for (const part of parts) {
      if (part === parts[0] || starts.has(part.firstVertex)) split.push([part]);
      else split.at(-1)!.push(part);
    }
  }
  return split;
}

/** Where a node of the file is in the export. */
interface Home {
  /** The node that stands for it, or failing that for the nearest above it. -1 is the scene. */
  node: number;
  world: Matrix4;
  /** The joint that carries it, or -1. */
  joint: number;
  /** Takes the file's space to the export's. */
  motion: Matrix4;
  /** Its joint is gone, and none above is left. */
  orphaned?: boolean;
}

export interface TreeOptions {
  /** The axes that its joints would have, had they only been posed. */
  ownAxes?: Character['labels']['axes'];
  /** The whole character has been moved since its pipeline, and what hangs from no joint goes with the first. */
  moved?: boolean;
}

/** It adds to `nodes`, which begin as the joints and then a skinned node for each mesh. */
export class KeptTree {
  /** For each kept node, the one that it is in the export. */
  readonly numbers: (number | undefined)[] = [];
  /** The world matrix of each mesh that is to have no skin. */
  readonly props = new Map<number, Matrix4>();
  readonly cameras: object[] = [];
  readonly lights: object[] = [];
  /** For each kept node that has a mesh in the export, its number. */
  private readonly meshOf: (number | undefined)[];
  private readonly joints: number[];
  private readonly converters = new Map<number, ReturnType<typeof converterOf>>();

  constructor(
    private readonly kept: Kept,
    private readonly character: Character,
    private readonly meshes: MeshParts[],
    private readonly nodes: GLTF.INode[],
  ) {
    this.joints = jointsOfKept(kept, { ...character.body, labels: character.labels });
    const runOf = (parts: MeshParts) =>
      `${parts[0].firstVertex} ${parts.reduce((sum, part) => sum + part.vertexCount, 0)}`;
    const runs = new Map(meshes.map((parts, mesh) => [runOf(parts), mesh]));
    this.meshOf = kept.nodes.map(({ mesh }) => mesh && runs.get(`${mesh.firstVertex} ${mesh.vertexCount}`));
  }

  grow(core: Core, { ownAxes, moved }: TreeOptions): void {
    const { kept, joints } = this;
    const { body, labels } = this.character;
    const frames = marksOf({ ...body, labels }).map(frameOf);
    const carried = marksOf({ ...body, labels: { ...labels, axes: ownAxes ?? labels.axes } }).map(frameOf);
    const placement = placementOf(core, kept.stances);
    const motionOf = (n: number) =>
      carried[joints[n]!]!.clone().multiply(frameOf(kept.nodes[n]!.joint!).invert()).multiply(placement);
    const first = joints.findIndex((joint) => joint >= 0);
    const scene: Home = {
      node: -1,
      world: new Matrix4(),
      joint: -1,
      motion: moved && first >= 0 ? motionOf(first) : placement,
    };
    const { groups, wanted } = this.survey();
    const [homes, worlds] = [[] as Home[], [] as Matrix4[]];
    kept.nodes.forEach((node, n) => {
      const [above, parentWorld, joint] = [
        homes[node.parent] ?? scene,
        worlds[node.parent] ?? new Matrix4(),
        joints[n]!,
      ];
      worlds.push(parentWorld.clone().multiply(matrixOf(node)));
      if (joint >= 0) {
        this.adopt(n, joint, above);
        homes.push({ node: joint, world: frames[joint]!, joint, motion: motionOf(n) });
      } else if (node.joint !== undefined) homes.push({ ...above, orphaned: above.joint < 0 });
      else if (groups.has(n) && !above.orphaned) homes.push({ ...above, node: this.add(n, above.node) });
      else homes.push(this.placed(n, above, parentWorld, wanted.has(n), joints[first] ?? -1));
      const mesh = this.meshOf[n];
      if (mesh !== undefined)
        this.nodes[this.meshNode(mesh)]!.extras ??= node.joint === undefined ? node.extras : undefined;
    });
    this.gatherRoots(
      kept.nodes.findIndex(({ joint }) => joint !== undefined),
      homes,
    );
  }

  /** Nothing, if what it keyed is not in the export. */
  channelOf({ node: n, path, times, values }: Track): { node: number; values: number[] } | undefined {
    const [node, mesh, convert] = [this.numbers[n], this.meshOf[n], this.converters.get(n)];
    const width = { weights: this.meshes[mesh ?? -1]?.[0].morphs.length, rotation: 4, scale: 3, translation: 3 }[path];
    if (!width || values.length !== width * times.length) return undefined;
    if (path === 'weights') return { node: this.meshNode(mesh!), values };
    if (node === undefined) return undefined;
    if (!convert) return this.joints[n]! >= 0 && path === 'scale' ? { node, values } : undefined;
    return { node, values: times.flatMap((_, key) => convert(path, values.slice(width * key, width * (key + 1)))) };
  }

  meshExtras(): Map<number | undefined, KeptNode['extras']> {
    return new Map(this.meshOf.map((mesh, n) => [mesh, this.kept.nodes[n]!.mesh?.extras]));
  }

  private meshNode(mesh: number): number {
    return this.character.body.skeleton.parents.length + mesh;
  }

  /** `groups` lie above a joint. A node that only held meshes which are now skinned is not `wanted`. */
  private survey(): Record<'groups' | 'wanted', Set<number>> {
    const [groups, wanted, parents] = [new Set<number>(), new Set<number>(), new Set<number>()];
    const unskinned = this.character.body.weights.length === 0;
    const rigged = this.joints.some((joint) => joint >= 0);
    for (const [n, { parent, joint, mesh, extras, camera, light }] of [...this.kept.nodes.entries()].reverse()) {
      parents.add(parent);
      if (joint !== undefined || groups.has(n)) groups.add(parent);
      const isOwnThing = mesh ? mesh.rigid && (unskinned || rigged) : !parents.has(n) || (extras ?? camera ?? light);
      if (isOwnThing) wanted.add(n);
      if (wanted.has(n)) wanted.add(parent);
    }
    return { groups, wanted };
  }

  private hang(child: number, parent: number): void {
    if (parent >= 0) (this.nodes[parent]!.children ??= []).push(child);
  }

  private add(n: number, parent: number): number {
    const { name, extras } = this.kept.nodes[n]!;
    const node = this.nodes.push({ name, extras }) - 1;
    this.hang(node, parent);
    this.furnish(n, node);
    return node;
  }

  private furnish(n: number, node: number): void {
    const { camera, light } = this.kept.nodes[n]!;
    this.numbers[n] = node;
    if (camera) this.nodes[node]!.camera = this.cameras.push(camera) - 1;
    if (light) this.nodes[node]!.extensions = { KHR_lights_punctual: { light: this.lights.push(light) - 1 } };
  }

  /** A node between two joints has the place of the upper, so the lower can go beneath it as it is. */
  private adopt(n: number, joint: number, above: Home): void {
    const [own, parent, { extras }] = [
      this.nodes[joint]!,
      this.character.body.skeleton.parents[joint]!,
      this.kept.nodes[n]!,
    ];
    this.furnish(n, joint);
    if (extras) own.extras = { ...extras, ...own.extras };
    if (parent !== above.joint || parent === above.node) return;
    if (parent >= 0) this.nodes[parent]!.children = this.nodes[parent]!.children!.filter((child) => child !== joint);
    this.hang(joint, above.node);
  }

  /** A root that the file did not have goes where its first joint was. */
  private gatherRoots(first: number, homes: Home[]): void {
    const armature = homes[this.kept.nodes[first]?.parent ?? -1]?.node ?? -1;
    const hung = new Set(this.nodes.flatMap(({ children = [] }) => children));
    this.character.body.skeleton.parents.forEach((parent, joint) => {
      if (parent < 0 && !hung.has(joint)) this.hang(joint, armature);
    });
  }

  /** An empty or a mesh. One that was under no joint was given to the `firstJoint`. */
  private placed(n: number, above: Home, parentWorld: Matrix4, wanted: boolean, firstJoint: number): Home {
    const [node, mesh] = [this.kept.nodes[n]!, this.meshOf[n]];
    if (above.orphaned || !wanted) return above;
    const convert = converterOf(above.world.clone().invert().multiply(above.motion).multiply(parentWorld));
    const placed = {
      translation: convert('translation', node.translation) as Point,
      rotation: convert('rotation', node.rotation).map(Math.fround) as Placed['rotation'],
      scale: convert('scale', node.scale) as Point,
    };
    const world = above.world.clone().multiply(matrixOf(placed));
    if (!world.elements.every(Number.isFinite)) return above;
    if (!node.mesh) this.add(n, above.node);
    else {
      const carrier = above.joint < 0 ? firstJoint : above.joint;
      if (
        mesh === undefined ||
        !node.mesh.rigid ||
        world.determinant() === 0 ||
        !isRigidOn(this.meshes[mesh]!, carrier)
      )
        return above;
      this.props.set(mesh, world);
      this.nodes[this.meshNode(mesh)]!.skin = undefined;
      this.hang(this.meshNode(mesh), above.node);
      this.furnish(n, this.meshNode(mesh));
    }
    Object.assign(this.nodes[this.numbers[n]!]!, placed);
    this.converters.set(n, convert);
    return { ...above, node: this.numbers[n]!, world };
  }
}
