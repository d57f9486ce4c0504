// FBX and DAE each have their own rules for where a node stands at a time. A stage holds only the answers.
import { Matrix4 } from '../math.ts';
import type { Shape } from './polygons.ts';
import type { SceneMesh } from './read-scene.ts';

export interface StageNode {
  name: string;
  /** An earlier node, or -1. */
  parent: number;
  isBone: boolean;
}

export interface StageMesh extends Pick<SceneMesh, 'polygons' | 'surfaces'> {
  node: number;
  /** From its points' space to its node's. */
  toNode: Matrix4;
  /** For each bone of its influences, a node, and the map from its points' space to that node's. */
  skin?: { node: number; toBone: Matrix4 }[];
}

export interface Take {
  name: string;
  /** Seconds, rising. Straight lines between the poses at these times are near enough to the motion. */
  times: number[];
  /** The nodes that it has keys for. */
  keyed: Set<number>;
  /** The value of a shape's slider at each time, if it has keys for that. */
  sliderOf: (shape: Shape) => ((time: number) => number) | undefined;
  /** For each node, the map from its space to the model's. The next call may overwrite them. */
  poseAt: (time: number) => Matrix4[];
}

export interface Stage {
  nodes: StageNode[];
  /** For each node, the map from its space to the model's, as the file was saved. */
  standing: Matrix4[];
  /** The same at bind, for those nodes that were bound somewhere else. Others keep their places under their parents. */
  bound?: Map<number, Matrix4>;
  meshes: StageMesh[];
  takes: Take[];
}

/** The map from a child's space to its parent's, given each one's to the model's. */
export const relativeTo = (parent: Matrix4 | undefined, child: Matrix4) =>
  (parent?.clone().invert() ?? new Matrix4()).multiply(child);
