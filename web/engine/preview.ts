import { presetsOf } from './attachments.ts';
import type { Core } from './core.ts';
import { Pipeline } from './pipeline.ts';
import type { HandPose, JointKey } from './recipe.ts';
import { withDefaults } from './choices.ts';
import type { BindOptions, Body, Character, Clip, NodeTrack, SpringPreset, TissueMotion, Voxels } from './types.ts';
import { type Work, doubtfulIn } from './work.ts';

/** A clip with all that the core must work out for it, so that playing it is only interpolation. */
export interface Playback {
  name: string;
  loops: boolean;
  times: Float64Array;
  /** One for each joint, whose axes at bind are those of model space. */
  tracks: NodeTrack[];
  /** One for each anchor. */
  tissue: TissueMotion[];
  /** For each foot, its joint, and the seconds of each landing and lift. */
  contacts: ReturnType<Core['footContacts']>;
}

/** What the core is asked to work out for showing a character. */
export interface Wants {
  /** Its key. Without one, or if it has gone, the first. */
  clip?: string;
  rival?: BindOptions['method'];
  voxels?: boolean;
}

export interface Preview {
  clip?: string;
  playback?: Playback;
  rival?: { method: BindOptions['method']; weights: Body['weights'] };
  voxels?: Voxels;
  /** Its mesh is in more than one piece. */
  hasLooseParts?: boolean;
  /** The preset that each name's spring chains have, if their numbers are those of one. */
  presets?: [name: string, preset: SpringPreset][];
}

/** All that it takes to draw a character, with no core. */
export interface Exhibit extends Preview {
  /** A new one is framed afresh. */
  id: string;
  name: string;
  character: Omit<Character, 'clips'>;
  clips: { key: string; name: string }[];
  keys: JointKey[];
  doubtful: number[];
  pose: HandPose[];
  /** How its weights were made; nothing if they are the model's own. */
  method?: BindOptions['method'];
  version?: Counterpart;
}

/** Another version of a character, ready to play beside it. Each joint has the key of its like in that character. */
export interface Counterpart {
  exhibit: Exhibit;
  /** What a viewer should know of how its clip came about, or of why it has none. */
  remark?: string;
}

/** Seconds, of the clip on show. */
export function durationOf({ playback }: Preview): number {
  return playback?.times.at(-1) ?? 0;
}

export function playbackOf(
  core: Core,
  { body, anchors: exact, springs: exactSprings }: Character,
  exactClip: Clip,
): Playback {
  // Rounded as an NXA stores them, so that a saved character opens to the very same picture.
  const empty = core.emptyCharacter();
  const moving = {
    ...empty,
    body: { ...empty.body, skeleton: body.skeleton, anatomy: body.anatomy },
    anchors: exact,
    clips: [exactClip],
    springs: exactSprings,
  };
  const { body: saved, anchors, clips, springs } = core.readNxa(core.writeNxa(moving)).character;
  const { skeleton } = saved;
  const swings = springs.chains.length > 0 && body.weights.length > 0;
  const clip = swings ? core.swungClip({ ...body, skeleton }, springs, clips[0]!) : clips[0]!;
  return {
    name: clip.name,
    loops: exactClip.loops,
    times: clip.times,
    tracks: core.nodeTracks(skeleton, empty.labels.axes, clip),
    tissue: anchors.length > 0 ? core.simulateTissue({ ...body, skeleton }, anchors, clip) : [],
    contacts: core.footContacts(saved, clip),
  };
}

export function previewOf(core: Core, { base, character, clipKeys, recipe, rig }: Work, wants: Wants): Preview {
  const index = Math.max(clipKeys.indexOf(wants.clip ?? ''), 0);
  const clip = character.clips[index];
  const { resolution } = withDefaults(core.defaultBindOptions(), { resolution: recipe.binding?.resolution });
  const boundBy = (method: BindOptions['method']) =>
    new Pipeline(core).bind(base.character, rig, { ...recipe, binding: { ...recipe.binding, method } }).weights;
  return {
    clip: clipKeys[index],
    playback: clip && playbackOf(core, character, clip),
    rival: wants.rival && { method: wants.rival, weights: boundBy(wants.rival) },
    presets: presetsOf(core, character),
    hasLooseParts: core.pieceCount(character.body.mesh) > 1,
    voxels: wants.voxels ? core.voxels(character.body.mesh, resolution) : undefined,
  };
}

export function exhibitOf(id: string, name: string, work: Work, preview: Preview): Exhibit {
  const { clips, ...character } = work.character;
  return {
    ...preview,
    id,
    name,
    character,
    clips: clips.map((clip, i) => ({ key: work.clipKeys[i]!, name: clip.name })),
    keys: work.rig.keys,
    doubtful: doubtfulIn(work),
    pose: work.recipe.pose,
    method: work.unpainted.report?.method,
  };
}
