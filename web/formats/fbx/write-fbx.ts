import type { Core } from '../../engine/core.ts';
import { INFLUENCES } from '../../engine/layout.ts';
import type { Character, Clip, NodeTrack } from '../../engine/types.ts';
import { frameRateOf } from '../frame-rate.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import { type MeshParts, meshesOf } from '../meshes.ts';
import { type Written, unusualImages } from '../model.ts';
import { namer } from '../namer.ts';
import { type Entry, FbxBuilder, SCENE, UNITS_PER_METRE, property, real, ticksOf } from './builder.ts';
import { type ControlMesh, addGeometry } from './write-geometry.ts';
import { PaintBox } from './write-materials.ts';

interface Bone {
  id: bigint;
  name: string;
  /** In the scene, at bind. */
  matrix: Matrix4;
}

const DEGREES_PER_RADIAN = 180 / Math.PI;
const UNSCALED = new Vector3(1, 1, 1);
/** FbxAnimCurveDef: linear interpolation, with the automatic tangents that any key has by default. */
const LINEAR_KEY = 0x6104;
/** A key's slopes, and its default weights, which are two 16-bit integers in the place of a float. */
const KEY_TANGENTS = new Float32Array(new Uint32Array([0, 0, 0x0d050d05, 0]).buffer);

/**
 * Blender connects a bone that starts where its parent ends, to a millionth of each coordinate, and then ignores its
 * position keys. So a bone that has some rests this share of its distance from the origin to one side.
 */
const ASIDE = 1e-5;

function keepUnconnected(translation: Vector3, parent: Bone): void {
  const aside = ASIDE * translation.clone().applyMatrix4(parent.matrix).length();
  if (Math.hypot(translation.x, translation.z) < aside) translation.x = aside;
}

function addHolder(fbx: FbxBuilder, name: string): Pick<Bone, 'id' | 'matrix'> {
  const id = fbx.addModel(name, 'Null', SCENE);
  fbx.connect(fbx.add('NodeAttribute', name, 'Null', [['TypeFlags', 'Null']]), id);
  return { id, matrix: new Matrix4() };
}

function addBones(
  core: Core,
  fbx: FbxBuilder,
  character: Character,
  names: string[],
  clips: NodeTrack[][],
  top: bigint,
): Bone[] {
  const { skeleton } = character.body;
  const bones: Bone[] = [];
  core.restNodes(skeleton, character.labels.axes).forEach(({ rotations, translations }, joint) => {
    const [name, parent] = [names[joint]!, bones[skeleton.parents[joint]!]];
    const translation = new Vector3(...translations).multiplyScalar(UNITS_PER_METRE);
    if (parent && clips.some((tracks) => tracks[joint]!.translations.length > 0)) keepUnconnected(translation, parent);
    const angles = Array.from(core.eulerCurves(new Float64Array(1), rotations).angles, (a) => a * DEGREES_PER_RADIAN);
    const id = fbx.addModel(name, 'LimbNode', parent?.id ?? top, translation.toArray(), angles);
    fbx.connect(fbx.add('NodeAttribute', name, 'LimbNode', [['TypeFlags', 'Skeleton']]), id);
    const matrix = new Matrix4().compose(translation, new Quaternion(...rotations), UNSCALED);
    bones.push({ id, name, matrix: parent ? matrix.premultiply(parent.matrix) : matrix });
  });
  return bones;
}

/** For each joint that moves the mesh, its control points and their weights. */
function clustersOf(parts: MeshParts, { points, vertices }: ControlMesh) {
  const clusters = new Map<number, { indices: number[]; weights: number[] }>();
  for (const { skin, firstVertex } of parts) {
    skin?.weights.forEach((weight, slot) => {
      const vertex = firstVertex - parts[0].firstVertex + Math.floor(slot / INFLUENCES);
      if (weight === 0 || vertices[points[vertex]!] !== vertex) return;
      const joint = skin.joints[slot]!;
      const cluster = clusters.get(joint) ?? { indices: [], weights: [] };
      cluster.indices.push(points[vertex]!);
      cluster.weights.push(weight);
      clusters.set(joint, cluster);
    });
  }
  return clusters;
}

/** Some importers know a joint only by a cluster, so with `everyJoint` the unused ones get empty clusters. */
function addSkin(
  fbx: FbxBuilder,
  geometry: bigint,
  clusters: ReturnType<typeof clustersOf>,
  bones: Bone[],
  everyJoint: boolean,
) {
  const skin = fbx.connect(
    fbx.add('Deformer', 'Skin', 'Skin', [
      ['Version', 101],
      ['Link_DeformAcuracy', real(50)],
    ]),
    geometry,
  );
  for (const joint of everyJoint ? bones.keys() : clusters.keys()) {
    const [{ id, name, matrix }, cluster] = [bones[joint]!, clusters.get(joint)];
    const weighted: Entry[] = cluster
      ? [
          ['Indexes', new Int32Array(cluster.indices)],
          ['Weights', new Float64Array(cluster.weights)],
        ]
      : [];
    const link = fbx.add('SubDeformer', name, 'Cluster', [
      ['Version', 100],
      ['UserData', '', ''],
      ...weighted,
      ['Transform', new Float64Array(matrix.clone().invert().elements)],
      ['TransformLink', new Float64Array(matrix.elements)],
    ]);
    fbx.connect(id, fbx.connect(link, skin));
  }
}

