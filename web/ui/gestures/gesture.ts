import type { Vector2 } from 'three';

/** One drag on the character, which comes to one step of the history. Points are in CSS pixels of the canvas. */
export interface Gesture {
  /** Whether it does something even if the pointer never moves. */
  immediate?: boolean;
  move(point: Vector2): void;
  finish(): Promise<void>;
}
