// What is done to a character on its way out, whatever then writes it.
import type { Core } from '../engine/core.ts';
import { withDefaults } from '../engine/choices.ts';
import { SinewError } from '../engine/errors.ts';
import type { Character, Warning } from '../engine/types.ts';
import { areFittedNames, renamed } from './joint-names.ts';
import type { NameScheme, OutputFormat } from './kinds.ts';
import { warnOf } from './model.ts';

export interface ExportOptions {
  /** Puts a keyed joint in place of each anchor. A VRM gets spring bones either way. */
  bakeTissue?: boolean;
  /** How many joints may move a vertex once the tissue is baked. */
  maxInfluences?: number;
  /** For a humanoid that Sinew fitted. */
  names?: NameScheme;
  /** Binds a humanoid anew in a T. A VRM is always so. */
  tPose?: boolean;
  /** The indices of those to include, in this order. The default is all. */
  clips?: number[];
}

interface Outcome {
  character: Character;
  warnings: Warning[];
}

function isHumanoid({ body }: Character): boolean {
  return body.anatomy.body === 'humanoid';
}

/** A rig that came from another program has axes of its own. */
function wasFitted({ labels }: Character): boolean {
  return labels.axes.length === 0;
}

function withClips(character: Character, chosen: number[]): Character {
  const clips = chosen.map((index) => {
    const clip = character.clips[index];
    if (clip) return clip;
    throw new SinewError('bad-input', `There is no clip ${index}; the character has ${character.clips.length}.`);
  });
  return { ...character, clips };
}

function withNames(character: Character, scheme: NameScheme = 'godot'): Outcome {
  const { labels } = character;
  if (scheme === 'godot') return { character, warnings: [] };
  if (areFittedNames(labels.names) || (wasFitted(character) && isHumanoid(character))) {
    return { character: { ...character, labels: { ...labels, names: renamed(labels.names, scheme) } }, warnings: [] };
  }
  const message = 'Only a humanoid that Sinew fitted is renamed, so the joints keep their names.';
  return { character, warnings: warnOf(1, 'names-kept', message) };
}

function inTPose(core: Core, { character, warnings }: Outcome): Outcome {
  if (isHumanoid(character)) return { character: core.inTPose(character), warnings };
  const message = 'Only a humanoid has a T-pose, so the model keeps its own.';
  return { character, warnings: [...warnings, ...warnOf(1, 'pose-kept', message)] };
}

function withEngineAxes(core: Core, { character, warnings }: Outcome): Outcome {
  const { body, labels } = character;
  return {
    character: { ...character, labels: { ...labels, axes: core.engineAxes(body) } },
    warnings,
  };
}

function withoutClips({ character, warnings }: Outcome): Outcome {
  const dropped = warnOf(character.clips.length, 'clips-dropped', 'VRM holds no clips, so they were left out.');
  return { character: { ...character, clips: [] }, warnings: [...warnings, ...dropped] };
}

function withoutTissue({ character, warnings }: Outcome): Outcome {
  const moving = character.anchors.filter(({ maxDisplacement }) => maxDisplacement > 0);
  const message = 'FBX holds no soft tissue unless it is baked, so it was left out.';
  return {
    character: { ...character, anchors: [] },
    warnings: [...warnings, ...warnOf(moving.length, 'tissue-dropped', message)],
  };
}

/** The character as the file will hold it, except that a VRM's writer poses it and hangs its spring bones. */
export function prepareForExport(
  core: Core,
  character: Character,
  format: OutputFormat,
  options: ExportOptions,
): Outcome {
  const { bakeTissue, maxInfluences, names, tPose, clips } = options;
  let outcome = withNames(clips ? withClips(character, clips) : character, names);
  if (format === 'vrm') return withoutClips(outcome);
  if (tPose) outcome = inTPose(core, outcome);
  // An NXA gets no axes, so that its joints can still be moved. Baked joints come after, since no bone should aim at one.
  if (format !== 'nxa' && wasFitted(character)) outcome = withEngineAxes(core, outcome);
  if (!bakeTissue) return format === 'fbx' ? withoutTissue(outcome) : outcome;
  const most = withDefaults(core.defaultBindOptions(), { maxInfluences }).maxInfluences;
  return { ...outcome, character: core.bakeTissue(outcome.character, most) };
}
