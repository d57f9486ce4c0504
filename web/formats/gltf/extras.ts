// What glTF has no place for rides in the scene's `extras`, where other programs ignore it.
import type { Scene } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import type { Anchor } from '../../engine/types.ts';

const VERSION = 1;

type Extras = Partial<Record<'sinew', { version: number; anchors: Anchor[] }>>;

export function extrasHolding(anchors: Anchor[]): Extras | undefined {
  return anchors.length > 0 ? { sinew: { version: VERSION, anchors } } : undefined;
}

export function storedAnchors(scene: Scene | undefined): Anchor[] {
  const stored = (scene?.getExtras() as Extras | undefined)?.sinew;
  if (stored && stored.version > VERSION) {
    throw new SinewError('too-new', "The GLB's soft tissue was written by a newer Sinew; update Sinew.");
  }
  return stored?.anchors ?? [];
}
