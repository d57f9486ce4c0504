import type { Anchor, Character } from './types.ts';

/** A character's counts, for reports. */
export interface Summary {
  vertices: number;
  triangles: number;
  parts: number;
  images: number;
  joints: number;
  bound: boolean;
  anchors: Anchor[];
  clips: { name: string; seconds: number; keys: number; loops: boolean }[];
}

export function summarise({ body, appearance, anchors, clips }: Character): Summary {
  return {
    vertices: body.mesh.positions.length / 3,
    triangles: body.mesh.triangles.length / 3,
    parts: appearance.parts.length,
    images: appearance.images.length,
    joints: body.skeleton.parents.length,
    bound: body.weights.length > 0,
    anchors,
    clips: clips.map(({ name, times, loops }) => ({ name, seconds: times.at(-1) ?? 0, keys: times.length, loops })),
  };
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}
