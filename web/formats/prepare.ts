// What is done to a character on its way out, whatever then writes it.
import type { Core } from '../engine/core.ts';
import { withDefaults } from '../engine/choices.ts';
import { SinewError } from '../engine/errors.ts';
import type { Character, Fingers, Warning } from '../engine/types.ts';
import type { AvatarOptions } from './avatar-options.ts';
import { foreseenLosses } from './foreseen.ts';
import { areFittedNames, renamed } from './joint-names.ts';
import { withKeptReoriented } from './kept-axes.ts';
import { type NameScheme, type OutputFormat, isMotionFormat } from './kinds.ts';
import { warnOf } from './model.ts';
import { namer } from './namer.ts';

export interface ExportOptions {
  /** Puts a keyed joint in place of each anchor, and keys in place of springs. A VRM gets spring bones either way. */
  bakeTissue?: boolean;
  /** How many joints may move a vertex once the tissue is baked. */
  maxInfluences?: number;
  /** For a humanoid that Sinew fitted. */
  names?: NameScheme;
  /** Gives any humanoid that engine's own joints, axes and rest pose. It outranks `names`. */
  skeleton?: NameScheme;
  /** Binds a humanoid anew in a T. A VRM is always so. */
  tPose?: boolean;
  /** Gives a humanoid's forearms, upper arms and thighs twist joints. */
  twist?: boolean;
  fingers?: Fingers;
  /** The file has no more than this, counting those that are added for it. */
  maxJoints?: number;
  /** The indices of those to include, in this order. The default is all. */
  clips?: number[];
  /** Resamples every clip to so many keys a second, and to a whole number of frames. */
  fps?: number;
  /** Leaves out all but the skeleton and the clips. A BVH and a VRMA are always so. */
  animationOnly?: boolean;
  /** Puts each clip in such a file of its own. */
  splitClips?: boolean;
  avatar?: AvatarOptions;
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

/** Whether its root is one that Sinew fitted. A rig that has been through a file is known by the axes it was given. */
function hasOwnRoot(core: Core, character: Character): boolean {
  const { body, labels } = character;
  if (wasFitted(character)) return true;
  const joints = body.anatomy.chains.flatMap((chain) => chain.joints);
  const given = core.engineAxes(body);
  const agreement = (joint: number) =>
    [0, 1, 2, 3].reduce((sum, i) => sum + given[4 * joint + i]! * labels.axes[4 * joint + i]!, 0);
  // Adding joints, as baking does, turns the bones that they hang from.
  const alike = joints.filter((joint) => Math.abs(agreement(joint)) > 1 - 1e-6);
  return labels.names[0]?.toLowerCase() === 'root' && alike.length > 0.75 * joints.length;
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

function withLimbs(core: Core, { character, warnings }: Outcome, { twist, fingers }: ExportOptions): Outcome {
  const handed = fingers ? core.withFingers(character, fingers) : character;
  if (twist && isHumanoid(character)) return { character: core.withTwistJoints(handed), warnings };
  const message = 'Only a humanoid is given twist joints.';
  return { character: handed, warnings: [...warnings, ...warnOf(twist ? 1 : 0, 'no-twist', message)] };
}

function onSkeleton(core: Core, given: Character, skeleton: NameScheme, format: OutputFormat): Outcome {
  const engine = skeleton === 'unreal' && format === 'glb' ? 'unreal-through-gltf' : skeleton;
  const { character, merged, sources, posedAxes } = core.onEngineSkeleton(given, engine);
  // The root is made anew.
  const names = merged.filter((joint) => joint > 0).map((joint) => given.labels.names[joint] ?? joint);
  const some = names.length > 6 ? `${names.slice(0, 5).join(', ')} and ${names.length - 5} more` : names.join(', ');
  const message = `The ${skeleton} skeleton has no place for ${some}; any skin of theirs went to the joint above.`;
  // The engine's joints come first, and so keep their names.
  const labels = { ...character.labels, names: character.labels.names.map(namer()) };
  return {
    character: withKeptReoriented(given, { ...character, labels }, sources, posedAxes),
    warnings: warnOf(names.length, 'joints-merged', message),
  };
}

function atFrameRate(core: Core, character: Character, fps: number | undefined): Character {
  if (fps === undefined) return character;
  return { ...character, clips: character.clips.map((clip) => core.atFrameRate(character.body.skeleton, clip, fps)) };
}

/** Importers find a node by its name, and rename or confuse two that share one. */
function withMeshesNamedApart(character: Character): Character {
  const { labels, appearance } = character;
  const taken = new Set(labels.names.filter(Boolean).map((name) => name.toLowerCase()));
  const parts = appearance.parts.map((part) => {
    let { name } = part;
    while (taken.has(name.toLowerCase())) name += '_mesh';
    return { ...part, name };
  });
  return { ...character, appearance: { ...appearance, parts } };
}

/** Its skeleton and its clips, and the sections that hold its file's other nodes and keys. */
export function motionOf(
  core: Core,
  { body: { skeleton, anatomy }, labels, clips, foreignSections }: Character,
): Character {
  const empty = core.emptyCharacter();
  return { ...empty, body: { ...empty.body, skeleton, anatomy }, labels, clips, foreignSections };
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

/** The joints, their names, their axes and the pose that they rest in. */
function rigged(core: Core, character: Character, format: OutputFormat, options: ExportOptions): Outcome {
  const { skeleton, names, tPose } = options;
  const isAvatar = format === 'vrm' || format === 'vrma';
  if (skeleton && isHumanoid(character) && !isAvatar) {
    const outcome = withLimbs(core, onSkeleton(core, character, skeleton, format), options);
    const message = "Unreal's skeleton rests in an A, so it was not put in a T.";
    return {
      ...outcome,
      warnings: [...outcome.warnings, ...warnOf(tPose && skeleton === 'unreal' ? 1 : 0, 'pose-kept', message)],
    };
  }
  const message = isAvatar
    ? "A VRM has human bones of its own, and not an engine's."
    : "Only a humanoid is given an engine's skeleton.";
  const limbed = withLimbs(core, { character, warnings: warnOf(skeleton ? 1 : 0, 'skeleton-kept', message) }, options);
  const named = withNames(limbed.character, names);
  let outcome = { ...named, warnings: [...limbed.warnings, ...named.warnings] };
  if (isAvatar) return outcome;
  if (tPose) outcome = inTPose(core, outcome);
  // An NXA gets no axes, so that its joints can still be moved. Baked joints come after, since no bone should aim at one.
  if (format === 'nxa') return outcome;
  if (wasFitted(character)) outcome = withEngineAxes(core, outcome);
  // Many programs read a position in a BVH only at its root.
  if (format === 'bvh' || !hasOwnRoot(core, character)) return outcome;
  return { ...outcome, character: core.withRootMotion(outcome.character) };
}

function baked(core: Core, character: Character, format: OutputFormat, options: ExportOptions): Character {
  const { bakeTissue, maxInfluences, fps } = options;
  if (!bakeTissue)
    return format === 'fbx' ? { ...character, anchors: [], springs: { chains: [], colliders: [] } } : character;
  const most = withDefaults(core.defaultBindOptions(), { maxInfluences }).maxInfluences;
  // Baking adds a key at each of its own steps.
  return atFrameRate(core, core.bakeTissue(character, most), fps);
}

function requireMotion({ clips }: Character, format: OutputFormat): void {
  if (format === 'vrm') throw new SinewError('unsupported', 'VRM holds no clips; write them as VRMA.');
  if (clips.length === 0) throw new SinewError('unsupported', 'There are no clips to write; add a motion first.');
}

/** The character as the file will hold it, except that a VRM's writer poses it and hangs its spring bones. */
export function prepareForExport(core: Core, whole: Character, format: OutputFormat, options: ExportOptions): Outcome {
  const { maxJoints, clips, fps } = options;
  const chosen = clips ? withClips(whole, clips) : whole;
  const onlyMotion = options.animationOnly || isMotionFormat(format);
  if (onlyMotion) requireMotion(chosen, format);
  const timed = format === 'vrm' ? { ...chosen, clips: [] } : atFrameRate(core, chosen, fps);
  const { character, warnings: ofRig } = rigged(core, timed, format, options);
  const warnings = [...ofRig, ...foreseenLosses(chosen, format, options)];
  if (format === 'vrma') return { character: core.asAvatarMotion(motionOf(core, character)), warnings };

  const within =
    format === 'vrm'
      ? avatarWithinBudget(core, { character, warnings }, maxJoints)
      : withinBudget(core, { character: baked(core, character, format, options), warnings }, maxJoints);
  const named = format === 'nxa' ? within.character : withMeshesNamedApart(within.character);
  return { ...within, character: onlyMotion ? motionOf(core, named) : named };
}
