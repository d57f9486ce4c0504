// No key holds shear, or grows what was flat at bind. But a point weighted by its barycentric coordinates to the corners
// of a tetrahedron follows any affine map that the corners follow, so four joints that only move carry either exactly.
import { Matrix4, Vector3 } from '../math.ts';
import { Influences } from './influences.ts';
import type { Polygons } from './polygons.ts';
import type { Stage, StageMesh } from './stage.ts';

/** A share of a part's size, past which it is said to stretch. */
const NOTICEABLE_STRETCH = 1e-3;

/** The dot products of a map's axes, which turning and moving leave as they are. */
function metricOf(map: Matrix4): number[] {
  const axes = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(map, axis));
  return axes.flatMap((a) => axes.map((b) => a.dot(b)));
}

/** The meshes that some take does more to than turn and move. */
function stretchedMeshes({ meshes, standing, takes }: Stage): Set<StageMesh> {
  const stretched = new Set<StageMesh>();
  const atRest = meshes.map(({ node }) => metricOf(standing[node]!));
  for (const take of takes.filter(({ keyed }) => keyed.size > 0)) {
    for (const time of take.times) {
      const pose = take.poseAt(time);
      meshes.forEach((mesh, m) => {
        const tolerance = 2 * NOTICEABLE_STRETCH * Math.max(...atRest[m]!);
        if (metricOf(pose[mesh.node]!).some((x, i) => Math.abs(x - atRest[m]![i]!) > tolerance)) stretched.add(mesh);
      });
    }
  }
  return stretched;
}

/** Its first corner is that of the points' box, and its edges from there are three times the box's, so it holds the box. */
function cageAround({ points, corners: used }: Polygons): { corners: Vector3[]; influences: Influences } {
  const [low, high, point] = [new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity), new Vector3()];
  for (const index of used) {
    low.min(point.fromArray(points, 3 * index));
    high.max(point);
  }
  const edges = high.sub(low).multiplyScalar(3);
  const influences = new Influences(points.length / 3);
  for (let index = 0; 3 * index < points.length; index++) {
    const shares = point
      .fromArray(points, 3 * index)
      .sub(low)
      .divide(edges)
      .toArray()
      .map((share) => share || 0);
    const rest = shares.reduce((left, share) => left - share, 1);
    [rest, ...shares].forEach((weight, corner) => influences.add(index, corner, weight));
  }
  const far = [0, 1, 2].map((axis) =>
    low.clone().setComponent(axis, low.getComponent(axis) + edges.getComponent(axis)),
  );
  return { corners: [low, ...far], influences };
}

/** Skins each mesh that is stretched to four nodes under its own. The `joints` that it had stay so. */
export function withCages(stage: Stage, joints: Set<number>): Stage {
  const stretched = stretchedMeshes(stage);
  const nodes = stage.nodes.map((node, n) => ({ ...node, isBone: joints.has(n) }));
  const added: { parent: number; local: Matrix4 }[] = [];
  const meshes = stage.meshes.map((mesh) => {
    if (!stretched.has(mesh)) return mesh;
    const { corners, influences } = cageAround(mesh.polygons);
    const parent = mesh.node;
    const skin = corners.map((corner, i) => {
      added.push({ parent, local: new Matrix4().makeTranslation(corner).premultiply(mesh.toNode) });
      const node = nodes.push({ name: `${nodes[parent]!.name} corner ${i + 1}`, parent, isBone: true }) - 1;
      return { node, toBone: new Matrix4().makeTranslation(corner.clone().negate()) };
    });
    return { ...mesh, skin, polygons: { ...mesh.polygons, influences } };
  });
  const extended = (pose: Matrix4[]) => [
    ...pose,
    ...added.map(({ parent, local }) => pose[parent]!.clone().multiply(local)),
  ];
  const takes = stage.takes.map((take) => ({ ...take, poseAt: (time: number) => extended(take.poseAt(time)) }));
  return { ...stage, nodes, meshes, takes, standing: extended(stage.standing) };
}
