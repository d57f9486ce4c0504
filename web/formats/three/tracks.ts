import type { AnimationClip, Object3D } from 'three';
import { morphKeysDropped } from '../gltf/read-document.ts';
import { warnOf } from '../model.ts';
import type { LoadedScene } from './read-scene.ts';

const TRANSFORM_TRACK = /^(.*)\.(?:position|quaternion|scale)$/s;

/**
 * A loader names what a track moves, by a key that `objectsKeyed` looks up. Where a key fits several objects, or two
 * tracks claim one property, nothing says which is meant, and those tracks are left out.
 */
export function bindTracks(
  animations: AnimationClip[],
  objectsKeyed: (key: string) => Object3D[],
): Pick<LoadedScene, 'clips' | 'warnings'> {
  const unclear = new Set<string>();
  const clips = animations.map(({ name, tracks }) => {
    const claims = new Map<string, number>();
    for (const track of tracks) claims.set(track.name, (claims.get(track.name) ?? 0) + 1);
    const bound = tracks.flatMap((track) => {
      const key = TRANSFORM_TRACK.exec(track.name)?.[1];
      const [object, ...others] = key === undefined ? [] : objectsKeyed(key);
      if (!object) return [];
      if (others.length === 0 && claims.get(track.name) === 1) return [{ object, track }];
      unclear.add(object.name);
      return [];
    });
    return { name, tracks: bound };
  });
  const morphing = animations.filter(({ tracks }) =>
    tracks.some(({ name }) => name.includes('.morphTargetInfluences')),
  );
  const names = [...unclear].join(', ');
  const message = `Keys on ${names} were left out, as they share a name or a property; rename or bake them.`;
  return {
    clips: clips.filter(({ tracks }) => tracks.length > 0),
    warnings: [...warnOf(unclear.size, 'keys-dropped', message), ...morphKeysDropped(morphing.length)],
  };
}
