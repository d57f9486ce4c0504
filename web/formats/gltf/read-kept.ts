// Gathers what a document has beyond a character, for an export to give back.
import type { Animation, AnimationChannel, AnimationSampler, Node, Property, Scene } from '@gltf-transform/core';
import { type Kept, type KeptClip, type KeptNode, type Track, marksOf } from '../../engine/kept.ts';
import type { Character } from '../../engine/types.ts';
import { floatsOf } from './accessors.ts';

/** As the core reads a joint's keys: a step is a ramp of these seconds, and a curve has so many pieces a second. */
const STEP_RAMP = 1e-3;
const CUBIC_RATE = 30;
/** Exporters key every joint's scale, and miss 1 by less than this. */
const SCALE_NOISE = 1e-4;

/** The fewest digits that are the same 32-bit number. */
function short(value: number): number {
  const rounded = Number(value.toPrecision(7));
  return Math.fround(rounded) === Math.fround(value) ? rounded : Number(value.toPrecision(9));
}

/** Less those that a writer makes anew. */
function extrasOf(property: Property | null | undefined): KeptNode['extras'] {
  const extras: unknown = property?.getExtras();
  if (typeof extras !== 'object' || Array.isArray(extras)) return undefined;
  const entries = Object.entries(extras ?? {}).filter(([key]) => key !== 'sinew' && key !== 'targetNames');
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

type Key = [time: number, value: number[]];

/** Keys between which straight lines follow the sampler. */
function straightKeys(sampler: AnimationSampler): Key[] {
  const [times, values] = [floatsOf(sampler.getInput()!), floatsOf(sampler.getOutput()!)];
  const [how, rows] = [sampler.getInterpolation(), sampler.getInterpolation() === 'CUBICSPLINE' ? 3 : 1];
  const width = Math.floor(values.length / times.length / rows);
  const row = (index: number) => Array.from(values.subarray(width * index, width * (index + 1)));
  const keys: Key[] = [];
  times.forEach((time, key) => {
    const span = key > 0 ? time - times[key - 1]! : 0;
    if (how === 'STEP' && span > 0) keys.push([time - Math.min(span / 2, STEP_RAMP), row(key - 1)]);
    const pieces = rows === 3 ? Math.min(Math.round(span * CUBIC_RATE), 10 * CUBIC_RATE) : 0;
    for (let piece = 1; piece < pieces; piece++) {
      const t = piece / pieces;
      const [from, leaving, arriving, to] = [-2, -1, 0, 1].map((offset) => row(3 * key + offset));
      const bend = (i: number) => span * t * (1 - t) * (leaving![i]! * (1 - t) - arriving![i]! * t);
      keys.push([time - span * (1 - t), from!.map((x, i) => x + t * t * (3 - 2 * t) * (to![i]! - x) + bend(i))]);
    }
    keys.push([time, row(rows === 3 ? 3 * key + 1 : key)]);
  });
  let latest = -1;
  return keys.filter(([time, value]) => {
    const sound = time >= 0 && Math.fround(time) > latest && [time, ...value].every(Number.isFinite);
    if (sound) latest = Math.fround(time);
    return sound;
  });
}

export class KeptReader {
  /** The channels that it has taken, and that the core is not to see. */
  readonly taken = new Set<AnimationChannel>();
  readonly numbers: Map<Node, number>;
  private readonly joints: Map<Node, number>;
  /** The joints and all that is above one. Their turning and moving is the clips' own. */
  private readonly skeleton: Set<Node>;
  private readonly keyed = new Set<Node | null>();
  private readonly clips = new Map<Animation, KeptClip>();

  /** `nodes` have parents first. */
  constructor(
    private readonly nodes: Node[],
    joints: Node[],
  ) {
    this.numbers = new Map(nodes.map((node, number) => [node, number]));
    this.joints = new Map(joints.map((node, joint) => [node, joint]));
    this.skeleton = new Set(joints);
    for (const node of this.skeleton) this.skeleton.add(node.getParentNode() ?? node);
  }

  /** Returns the first and last time of the keys that it takes, if there are any. */
  take(animation: Animation, name: string): number[] {
    const tracks = animation.listChannels().flatMap((channel) => this.trackOf(channel) ?? []);
    this.clips.set(animation, { name, extras: extrasOf(animation), tracks });
    const ends = tracks.flatMap(({ times }) => [times[0]!, times.at(-1)!]).sort((a, b) => a - b);
    return [...new Set([...ends.slice(0, 1), ...ends.slice(-1)])];
  }

  /** `meshes` has the node of each of the character's parts. */
  finish(character: Character, meshes: Node[], scene: Scene | undefined): Kept {
    const marks = marksOf({ ...character.body, labels: character.labels });
    const runs = new Map<Node, { firstVertex: number; vertexCount: number }>();
    let end = 0;
    character.appearance.parts.forEach(({ vertexCount }, part) => {
      const { firstVertex = end } = runs.get(meshes[part]!) ?? {};
      end += vertexCount;
      runs.set(meshes[part]!, { firstVertex, vertexCount: end - firstVertex });
    });
    // The keys of a node above the joints go into theirs, so a mesh that it carried can only follow by a skin.
    const adrift = new Set<Node | null>();
    const nodes = this.nodes.map((node): KeptNode => {
      const [parent, run] = [node.getParentNode(), runs.get(node)];
      const moves = this.skeleton.has(node) && this.keyed.has(node);
      if (!this.joints.has(node) && (moves || adrift.has(parent))) adrift.add(node);
      const rigid = !node.getSkin() && !adrift.has(node) && !this.skeleton.has(node);
      return {
        name: node.getName() || undefined,
        parent: this.numbers.get(parent!) ?? -1,
        translation: node.getTranslation(),
        rotation: node.getRotation(),
        scale: node.getScale(),
        extras: extrasOf(node),
        joint: marks[this.joints.get(node) ?? -1],
        mesh: run && { ...run, rigid, extras: extrasOf(node.getMesh()) },
      };
    });
    const skinName = meshes.map((node) => node.getSkin()?.getName()).find(Boolean);
    const clips = character.clips.length > 0 ? [...this.clips.values()] : [];
    return {
      scene: { name: scene?.getName() || undefined, extras: extrasOf(scene), skinName },
      nodes,
      stances: [],
      clips,
    };
  }

  private trackOf(channel: AnimationChannel): Track | undefined {
    const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    if (!node || !this.numbers.has(node) || !sampler?.getInput()?.getCount() || !sampler.getOutput()) return undefined;
    if (path !== 'weights') this.keyed.add(node);
    const scalesJoint = path === 'scale' && this.joints.has(node) && !node.getScale().includes(0);
    const movesOther = ['translation', 'rotation', 'scale'].includes(path!) && !this.skeleton.has(node);
    if (path !== 'weights' && !scalesJoint && !movesOther) return undefined;

    const keys = straightKeys(sampler);
    const width = { weights: keys[0]?.[1].length, rotation: 4, scale: 3, translation: 3 }[path!];
    if (!width || keys[0]?.[1].length !== width) return undefined;
    const rest = node.getScale();
    const values = keys.flatMap(([, value]) => {
      if (path === 'rotation') return value.some(Boolean) ? value.map((x) => x / Math.hypot(...value)) : [0, 0, 0, 1];
      return scalesJoint ? value.map((x, axis) => x / rest[axis]!) : value;
    });
    if (scalesJoint && values.every((x) => Math.abs(x - 1) < SCALE_NOISE)) return undefined;
    this.taken.add(channel);
    return {
      node: this.numbers.get(node)!,
      path: path!,
      times: keys.map(([time]) => short(time)),
      values: values.map(short),
    };
  }
}

/** Whether it says more than the writer would by itself. */
export function isWorthKeeping({ scene, nodes, clips }: Kept): boolean {
  const isPlain = ({ parent, joint, mesh, extras, bone, camera, light }: KeptNode) =>
    !(extras ?? bone ?? camera ?? light ?? mesh?.extras) && (joint ?? (mesh && (parent < 0 || !mesh.rigid)));
  const [hasKeys, hasExtras] = [clips.some((clip) => clip.extras ?? clip.tracks[0]), scene.extras ?? scene.fileExtras];
  return hasKeys || hasExtras !== undefined || !nodes.every(isPlain);
}
