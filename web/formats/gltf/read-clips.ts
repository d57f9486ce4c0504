import type { Animation } from '@gltf-transform/core';
import { Quaternion } from '../math.ts';
import { checkLimit } from '../../engine/errors.ts';
import { NUMBERS_PER_POSE } from '../../engine/layout.ts';
import type { Clip, Warning } from '../../engine/types.ts';
import { warnOf } from '../model.ts';
import { Channel } from './channel.ts';
import { type SceneGraph, restTrs } from './scene-graph.ts';

/** Seconds. Keys closer than this are one key that two channels rounded differently. */
const SAME_TIME = 1e-4;
/** Radians. A clip loops if every joint ends this near to how it began. */
const LOOP_TOLERANCE = 0.02;

function keyTimesOf(channels: Channel[]): Float64Array<ArrayBuffer> {
  const times = [];
  for (const time of new Float64Array(new Set(channels.flatMap((channel) => channel.keyTimes()))).sort()) {
    if (time >= (times.at(-1) ?? -SAME_TIME) + SAME_TIME) times.push(time);
  }
  return new Float64Array(times);
}

function keysMorphs(animation: Animation): boolean {
  return animation.listChannels().some((channel) => channel.getTargetPath() === 'weights');
}

function endsAsItBegan(poses: Float64Array, jointCount: number): boolean {
  const lastKey = poses.length - jointCount * NUMBERS_PER_POSE;
  const rotationAt = (offset: number) => new Quaternion().fromArray(poses, offset);
  return Array.from({ length: jointCount }, (_, joint) => joint * NUMBERS_PER_POSE).every(
    (offset) => rotationAt(offset).angleTo(rotationAt(lastKey + offset)) < LOOP_TOLERANCE,
  );
}

export function morphKeysDropped(clipCount: number): Warning[] {
  return warnOf(
    clipCount,
    'morph-keys-dropped',
    'Some clips key morph targets; the targets are kept, but not those keys.',
  );
}

/** Samples every joint in model space at every key of any channel, relative to the file's default pose. */
export function readClips(
  animations: Animation[],
  graph: SceneGraph,
  mostJointPoses: number,
): { clips: Clip[]; warnings: Warning[] } {
  const rest = graph.placeJoints(graph.rest);
  const timed = animations
    .map((animation, index) => {
      const channels = animation.listChannels().flatMap((channel) => Channel.from(channel) ?? []);
      return { name: animation.getName() || `clip ${index + 1}`, channels, times: keyTimesOf(channels) };
    })
    .filter(({ times }) => times.length > 0 && rest.length > 0);
  checkLimit(
    timed.reduce((sum, { times }) => sum + times.length * rest.length, 0),
    mostJointPoses,
    'joint poses',
  );

  const scaled = new Set<string>();
  const clips = timed.map(({ name, channels, times }) => {
    const local = new Map(graph.nodes.map((node) => [node, restTrs(node)]));
    const poses = new Float64Array(times.length * rest.length * NUMBERS_PER_POSE);
    times.forEach((time, key) => {
      for (const channel of channels) channel.apply(time, local.get(channel.node)!);
      graph
        .placeJoints(graph.worldMatrices((node) => local.get(node)!))
        .forEach(({ rotation, translation, scale }, joint) => {
          const bind = rest[joint]!;
          const at = (key * rest.length + joint) * NUMBERS_PER_POSE;
          rotation.multiply(bind.rotation.clone().invert()).toArray(poses, at);
          translation.sub(bind.translation).toArray(poses, at + 4);
          if (scale.distanceTo(bind.scale) > 0.02 * bind.scale.length()) scaled.add(name);
        });
    });
    return { name, times, poses, loops: times.length > 1 && endsAsItBegan(poses, rest.length) };
  });
  return {
    clips,
    warnings: [
      ...warnOf(
        scaled.size,
        'scale-keys-dropped',
        'Some clips scale their joints; only their turning and moving is kept.',
      ),
      ...morphKeysDropped(animations.filter(keysMorphs).length),
      ...warnOf(animations.length - clips.length, 'clips-dropped', 'Animations that move no skeleton were left out.'),
    ],
  };
}
