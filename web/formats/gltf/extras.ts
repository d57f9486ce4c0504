// What glTF has no place for rides in the scene's `extras`, where other programs ignore it.
import type { Scene } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import type { Anchor } from '../../engine/types.ts';

const VERSION = 1;

interface Extras {
  sinew?: { version: number; anchors: Anchor[] };
}

export function storeAnchors(scene: Scene, anchors: Anchor[]): void {
  if (anchors.length > 0) scene.setExtras({ sinew: { version: VERSION, anchors } } satisfies Extras);
}

export function storedAnchors(scene: Scene | undefined): Anchor[] {
  const stored = (scene?.getExtras() as Extras | undefined)?.sinew;
  if (stored && stored.version > VERSION) {
    throw new SinewError('too-new', "The GLB's soft tissue was written by a newer Sinew; update Sinew.");
  }
  return stored?.anchors ?? [];
}
