// What is done to a character on its way out, whatever then writes it.
import type { Core } from '../engine/core.ts';
import { withDefaults } from '../engine/choices.ts';
import { SinewError } from '../engine/errors.ts';
import type { Character, Fingers, Warning } from '../engine/types.ts';
import { areFittedNames, renamed } from './joint-names.ts';
import type { NameScheme, OutputFormat } from './kinds.ts';
import { warnOf } from './model.ts';

export interface ExportOptions {
  /** Puts a keyed joint in place of each anchor, and keys in place of springs. A VRM gets spring bones either way. */
  bakeTissue?: boolean;
  /** How many joints may move a vertex once the tissue is baked. */
  maxInfluences?: number;
  /** For a humanoid that Sinew fitted. */
  names?: NameScheme;
  /** Binds a humanoid anew in a T. A VRM is always so. */
  tPose?: boolean;
  /** Gives a humanoid's forearms, upper arms and thighs twist joints. */
  twist?: boolean;
  fingers?: Fingers;
  /** The file has no more than this, counting those that are added for it. */
  maxJoints?: number;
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
  const still = 'FBX holds no springs unless they are baked, so their joints do not swing.';
  return {
    character: { ...character, anchors: [], springs: { chains: [], colliders: [] } },
    warnings: [
      ...warnings,
      ...warnOf(moving.length, 'tissue-dropped', message),
      ...warnOf(character.springs.chains.length, 'springs-dropped', still),
    ],
  };
}

function withLimbs(core: Core, character: Character, { twist, fingers }: ExportOptions): Outcome {
  const handed = fingers ? core.withFingers(character, fingers) : character;
  if (twist && isHumanoid(character)) return { character: core.withTwistJoints(handed), warnings: [] };
  const message = 'Only a humanoid is given twist joints.';
  return { character: handed, warnings: warnOf(twist ? 1 : 0, 'no-twist', message) };
}

function withinBudget(core: Core, outcome: Outcome, maxJoints: number | undefined): Outcome {
  if (maxJoints === undefined) return outcome;
  const character = core.withinJointBudget(outcome.character, maxJoints);
  const lost = character.body.anatomy.body !== outcome.character.body.anatomy.body;
  const message = `So few joints do not make a ${outcome.character.body.anatomy.body}, and engines will not take it for one.`;
  return { character, warnings: [...outcome.warnings, ...warnOf(lost ? 1 : 0, 'body-incomplete', message)] };
}

/** Its writer adds joints for spring bones, and fewer chains need fewer of those. */
function avatarWithinBudget(core: Core, outcome: Outcome, maxJoints: number | undefined): Outcome {
  if (maxJoints === undefined || !isHumanoid(outcome.character)) return outcome;
  for (let room = maxJoints; ;) {
    const within = withinBudget(core, outcome, Math.max(room, 1));
    if (!isHumanoid(within.character))
      throw new SinewError('unsupported', `This avatar and its spring bones need more than ${maxJoints} joints.`);
    const { body, anchors, springs } = within.character;
    const added = 2 * anchors.filter(({ maxDisplacement }) => maxDisplacement > 0).length + springs.chains.length;
    const excess = body.skeleton.parents.length + added - maxJoints;
    if (excess <= 0) return within;
    room = body.skeleton.parents.length - Math.ceil(excess / 2);
  }
}

/** The character as the file will hold it, except that a VRM's writer poses it and hangs its spring bones. */
export function prepareForExport(
  core: Core,
  character: Character,
  format: OutputFormat,
  options: ExportOptions,
): Outcome {
  const { bakeTissue, maxInfluences, maxJoints, names, tPose, clips } = options;
  const limbed = withLimbs(core, clips ? withClips(character, clips) : character, options);
  const named = withNames(limbed.character, names);
  let outcome = { ...named, warnings: [...limbed.warnings, ...named.warnings] };
  if (format === 'vrm') return avatarWithinBudget(core, withoutClips(outcome), maxJoints);
  if (tPose) outcome = inTPose(core, outcome);
  // An NXA gets no axes, so that its joints can still be moved. Baked joints come after, since no bone should aim at one.
  if (format !== 'nxa' && wasFitted(character)) outcome = withEngineAxes(core, outcome);
  if (!bakeTissue) return withinBudget(core, format === 'fbx' ? withoutTissue(outcome) : outcome, maxJoints);
  const most = withDefaults(core.defaultBindOptions(), { maxInfluences }).maxInfluences;
  return withinBudget(core, { ...outcome, character: core.bakeTissue(outcome.character, most) }, maxJoints);
}
