import { type Bone, type KeyframeTrack, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { textOf } from '../text.ts';
import { hosted } from '../three/hosting.ts';
import { readScene } from '../three/read-scene.ts';
import { type BvhText, checkedBvh } from './checks.ts';

/** The name is captured for a joint, and not for an end site. */
const NODE = /^[ \t]*(?:(?:ROOT|JOINT)[ \t]+(.*?)|End[ \t]+Site\b.*?)[ \t]*\{?[ \t]*$/gim;

/** The loader wants each brace on a line of its own. */
function forLoader({ hierarchy, frameTime, frames }: BvhText): string {
  const braced = hierarchy.replace(/\{[ \t]*$/gm, '\n{');
  return [braced, 'MOTION', `Frames: ${frames.length}`, `Frame Time: ${frameTime}`, frames.join('\n')].join('\n');
}

/**
 * The loader adds a joint's offset to its position channels, which suits the programs that write a movement there.
 * Most write the whole position, and their first frame then lies nearer to the offset than to zero.
 */
function countOffsetOnce({ position: offset }: Bone, { values }: KeyframeTrack): void {
  const written = new Vector3().fromArray(values).sub(offset);
  if (written.distanceTo(offset) >= written.length()) return;
  for (let i = 0; i < values.length; i++) values[i]! -= offset.getComponent(i % 3);
}

/** End sites become joints, since only they tell where the head and the toes point. */
export function readBvh(core: Core, source: Source): Promise<Contents> {
  const text = checkedBvh(textOf(source.bytes));
  // The loader cuts a name at its first space, and its tracks go by name. Both are taken in the file's order instead.
  const names = Array.from(text.hierarchy.matchAll(NODE), ([, name]) => name);
  checkLimit(names.length, core.limits().joints, 'joints');
  checkLimit(names.length * text.frames.length, core.limits().jointPoses, 'joint poses');

  const hasFrames = text.frames.length > 0;
  const loader = Object.assign(new BVHLoader(), { animateBonePositions: hasFrames, animateBoneRotations: hasFrames });
  const { skeleton, clip } = hosted(() => loader.parse(forLoader(text)));
  skeleton.bones.forEach((bone, j) => (bone.name = names[j] ?? `${bone.parent!.name}_end`));

  const joints = skeleton.bones.filter((_, j) => names[j] !== undefined);
  // Each joint has a position track and then a rotation track.
  const tracks = clip.tracks.map((track, i) => ({ object: joints[i >> 1]!, track }));
  for (const { object, track } of tracks.filter((_, i) => i % 2 === 0)) countOffsetOnce(object, track);
  return readScene(core, source, { root: skeleton.bones[0]!, clips: hasFrames ? [{ name: source.name, tracks }] : [] });
}