/** Autodesk's SDK takes a bind pose only if it has every mesh and joint, and all that they hang from. */
function addBindPose(fbx: FbxBuilder, nodes: Pick<Bone, 'id' | 'matrix'>[]): void {
  fbx.add('Pose', 'BindPose', 'BindPose', [
    ['Type', 'BindPose'],
    ['Version', 100],
    ['NbPoseNodes', nodes.length],
    ...nodes.map(({ id, matrix }): Entry => ['PoseNode', ['Node', id], ['Matrix', new Float64Array(matrix.elements)]]),
  ]);
}

function addCurves(fbx: FbxBuilder, layer: bigint, bone: Bone, target: string, times: Float64Array, xyz: Float64Array) {
  const channels = ['d|X', 'd|Y', 'd|Z'];
  const defaults: Entry = ['Properties70', ...channels.map((name, axis) => property.number(name, xyz[axis]!))];
  const node = fbx.connect(fbx.add('AnimCurveNode', target[0]!, '', [defaults]), layer);
  fbx.connect(node, bone.id, `Lcl ${target}`);
  const allTicks = BigInt64Array.from(times, ticksOf);
  const allValues = channels.map((_, axis) => Float32Array.from(times, (_, key) => xyz[3 * key + axis]!));
  const isStill =
    times.length > 2 && allValues.every((values) => values.every((value) => Math.abs(value - values[0]!) < 1e-6));
  allValues.forEach((values, axis) => {
    const ticks = isStill ? BigInt64Array.of(allTicks[0]!, allTicks.at(-1)!) : allTicks;
    const curve = fbx.add('AnimCurve', '', '', [
      ['Default', real(values[0]!)],
      ['KeyVer', 4008],
      ['KeyTime', ticks],
      ['KeyValueFloat', values.subarray(0, ticks.length)],
      ['KeyAttrFlags', Int32Array.of(LINEAR_KEY)],
      ['KeyAttrDataFloat', KEY_TANGENTS],
      ['KeyAttrRefCount', Int32Array.of(ticks.length)],
    ]);
    fbx.connect(curve, node, channels[axis]);
  });
}

function addTake(core: Core, fbx: FbxBuilder, { name, times }: Clip, tracks: NodeTrack[], bones: Bone[]): void {
  const spans = ['Local', 'Reference'].flatMap((kind) => [
    property.time(`${kind}Start`, 0),
    property.time(`${kind}Stop`, times.at(-1)!),
  ]);
  const stack = fbx.add('AnimStack', name, '', [['Properties70', ...spans]]);
  const layer = fbx.connect(fbx.add('AnimLayer', name, ''), stack);
  tracks.forEach(({ rotations, translations }, joint) => {
    const turning = core.eulerCurves(times, rotations);
    addCurves(
      fbx,
      layer,
      bones[joint]!,
      'Rotation',
      turning.times,
      turning.angles.map((angle) => angle * DEGREES_PER_RADIAN),
    );
    if (translations.length > 0)
      addCurves(
        fbx,
        layer,
        bones[joint]!,
        'Translation',
        times,
        translations.map((length) => length * UNITS_PER_METRE),
      );
  });
}

export function writeFbx(core: Core, character: Character): Written {
  const { body, labels, appearance } = character;
  const meshes = meshesOf(character);
  const controls = core.controlMeshesOf(
    character,
    Uint32Array.from(meshes, ([first]) => first.firstVertex),
  );
  const [fbx, nodeName, takeName] = [new FbxBuilder(), namer(), namer()];
  const clips = character.clips.map((clip) => ({ ...clip, name: takeName(clip.name || 'Take') }));
  const tracks = clips.map((clip) => core.nodeTracks(body.skeleton, labels.axes, clip));
  const names = body.skeleton.parents.map((_, joint) => nodeName(labels.names[joint] || `joint ${joint}`));
  // Unreal refuses a skeleton with several roots.
  const holders = body.skeleton.parents.lastIndexOf(-1) > 0 ? [addHolder(fbx, nodeName('Armature'))] : [];
  const bones = addBones(core, fbx, character, names, tracks, holders[0]?.id ?? SCENE);

  const box = new PaintBox(fbx, appearance);
  const models = meshes.map((parts, m) => {
    const name = nodeName(parts[0].name || 'Mesh');
    const id = fbx.addModel(name, 'Mesh', SCENE);
    const paints = parts.map(({ material }) => box.paintOf(material));
    for (const paint of new Set(paints)) fbx.connect(paint.id, id);
    const geometry = fbx.connect(addGeometry(fbx, name, parts, controls[m]!, paints), id);
    if (parts[0].skin) addSkin(fbx, geometry, clustersOf(parts, controls[m]!), bones, m === 0);
    return { id, matrix: new Matrix4() };
  });
  if (bones.length > 0) addBindPose(fbx, [...models, ...holders, ...bones]);
  clips.forEach((clip, i) => addTake(core, fbx, clip, tracks[i]!, bones));

  const takes = clips.map(({ name, times }) => ({ name, seconds: times.at(-1)! }));
  return { bytes: fbx.finish(frameRateOf(clips), takes), warnings: unusualImages(box.images) };
}
