import type { KeyframeTrack, Object3D } from 'three';
import type { Core } from '../../engine/core.ts';
import type { Contents, Source } from '../model.ts';
import { type Track, readScene as readPlainScene } from '../scene/read-scene.ts';

/** The bones that a three.js loader made of a file, and their tracks. */
interface LoadedSkeleton {
  root: Object3D;
  clips: { name: string; tracks: { object: Object3D; track: KeyframeTrack }[] }[];
}

export function readScene(core: Core, source: Source, { root, clips }: LoadedSkeleton): Promise<Contents> {
  const bones: Object3D[] = [];
  root.updateMatrixWorld();
  root.traverse((bone) => bones.push(bone));
  const trackOf = ({ object, track }: LoadedSkeleton['clips'][number]['tracks'][number]): Track => ({
    joint: bones.indexOf(object),
    path: track.name.endsWith('.position') ? 'translation' : 'rotation',
    times: new Float32Array(track.times),
    values: new Float32Array(track.values),
  });
  return readPlainScene(core, source, {
    joints: bones.map(({ name, parent, matrix }) => ({ name, parent: bones.indexOf(parent!), bind: matrix })),
    clips: clips.map(({ name, tracks }) => ({ name, tracks: tracks.map(trackOf) })),
  });
}
