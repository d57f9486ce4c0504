import type { Core } from '../../engine/core.ts';
import type { Warning } from '../../engine/types.ts';
import { linesDropped } from '../gltf/read-document.ts';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';
import { type Contents, type Source, warnOf } from '../model.ts';
import { Influences } from '../scene/influences.ts';
import { sceneOf } from '../scene/baking.ts';
import { readScene } from '../scene/read-scene.ts';
import type { StageMesh } from '../scene/stage.ts';
import { FbxFile, type FbxObject, type FbxRecord, numberProperty, numbersIn, textIn, typeOf, valueIn } from './file.ts';
import { type FbxModel, geometricTransformOf, modelsOf, placerOf } from './hierarchy.ts';
import { type Geometry, readGeometry } from './read-geometry.ts';
import { MaterialReader } from './read-materials.ts';
import { hasKeys, takesOf } from './takes.ts';

const METRES_PER_CENTIMETRE = 0.01;
const Y_UP = new Vector3(0, 1, 0);
const CURVE_TYPES = ['Line', 'NurbsCurve'];
const SURFACE_TYPES = ['NurbsSurface', 'TrimNurbsSurface', 'Nurb', 'Nurbs', 'Patch'];

/** Stands the file's up axis along Y, and makes its axes right-handed. Which way a figure faces is read from its shape. */
function uprightOf({ settings }: FbxFile): Matrix4 {
  const [right, up = Y_UP, front] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map((name) => {
    const axis = numberProperty(settings, name) ?? -1;
    return [0, 1, 2].includes(axis)
      ? new Vector3().setComponent(axis, numberProperty(settings, `${name}Sign`) === -1 ? -1 : 1)
      : undefined;
  });
  const upright = new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(up, Y_UP));
  const isLeftHanded = right && front && right.cross(up).dot(front) < 0;
  return isLeftHanded ? upright.premultiply(new Matrix4().makeScale(1, 1, -1)) : upright;
}

function matrixIn(record: FbxRecord, name: string): Matrix4 | undefined {
  const numbers = numbersIn(record, name);
  const matrix = numbers.length === 16 ? new Matrix4().fromArray(numbers) : undefined;
  return matrix?.determinant() ? matrix : undefined;
}

class MeshReader {
  /** By node, where the file says that it was when a mesh was bound. */
  readonly bound = new Map<number, Matrix4>();
  readonly geometries = new Map<number, Geometry>();
  private readonly materials: MaterialReader;
  private readonly nodeOfId: Map<number, number>;

  constructor(
    private readonly file: FbxFile,
    private readonly models: FbxModel[],
    private readonly root: Matrix4,
    private readonly standing: Matrix4[],
  ) {
    this.materials = new MaterialReader(file);
    this.nodeOfId = new Map(models.map(({ id }, n) => [id, n]));
    const entries = file.all('Pose').flatMap(({ node }) => (typeOf(node) === 'BindPose' ? node.children : []));
    for (const entry of entries) {
      const [node, matrix] = [this.nodeOfId.get(Number(valueIn(entry, 'Node'))), matrixIn(entry, 'Matrix')];
      if (matrix && node !== undefined && models[node]!.isBone) this.bound.set(node, matrix.premultiply(root));
    }
  }

  meshesOf(node: number): StageMesh[] {
    const model = this.models[node]!;
    return this.file.under(model, 'Geometry', 'Mesh').flatMap((geometry) => {
      if (!this.geometries.has(geometry.id)) this.geometries.set(geometry.id, readGeometry(this.file, geometry));
      const { polygons, uvSetNames } = this.geometries.get(geometry.id)!;
      if (!polygons.sides.some((count) => count > 2)) return [];
      const toNode = geometricTransformOf(model);
      const { skin, influences } = this.skinOf(geometry, node, toNode, Math.floor(polygons.points.length / 3));
      const surfaces = this.materials.surfacesOf(model, uvSetNames);
      return { node, toNode, skin, surfaces, polygons: { ...polygons, influences } };
    });
  }

