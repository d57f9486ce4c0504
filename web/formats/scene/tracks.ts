// Bakes a take into the keys that glTF has: each joint's translation, rotation and scale under its parent.
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import type { Skeleton } from './joints.ts';
import type { SceneJoint, Track } from './read-scene.ts';
import type { StageMesh, Take } from './stage.ts';

/** Of a scale, a weight, or the cosine between two axes: what rounding accounts for. */
const NOISE = 1e-4;
/** A share of a joint's size, past which its shape is said to be lost. */
const NOTICEABLE_SHEAR = 0.02;
const AXES = [0, 1, 2];

/** The dot product of a column of each. */
function dot({ elements: a }: Matrix4, i: number, { elements: b }: Matrix4, j: number): number {
  return a[4 * i]! * b[4 * j]! + a[4 * i + 1]! * b[4 * j + 1]! + a[4 * i + 2]! * b[4 * j + 2]!;
}

function hasShear(map: Matrix4): boolean {
  return AXES.some((i) => {
    const j = (i + 1) % 3;
    return dot(map, i, map, j) ** 2 > NOISE ** 2 * dot(map, i, map, i) * dot(map, j, map, j);
  });
}

/** Of a map that may also scale and shear. */
function rotationOf(map: Matrix4): Quaternion {
  const rotation = new Quaternion();
  map.decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}

export function rigidOf(map: Matrix4): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotationOf(map)).copyPosition(map);
}

/** One joint at one key after another. */
class JointKey {
  /** In model space: where the take has it, and where its key and those above it put it. */
  readonly wanted = new Matrix4();
  readonly reached = new Matrix4();
  readonly translation = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3();
  private readonly local = new Matrix4();

  constructor(bind = new Matrix4()) {
    bind.decompose(this.translation, this.rotation, this.scale);
  }

  /** What a scale of zero leaves undecided stays as it was at the last key. */
  follow(parent: JointKey): void {
    const { wanted, reached, local, translation, rotation, scale } = this;
    if (parent.reached.determinant() !== 0) {
      local.copy(parent.reached).invert().multiply(wanted);
      const isFlat = local.determinant() === 0;
      if (!isFlat && !hasShear(local)) local.decompose(translation, rotation, scale);
      else {
        // No key holds shear. The joint turns as it should, and is scaled as nearly as can be.
        if (!isFlat) rotation.copy(rotationOf(parent.wanted).invert()).multiply(rotationOf(wanted));
        const axes = new Matrix4().makeRotationFromQuaternion(rotation);
        scale.fromArray(AXES.map((axis) => dot(axes, axis, local, axis)));
        translation.setFromMatrixPosition(local);
      }
    }
    reached.compose(translation, rotation.normalize(), scale).premultiply(parent.reached);
  }

  isMisshapen(): boolean {
    const tolerance = NOTICEABLE_SHEAR * this.wanted.getMaxScaleOnAxis();
    return this.wanted.elements.some((x, i) => i < 12 && Math.abs(x - this.reached.elements[i]!) > tolerance);
  }
}

const timesOf = ({ times }: Take) => Float32Array.from(times, (time) => time - times[0]!);

/** `toNodes` has, for each joint, the map from its space to its node's. One that has none only turns and moves. */
export function jointTracks(
  take: Take,
  { nodes }: Skeleton,
  joints: SceneJoint[],
  toNodes: (Matrix4 | undefined)[],
): { tracks: Track[]; losesShear: boolean } {
  const times = timesOf(take);
  const trackOf = (target: number, path: Track['path'], width: number): Track => ({
    target,
    path,
    times,
    values: new Float32Array(width * times.length),
  });
  const tracks = joints.map(
    (_, j) => [trackOf(j, 'translation', 3), trackOf(j, 'rotation', 4), trackOf(j, 'scale', 3)] as const,
  );
  const [origin, keys] = [new JointKey(), joints.map(({ bind }) => new JointKey(bind))];
  let losesShear = false;
  take.times.forEach((time, at) => {
    const pose = take.poseAt(time);
    keys.forEach((key, joint) => {
      const [translations, rotations, scales] = tracks[joint]!;
      const [place = origin.wanted, toNode] = [pose[nodes[joint]!], toNodes[joint]];
      if (toNode) key.wanted.multiplyMatrices(place, toNode);
      else key.wanted.copy(rigidOf(place));
      key.follow(keys[joints[joint]!.parent] ?? origin);
      key.translation.toArray(translations.values, 3 * at);
      key.rotation.toArray(rotations.values, 4 * at);
      key.scale.toArray(scales.values, 3 * at);
      losesShear ||= key.isMisshapen();
    });
  });
  const isNeeded = ({ path, values }: Track) => path !== 'scale' || values.some((x) => Math.abs(x - 1) > NOISE);
  return { tracks: tracks.flat().filter(isNeeded), losesShear };
}

/** For each mesh whose shapes it shows otherwise than they are shown at rest. */
export function shapeTracks(take: Take, meshes: StageMesh[]): Track[] {
  return meshes.flatMap(({ polygons: { shapes = [] } }, target) => {
    const sliders = shapes.map((shape) => take.sliderOf(shape));
    if (!sliders.some(Boolean)) return [];
    const atRest = shapes.map(({ value, weightAt }) => weightAt(value));
    const values = new Float32Array(
      take.times.flatMap((time) => shapes.map(({ value, weightAt }, s) => weightAt(sliders[s]?.(time) ?? value))),
    );
    const differs = values.some((weight, i) => Math.abs(weight - atRest[i % shapes.length]!) > NOISE);
    return differs ? { target, path: 'weights', times: timesOf(take), values } : [];
  });
}
