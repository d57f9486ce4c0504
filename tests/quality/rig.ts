// GLB files as the glTF specification says a viewer must read them. Nothing here is Sinew's own reader or writer.
import { type Accessor, type AnimationSampler, Document, type Node, NodeIO, Primitive } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { createDecoderModule } from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer';
import { Matrix4, Quaternion, Vector3 } from 'three';

export interface Joint {
  name: string;
  parent: number;
  at: Vector3;
}

export type Influences = [joint: number, weight: number][];
export type Corners = [number, number, number];

/** In world space, in the file's default pose. */
export interface Rig {
  points: Vector3[];
  triangles: Corners[];
  joints: Joint[];
  weights: Influences[];
}

export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.decoder': await createDecoderModule(), 'meshopt.decoder': MeshoptDecoder });

function rowsOf(accessor: Accessor | null): number[][] {
  return Array.from({ length: accessor?.getCount() ?? 0 }, (_, row) => accessor!.getElement<number[]>(row, []));
}

function jointNodesOf(file: Document): Node[] {
  const skins = file.getRoot().listSkins();
  return [...new Set(skins.flatMap((skin) => skin.listJoints()))];
}

export function jointsOf(file: Document): Joint[] {
  const nodes = jointNodesOf(file);
  return nodes.map((node) => {
    let above = node.getParentNode();
    while (above && !nodes.includes(above)) above = above.getParentNode();
    return { name: node.getName(), parent: nodes.indexOf(above!), at: new Vector3(...node.getWorldTranslation()) };
  });
}

/** Linear blend skinning. A vertex with no weight stays behind. */
export function skinned(point: Vector3, influences: Influences, matrices: Matrix4[]): Vector3 {
  const sum = influences.length > 0 ? new Vector3() : point;
  for (const [joint, weight] of influences) sum.addScaledVector(point.clone().applyMatrix4(matrices[joint]!), weight);
  return sum;
}

/** The skinned meshes, merged. */
export function rigOf(file: Document): Rig {
  const rig: Rig = { points: [], triangles: [], weights: [], joints: jointsOf(file) };
  const jointNodes = jointNodesOf(file);
  for (const node of file.getRoot().listNodes()) {
    const [mesh, skin] = [node.getMesh(), node.getSkin()];
    if (!mesh || !skin) continue;
    const inverseBinds = rowsOf(skin.getInverseBindMatrices()).map((row) => new Matrix4().fromArray(row));
    const matrices = skin
      .listJoints()
      .map((joint, slot) =>
        new Matrix4().fromArray(joint.getWorldMatrix()).multiply(inverseBinds[slot] ?? new Matrix4()),
      );
    const jointOfSlot = skin.listJoints().map((joint) => jointNodes.indexOf(joint));
    for (const primitive of mesh.listPrimitives()) {
      const rows = (semantic: string) => rowsOf(primitive.getAttribute(semantic));
      const [positions, slots, amounts] = [rows('POSITION'), rows('JOINTS_0'), rows('WEIGHTS_0')];
      if (primitive.getMode() !== Primitive.Mode.TRIANGLES || slots.length === 0) continue;
      const listed = primitive.getIndices()?.getArray() ?? positions.keys();
      const corners = Array.from(listed, (vertex) => vertex + rig.points.length);
      for (let c = 0; c + 2 < corners.length; c += 3) rig.triangles.push(corners.slice(c, c + 3) as Corners);
      positions.forEach((position, v) => {
        const total = amounts[v]!.reduce((sum, weight) => sum + weight);
        if (total > 0 && Math.abs(total - 1) > 0.02) throw new Error("a vertex's weights do not sum to 1");
        const used = amounts[v]!.flatMap((weight, k): Influences =>
          weight > 0 ? [[slots[v]![k]!, weight / total]] : [],
        );
        rig.points.push(skinned(new Vector3().fromArray(position), used, matrices));
        rig.weights.push(used.map(([slot, weight]) => [jointOfSlot[slot]!, weight]));
      });
    }
  }
  return rig;
}

