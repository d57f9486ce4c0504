import type { Document, Node, Scene } from '@gltf-transform/core';
import { Matrix4, Quaternion, Vector3 } from '../math.ts';

/** A node's transform in its parent's space. */
export interface Trs {
  translation: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

export function restTrs(node: Node): Trs {
  return {
    translation: new Vector3(...node.getTranslation()),
    rotation: new Quaternion(...node.getRotation()),
    scale: new Vector3(...node.getScale()),
  };
}

/** A glTF file's nodes in their default pose, and which of them are joints. */
export class SceneGraph {
  readonly scene: Scene | undefined;
  /** Parents first. */
  readonly nodes: Node[];
  /** Parents first, and otherwise in the order of the skins. */
  readonly joints = new Map<Node, number>();
  readonly rest: Map<Node, Matrix4>;

  /** `bindPose` has the world matrices at rest of any nodes whose default pose is something else. */
  constructor(document: Document, bindPose?: Map<Node, Matrix4>) {
    const root = document.getRoot();
    this.scene = root.getDefaultScene() ?? root.listScenes()[0];
    this.nodes = root.listNodes().filter((node) => !node.getParentNode());
    for (const node of this.nodes) for (const child of node.listChildren()) this.nodes.push(child);
    this.rest = this.worldMatrices(restTrs, bindPose);

    // A file of motion alone may have no skin; every node of it is then a joint.
    const onlyMotion = root.listMeshes().length === 0 && root.listSkins().length === 0;
    const wanted = new Set(onlyMotion ? this.nodes : root.listSkins().flatMap((skin) => skin.listJoints()));
    for (const joint of wanted) {
      for (const node of lineageOf(joint).reverse()) {
        if (wanted.has(node) && !this.joints.has(node)) this.joints.set(node, this.joints.size);
      }
    }
  }

  /** The nodes that a viewer draws. */
  shownNodes(): Node[] {
    const roots = this.scene && new Set(this.scene.listChildren());
    return this.nodes.filter((node) => roots?.has(lineageOf(node).at(-1)!) ?? true);
  }

  /** The index of the nearest joint at or above a node, or -1. */
  jointCarrying(node: Node | null): number {
    const joint = lineageOf(node).find((above) => this.joints.has(above));
    return joint ? this.joints.get(joint)! : -1;
  }

  worldMatrices(trsOf: (node: Node) => Trs, pinned?: Map<Node, Matrix4>): Map<Node, Matrix4> {
    const world = new Map<Node, Matrix4>();
    for (const node of this.nodes) {
      const { translation, rotation, scale } = trsOf(node);
      const matrix = new Matrix4().compose(translation, rotation.normalize(), scale);
      const parent = node.getParentNode();
      world.set(node, pinned?.get(node) ?? (parent ? matrix.premultiply(world.get(parent)!) : matrix));
    }
    return world;
  }

  /** Each joint's place and orientation in model space. */
  placeJoints(world: Map<Node, Matrix4>): Trs[] {
    return [...this.joints.keys()].map((joint) => {
      const placed = { translation: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
      world.get(joint)!.decompose(placed.translation, placed.rotation, placed.scale);
      placed.rotation.normalize();
      return placed;
    });
  }
}

/** A node and then its ancestors. */
function lineageOf(node: Node | null): Node[] {
  const lineage = [];
  for (let above = node; above; above = above.getParentNode()) lineage.push(above);
  return lineage;
}