  /** A cluster's `TransformLink` is where its bone was at bind, and its `Transform` where the mesh was from there. */
  private skinOf(geometry: FbxObject, meshNode: number, toNode: Matrix4, pointCount: number) {
    const { file } = this;
    const clusters = file
      .under(geometry, 'Deformer', 'Skin')
      .flatMap((deformer) => file.under(deformer, 'Deformer', 'Cluster'))
      .flatMap((cluster) => {
        const bone = this.nodeOfId.get(file.under(cluster, 'Model')[0]?.id ?? NaN);
        return bone === undefined ? [] : { record: cluster.node, bone };
      });
    if (clusters.length === 0) return {};
    const influences = new Influences(pointCount);
    const skin = clusters.map(({ record, bone }, index) => {
      const weights = numbersIn(record, 'Weights');
      numbersIn(record, 'Indexes').forEach((point, i) => influences.add(point, index, weights[i] ?? 0));
      const link = matrixIn(record, 'TransformLink')?.premultiply(this.root);
      if (link) this.bound.set(bone, link);
      const atBind = this.bound.get(bone) ?? this.standing[bone]!;
      const toBone = matrixIn(record, 'Transform') ?? atBind.clone().invert().multiply(this.standing[meshNode]!);
      if (index === 0) this.bound.set(meshNode, atBind.clone().multiply(toBone));
      return { node: bone, toBone: toBone.multiply(toNode) };
    });
    return { skin, influences };
  }
}

/** Whether each model is, or is under, a level of detail other than its group's first. */
function coarserLevels(models: FbxModel[]): boolean[] {
  const isCoarser: boolean[] = [];
  models.forEach(({ parent }, n) => {
    const isLaterLevel = parent >= 0 && typeOf(models[parent]!.node) === 'LodGroup' && n > parent + 1;
    isCoarser.push(isLaterLevel || isCoarser[parent] === true);
  });
  return isCoarser;
}

function leftOut(file: FbxFile, geometries: Geometry[], levels: number, hasClips: boolean): Warning[] {
  const count = (kind: string, types: string[]) =>
    file.all(kind).filter(({ node }) => types.includes(typeOf(node))).length;
  const faceless = geometries.filter(
    ({ polygons }) => polygons.points.length > 0 && !polygons.sides.some((sides) => sides > 2),
  );
  const dual = file
    .all('Deformer')
    .filter(
      ({ node }) => textIn(node, 'SkinningType') === 'DualQuaternion' || numbersIn(node, 'BlendWeights').some(Boolean),
    );
  const constraints = file.all('Constraint').filter(({ node }) => hasClips && typeOf(node) !== 'Character');
  return [
    ...linesDropped(count('Geometry', CURVE_TYPES) + faceless.length),
    ...warnOf(
      count('Geometry', SURFACE_TYPES),
      'surfaces-dropped',
      'NURBS surfaces were left out; convert them to polygons.',
    ),
    ...warnOf(levels, 'levels-dropped', 'Levels of detail other than the first were left out.'),
    ...warnOf(count('Deformer', ['VertexCacheDeformer']), 'caches-dropped', 'Geometry caches were left out.'),
    ...warnOf(
      dual.length,
      'dual-quaternions-dropped',
      'Some skins use dual quaternions; they keep their weights, and are blended linearly.',
    ),
    ...warnOf(
      constraints.length,
      'constraints-dropped',
      'Constraints were left out; bake them into the keys if the clips need them.',
    ),
  ];
}

export function readFbx(core: Core, source: Source): Promise<Contents> {
  const file = new FbxFile(core, source.bytes);
  const declaredUnit = METRES_PER_CENTIMETRE * (numberProperty(file.settings, 'UnitScaleFactor') || 1);
  const root = uprightOf(file).scale(new Vector3().setScalar(source.ignoreUnit ? 1 : declaredUnit));
  const models = modelsOf(file);
  const standing = placerOf(models, root)(({ transform }) => transform);
  const reader = new MeshReader(file, models, root, standing);
  const isCoarser = coarserLevels(models);
  const meshes = models.flatMap((_, n) => (isCoarser[n] ? [] : reader.meshesOf(n)));
  const levels = models.filter((model, n) => isCoarser[n] && file.under(model, 'Geometry').length > 0).length;
  const takes = source.skipClips ? [] : takesOf(file, models, root);
  // The nodes of a file with takes stand at whatever frame was showing, and those of any other as they were posed.
  const bound = hasKeys(file) ? reader.bound : undefined;
  const scene = sceneOf(core, {
    nodes: models,
    standing,
    bound,
    meshes,
    takes,
  });
  const lost = leftOut(file, [...reader.geometries.values()], levels, scene.clips.length > 0);
  return readScene(core, source, { ...scene, declaredUnit, warnings: [...scene.warnings, ...lost] });
}
