import type { Core } from '../../engine/core.ts';
import { SinewError } from '../../engine/errors.ts';
import { linesDropped } from '../gltf/read-document.ts';
import { Matrix4, Vector3 } from '../math.ts';
import type { Contents, Source } from '../model.ts';
import { sceneOf } from '../scene/baking.ts';
import { readScene } from '../scene/read-scene.ts';
import type { StageMesh } from '../scene/stage.ts';
import { Collada, type Element, allIn, attributeOf, childOf, childrenOf, contentOf } from './collada.ts';
import { type DaeNode, nodesOf, poseOf } from './hierarchy.ts';
import { LINE_KINDS, type Primitive, primitivesOf, shapesOf, skinOf } from './read-geometry.ts';
import { surfaceOf } from './read-materials.ts';
import { takesOf } from './takes.ts';

const TURN_TO_Y_UP = new Map([
  ['X_UP', new Matrix4().makeRotationZ(Math.PI / 2)],
  ['Z_UP', new Matrix4().makeRotationX(-Math.PI / 2)],
]);

class MeshReader {
  lines = 0;
  private readonly primitives = new Map<Element, Primitive[]>();
  /** By the geometry that each morphs. Blender's are not instanced, and its skins go past them to the geometry. */
  private readonly morphs: Map<Element | undefined, Element>;

  constructor(
    private readonly core: Core,
    private readonly collada: Collada,
    private readonly nodes: DaeNode[],
    private readonly root: Matrix4,
    private readonly standing: Matrix4[],
  ) {
    this.morphs = new Map(allIn(collada.root, 'morph').map((morph) => [this.controlledBy(morph).geometry, morph]));
  }

  meshesOf(instance: Element, node: number): StageMesh[] {
    const { collada } = this;
    const target = collada.instanced(instance);
    const [controller] = childrenOf(target, 'skin', 'morph');
    const { geometry, chain } = controller ? this.controlledBy(controller) : { geometry: target, chain: [] };
    if (!geometry) return [];
    this.lines += childrenOf(childOf(geometry, 'mesh'), ...LINE_KINDS).length + childrenOf(geometry, 'spline').length;
    if (!this.primitives.has(geometry)) this.primitives.set(geometry, primitivesOf(this.core, collada, geometry));
    const primitives = this.primitives.get(geometry)!;
    const points = primitives[0]?.polygons.points;
    if (!points) return [];

    const [skinElement, morph = this.morphs.get(geometry)] = ['skin', 'morph'].map((kind) =>
      chain.find(({ tagName }) => tagName === kind),
    );
    const shapes = morph && shapesOf(collada, morph, points);
    const skin = skinElement && skinOf(collada, skinElement, Math.floor(points.length / 3));
    const jointNamed = skin && this.jointFinder(instance);
    const bones = skin?.joints.map(({ name, toJoint }) => ({ node: jointNamed!(name), toBone: toJoint }));
    // A skinned mesh is placed by its joints, wherever its own node is.
    const toNode = skin
      ? this.standing[node]!.clone().invert().multiply(this.root).multiply(skin.bindShape)
      : new Matrix4();
    return primitives.map((primitive) => ({
      node,
      toNode,
      skin: bones,
      polygons: { ...primitive.polygons, shapes, influences: skin?.influences },
      surfaces: [surfaceOf(collada, instance, primitive)],
    }));
  }

  /** A controller's source is a geometry or another controller. */
  private controlledBy(first: Element): { geometry: Element | undefined; chain: Element[] } {
    const chain = new Set([first]);
    let geometry;
    for (const controller of chain) {
      const source = attributeOf(controller, 'source');
      geometry = this.collada.find('geometry', source);
      if (!geometry)
        for (const next of childrenOf(this.collada.find('controller', source), 'skin', 'morph')) chain.add(next);
    }
    return { geometry, chain: [...chain] };
  }

  /** A skin names a joint by its sid under one of the instance's skeletons. Exporters also use its id or its name. */
  private jointFinder(instance: Element): (name: string) => number {
    const roots = new Set(
      childrenOf(instance, 'skeleton').map((skeleton) => this.collada.find('node', contentOf(skeleton))),
    );
    const isUnder: boolean[] = [];
    for (const { element, parent } of this.nodes) isUnder.push(roots.has(element) || isUnder[parent] === true);
    const named = new Map<string, number>();
    for (const anywhere of [false, true]) {
      for (const attribute of ['sid', 'id', 'name']) {
        this.nodes.forEach(({ element }, n) => {
          const name = attributeOf(element, attribute);
          if ((anywhere || isUnder[n]) && !named.has(name)) named.set(name, n);
        });
      }
    }
    return (name) => {
      const node = named.get(name);
      if (node !== undefined) return node;
      throw new SinewError(
        'bad-input',
        `A skin uses the joint ${name}, which the scene does not have; export it with its skeleton.`,
      );
    };
  }
}

export function readDae(core: Core, source: Source): Promise<Contents> {
  const collada = new Collada(source.bytes);
  const asset = childOf(collada.root, 'asset');
  const unit = Number(attributeOf(childOf(asset, 'unit'), 'meter'));
  const declaredUnit = unit > 0 ? unit : 1;
  const upright = TURN_TO_Y_UP.get(contentOf(childOf(asset, 'up_axis'))) ?? new Matrix4();
  const root = upright.clone().scale(new Vector3().setScalar(source.ignoreUnit ? 1 : declaredUnit));

  const nodes = nodesOf(collada);
  const standing = poseOf(nodes, root, ({ values }) => values);
  const reader = new MeshReader(core, collada, nodes, root, standing);
  const meshes = nodes.flatMap(({ element }, n) =>
    childrenOf(element, 'instance_geometry', 'instance_controller').flatMap((instance) => reader.meshesOf(instance, n)),
  );
  const scene = sceneOf(core, {
    nodes,
    standing,
    meshes,
    takes: source.skipClips ? [] : takesOf(collada, nodes, root),
  });
  return readScene(core, source, {
    ...scene,
    declaredUnit,
    warnings: [...scene.warnings, ...linesDropped(reader.lines)],
  });
}
