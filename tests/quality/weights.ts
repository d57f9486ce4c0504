// Scores skin weights against a reference's, on the same mesh. docs/quality.md defines each figure.
import { MathUtils, Matrix4, Triangle, Vector3 } from 'three';
import { type Score, seededRandom, sizeOf } from './numbers.ts';
import { type Influences, type Joint, type Rig, skinned } from './rig.ts';

const POSES = 16;
const LARGEST_TURN = MathUtils.degToRad(40);
const STRAY_WEIGHT = 0.1;
const STRAY_STEPS = 3;
/** Of the bounding diagonal. Points this near are in one place. */
const TOLERANCE = 1e-4;

/** The result's weights in the reference's order of vertices, which are matched by position. */
export function matchVertices(reference: Rig, result: Rig): Influences[] {
  const cell = sizeOf(reference.points).length() * TOLERANCE;
  const keyOf = (point: Vector3, step = new Vector3()) =>
    point.clone().divideScalar(cell).floor().add(step).toArray().join();
  const grid = Map.groupBy(result.points.keys(), (vertex) => keyOf(result.points[vertex]!));
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => new Vector3(x, y, z))));
  return reference.points.map((point, vertex) => {
    const gap = (other: number) => result.points[other]?.distanceTo(point) ?? Infinity;
    const near = gap(vertex) < cell ? [vertex] : around.flatMap((step) => grid.get(keyOf(point, step)) ?? []);
    if (near.length === 0) throw new Error('the mesh that came out is not where the one that went in was');
    return result.weights[near.reduce((a, b) => (gap(a) <= gap(b) ? a : b))]!;
  });
}

/** The same, on the reference's joints, which are matched by name. The result must have kept the skeleton. */
function alignWeights(reference: Rig, result: Rig): Influences[] {
  const tolerance = sizeOf(reference.points).length() * TOLERANCE;
  for (const { name, parent, at } of reference.joints) {
    const kept = result.joints.find((joint) => joint.name === name);
    const reparented = kept && parent >= 0 && result.joints[kept.parent]?.name !== reference.joints[parent]!.name;
    if (!kept || reparented || at.distanceTo(kept.at) > tolerance)
      throw new Error(`joint ${name} was dropped, moved or reparented`);
  }
  const jointOf = result.joints.map(({ name }) => reference.joints.findIndex((joint) => joint.name === name));
  if (jointOf.includes(-1)) throw new Error('a joint was added');
  return matchVertices(reference, result).map((row) => row.map(([joint, weight]) => [jointOf[joint]!, weight]));
}

/** A function that averages a figure of each vertex over the surface's area. */
function surfaceMean({ points, triangles }: Rig): (figure: (vertex: number) => number | boolean) => number {
  const shares = points.map(() => 0);
  for (const corners of triangles) {
    const area = new Triangle().setFromPointsAndIndices(points, ...corners).getArea();
    for (const vertex of corners) shares[vertex]! += area;
  }
  const total = shares.reduce((sum, share) => sum + share);
  return (figure) => shares.reduce((sum, share, vertex) => sum + share * Number(figure(vertex)), 0) / total;
}

/** `turns` has a rotation for each name. Other joints follow their parents. */
function posed(
  points: Vector3[],
  { joints, weights }: Pick<Rig, 'joints' | 'weights'>,
  turns: Map<string, Matrix4>,
): Vector3[] {
  const matrixOf = (joint: Joint | undefined): Matrix4 => {
    if (!joint) return new Matrix4();
    const turn = turns.get(joint.name)?.clone() ?? new Matrix4();
    return matrixOf(joints[joint.parent]).multiply(
      turn.setPosition(joint.at.clone().sub(joint.at.clone().applyMatrix4(turn))),
    );
  };
  const matrices = joints.map(matrixOf);
  return points.map((point, vertex) => skinned(point, weights[vertex]!, matrices));
}

/** Turns the joints named in `turning` alike on the reference and on `rig`, which has the reference's vertices. */
export function scoreDeformation(reference: Rig, rig: Pick<Rig, 'joints' | 'weights'>, turning: Set<string>): Score {
  const { points, triangles } = reference;
  const overSurface = surfaceMean(reference);
  const random = seededRandom(20071);
  const randomTurn = () =>
    new Matrix4().makeRotationAxis(
      new Vector3(random(), random(), random()).subScalar(0.5).normalize(),
      random() * LARGEST_TURN,
    );
  let [pose, torn] = [0, 0];
  for (let trial = 0; trial < POSES; trial++) {
    const turns = new Map(
      reference.joints.map(({ name }) => [name, randomTurn()] as const).filter(([name]) => turning.has(name)),
    );
    const [wanted, got] = [posed(points, reference, turns), posed(points, rig, turns)];
    const isTorn = new Uint8Array(points.length);
    for (const corners of triangles) {
      corners.forEach((a, k) => {
        const b = corners[(k + 1) % 3]!;
        const edge = (skin: Vector3[]) => skin[a]!.distanceTo(skin[b]!);
        if (edge(got) > 2 * Math.max(edge(points), edge(wanted))) isTorn[a] = isTorn[b] = 1;
      });
    }
    pose += overSurface((vertex) => wanted[vertex]!.distanceTo(got[vertex]!));
    torn += overSurface((vertex) => isTorn[vertex]!);
  }
  return { pose: (1000 * pose) / POSES / sizeOf(points).length(), torn: (100 * torn) / POSES };
}

/** How many bones lie between each two joints. */
function stepsBetween(joints: Joint[]): number[][] {
  const lineageOf = (joint: number): number[] => (joint < 0 ? [] : [joint, ...lineageOf(joints[joint]!.parent)]);
  const lineages = joints.map((_, joint) => lineageOf(joint));
  return lineages.map((a) => lineages.map((b) => a.length + b.length - 2 * a.filter((j) => b.includes(j)).length));
}

/** Weight on a joint that the reference leaves unused counts as its parent's. */
export function scoreWeights(reference: Rig, result: Rig): Score {
  const { joints } = reference;
  const weights = alignWeights(reference, result);
  const overSurface = surfaceMean(reference);
  const used = new Set(reference.weights.flat().map(([joint]) => joint));
  const owner = (joint: number): number =>
    used.has(joint) || joints[joint]!.parent < 0 ? joint : owner(joints[joint]!.parent);
  const l1 = overSurface((vertex) => {
    const difference = new Map(reference.weights[vertex]);
    for (const [j, weight] of weights[vertex]!) difference.set(owner(j), (difference.get(owner(j)) ?? 0) - weight);
    return [...difference.values()].reduce((sum, part) => sum + Math.abs(part), 0);
  });
  const steps = stepsBetween(joints);
  const isFar = (joint: number, vertex: number) =>
    reference.weights[vertex]!.every(([other]) => steps[owner(joint)]![other]! >= STRAY_STEPS);
  return {
    ...scoreDeformation(reference, { joints, weights }, new Set([...used].map((joint) => joints[joint]!.name))),
    l1,
    stray: 100 * overSurface((v) => weights[v]!.some(([joint, weight]) => weight >= STRAY_WEIGHT && isFar(joint, v))),
    bare: 100 * overSurface((vertex) => weights[vertex]!.length === 0),
  };
}
