import type { Core } from './core.ts';
import type { Character, NodeTrack, TissueMotion } from './types.ts';

/** A clip with all that the core must work out for it, so that playing it is only interpolation. */
export interface Playback {
  name: string;
  times: Float64Array;
  /** One for each joint. */
  tracks: NodeTrack[];
  /** One for each anchor. */
  tissue: TissueMotion[];
}

export interface Preview {
  /** Upright, whatever placement the document keeps. */
  character: Character;
  rest: NodeTrack[];
  doubtful: number[];
  /** The chosen clip, if there is one. */
  playback?: Playback;
}

/** Its shape and one clip, rounded as an NXA stores them, so that a saved character opens to the very same picture. */
function asSaved(core: Core, document: Character, clip: number): Character {
  const { body, labels, anchors, clips, appearance } = document;
  const saved = core.writeNxa({ ...core.emptyCharacter(), body, labels, anchors, clips: clips.slice(clip, clip + 1) });
  return { ...core.readNxa(saved).character, appearance };
}

export function previewOf(core: Core, document: Character, clip = 0, doubtful: number[] = []): Preview {
  const character = core.standUpright(asSaved(core, document, clip), { frame: document.body.frame, metresPerUnit: 1 });
  const { body, labels, anchors, clips } = character;
  const playback = clips[0] && {
    name: clips[0].name,
    times: clips[0].times,
    tracks: core.nodeTracks(body.skeleton, labels.axes, clips[0]),
    tissue: core.simulateTissue(body, anchors, clips[0]),
  };
  return { character, rest: core.restNodes(body.skeleton, labels.axes), doubtful, playback };
}
