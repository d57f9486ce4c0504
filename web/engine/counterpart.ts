// Readies another version of a rig to play beside this one, whatever its skeleton, weights and mesh.
import type { Core } from './core.ts';
import { Editor } from './edits.ts';
import { SinewError } from './errors.ts';
import { type Counterpart, exhibitOf, playbackOf } from './preview.ts';
import { type AddedMotion, type JointKey, OWN_MOTION, motionIdOf } from './recipe.ts';
import type { Clip } from './types.ts';
import type { Work } from './work.ts';

export interface Version {
  /** What its pane is labelled. */
  name: string;
  work: Work;
}

/** The work that plays the clip, the clip's key there, and a remark. */
type Match = [work: Work, key: string | undefined, remark?: string];
type Making = Pick<AddedMotion, 'motion' | 'options'>;

/** Seconds. Two clips that differ by less are of one length to the eye. */
const SAME_LENGTH = 0.02;

function attempted<Value>(act: () => Value): Value | SinewError {
  try {
    return act();
  } catch (error) {
    if (error instanceof SinewError) return error;
    throw error;
  }
}

/** How a clip was generated, if it was and has not been edited since. */
function generationOf({ recipe, base, repertoire, edited }: Work, key: string): Making | undefined {
  if (edited?.list.find((one) => one.key === key)?.descent) return undefined;
  const gait = base.character.clips.length === 0 ? { motion: repertoire[0]!, options: recipe.gait ?? {} } : undefined;
  const making = motionIdOf(key) === OWN_MOTION ? gait : recipe.motions.find(({ id }) => id === motionIdOf(key));
  return typeof making?.motion === 'string' ? making : undefined;
}

/** Its own clip of that name, or else the same motion generated for it, or else the clip retargeted to it. */
function matchOf(core: Core, work: Work, key: string, clip: Clip, other: Work): Match {
  const namesake = other.character.clips.findIndex(({ name }) => name === clip.name);
  if (namesake >= 0) return [other, other.clipKeys[namesake]];
  const generation = generationOf(work, key);
  const generates = generation && other.repertoire.includes(generation.motion as string);
  const source = { body: work.rig, labels: work.rig.labels, clips: [clip] };
  const { motion, options } = generates ? generation : { motion: source, options: {} };
  const moved = attempted(() => new Editor(core).apply(other, { kind: 'add-motion', motion, options }));
  if (moved instanceof SinewError) return [other, undefined, `It cannot play ${clip.name}. ${moved.message}`];
  return [moved, moved.clipKeys[0], `${generates ? 'Generated' : 'Retargeted'}: it has no ${clip.name}.`];
}

/** For each of the other's joints, the key of its like in this rig, so that one choice of joint or pose serves both. */
function sharedKeys(core: Core, { rig }: Work, { rig: other }: Work): JointKey[] {
  const drivers = attempted(() => core.matchJoints(rig, other, []));
  const taken = new Set(other.keys);
  return other.keys.map((key, joint) => {
    const like = drivers instanceof SinewError || rig.keys.includes(key) ? undefined : rig.keys[drivers[joint]!];
    if (like === undefined || taken.has(like)) return key;
    taken.add(like);
    return like;
  });
}

/** `key` is that of the clip on show. */
export function counterpartOf(core: Core, work: Work, key: string | undefined, other: Version): Counterpart {
  const clip = work.character.clips[work.clipKeys.indexOf(key ?? '')];
  const [moved, matched, origin]: Match = clip ? matchOf(core, work, key!, clip, other.work) : [other.work, undefined];
  const played = moved.character.clips[moved.clipKeys.indexOf(matched ?? '')];
  const preview = { clip: matched, playback: played && playbackOf(core, moved.character, played) };
  const [lasts, ours] = [played?.times.at(-1), clip?.times.at(-1)];
  const stretched = lasts && ours && Math.abs(lasts - ours) > SAME_LENGTH;
  const remarks = [origin, stretched && `At ${(lasts / ours).toFixed(2)}× to keep step.`];
  return {
    exhibit: { ...exhibitOf('version', other.name, moved, preview), keys: sharedKeys(core, work, other.work) },
    remark: remarks.filter(Boolean).join(' ') || undefined,
  };
}