/** Cubic keys are joined by straight lines. */
function curveOf(sampler: AnimationSampler): (seconds: number) => number[] {
  const times = rowsOf(sampler.getInput()).flat();
  const values = rowsOf(sampler.getOutput()).filter(
    (_, i) => sampler.getInterpolation() !== 'CUBICSPLINE' || i % 3 === 1,
  );
  return (seconds) => {
    const next = times.findIndex((time) => time > seconds);
    if (next <= 0) return values.at(next)!;
    const [from, to] = [values[next - 1]!, values[next]!];
    const t =
      sampler.getInterpolation() === 'STEP' ? 0 : (seconds - times[next - 1]!) / (times[next]! - times[next - 1]!);
    if (from.length === 4) return new Quaternion().fromArray(from).slerp(new Quaternion().fromArray(to), t).toArray();
    return from.map((x, k) => x + (to[k]! - x) * t);
  };
}

/** The joints through the file's first clip, `rate` times a second. The file is left in the last pose. */
export function framesOf(file: Document, rate: number): Joint[][] {
  const channels = file.getRoot().listAnimations()[0]?.listChannels() ?? [];
  if (channels.length === 0) throw new Error('a file has no clip');
  const curves = channels.map((channel) => curveOf(channel.getSampler()!));
  const duration = Math.max(...channels.map((channel) => channel.getSampler()!.getInput()!.getMax([])[0]!));
  return Array.from({ length: Math.floor(duration * rate) + 1 }, (_, frame) => {
    channels.forEach((channel, c) => {
      const [x = 0, y = 0, z = 0, w = 1] = curves[c]!(frame / rate);
      const [node, path] = [channel.getTargetNode()!, channel.getTargetPath()];
      if (path === 'rotation') node.setRotation(new Quaternion(x, y, z, w).normalize().toArray());
      if (path === 'translation') node.setTranslation([x, y, z]);
      if (path === 'scale') node.setScale([x, y, z]);
    });
    return jointsOf(file);
  });
}

/** A rig with no joints becomes a bare mesh. */
export function fileOf({ points, triangles, joints, weights }: Rig): Document {
  const file = new Document();
  const buffer = file.createBuffer();
  const store = (type: 'SCALAR' | 'VEC3' | 'VEC4' | 'MAT4', array: Parameters<Accessor['setArray']>[0]) =>
    file.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = file
    .createPrimitive()
    .setAttribute('POSITION', store('VEC3', new Float32Array(points.flatMap((point) => point.toArray()))))
    .setIndices(store('SCALAR', new Uint32Array(triangles.flat())));
  const mesh = file.createNode('mesh').setMesh(file.createMesh().addPrimitive(primitive));
  const scene = file.createScene().addChild(mesh);
  if (joints.length === 0) return file;

  const column = (k: 0 | 1) => weights.flatMap((row) => [0, 1, 2, 3].map((slot) => row[slot]?.[k] ?? 0));
  primitive.setAttribute('JOINTS_0', store('VEC4', new Uint16Array(column(0))));
  primitive.setAttribute('WEIGHTS_0', store('VEC4', new Float32Array(column(1))));
  const inverseBinds = joints.flatMap(({ at }) => new Matrix4().makeTranslation(at.clone().negate()).elements);
  const skin = file.createSkin().setInverseBindMatrices(store('MAT4', new Float32Array(inverseBinds)));
  const armature = file.createNode('armature');
  const nodes = joints.map(({ name }) => file.createNode(name));
  joints.forEach(({ parent, at }, j) => {
    const node = nodes[j]!.setTranslation(
      at
        .clone()
        .sub(joints[parent]?.at ?? new Vector3())
        .toArray(),
    );
    (nodes[parent] ?? armature).addChild(node);
    skin.addJoint(node);
  });
  scene.addChild(armature);
  mesh.setSkin(skin);
  return file;
}
