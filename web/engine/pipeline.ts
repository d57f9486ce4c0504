// The steps from a mesh to a moving rig. The page and the command both run exactly these.
import type { Core } from './core.ts';
import { type Sample, type Settings, envelopesFor, matchesFor, pinsFor, withDefaults } from './settings.ts';
import type { BindReport, Character, Clip, Fit, JointMatch, Stance, Warning } from './types.ts';

/** A character whose clips to retarget. */
export type Source = Pick<Character, 'labels' | 'clips'> & {
  body: Pick<Character['body'], 'skeleton' | 'frame'>;
  corrections?: JointMatch[];
};
/** That, or the name of a motion to generate. */
export type Motion = string | Source;
export type Stage = 'reading' | 'sculpting' | 'fitting' | 'binding' | 'animating';
export type OnProgress = (stage: Stage, fraction: number) => void;

/** A character, and what the steps so far have found. */
export interface Outcome {
  character: Character;
  warnings: Warning[];
  stance?: Stance;
  fit?: Omit<Fit, 'skeleton' | 'labels' | 'warnings'>;
  bind?: BindReport;
  /** For each joint, the one that drives it in the last source, or -1. */
  jointMap?: { source: Source; drivers: number[] };
}

/** New clips come first, so that a viewer plays them. One whose name is taken gets a number. */
export function withNewClips(existing: Clip[], added: Clip[]): Clip[] {
  const taken = new Set(existing.map((clip) => clip.name));
  const renamed = added.map((clip) => {
    let name = clip.name;
    for (let copy = 2; taken.has(name); copy++) name = `${clip.name} ${copy}`;
    taken.add(name);
    return { ...clip, name };
  });
  return [...renamed, ...existing];
}

export class Pipeline {
  constructor(
    private readonly core: Core,
    private readonly settings: Settings = {},
    private readonly onProgress: OnProgress = () => undefined,
  ) {}

  /** Fits, binds and animates the mesh afresh, whatever rig it came with. With no `motions`, it gets its usual one. */
  rig(input: Outcome, motions?: Motion[]): Outcome {
    this.onProgress('fitting', 0);
    return this.finish(this.fit(this.place(this.withoutRig(input))), motions);
  }

  sample(name: Sample, motions?: Motion[]): Outcome {
    const character = this.sculpt(name);
    const sculpted = { character, warnings: [] };
    return this.finish(character.body.skeleton.parents.length > 0 ? sculpted : this.fit(sculpted), motions);
  }

  /** Upright and unbound. It may come with its skeleton. */
  sculpt(name: Sample): Character {
    const core = this.during('sculpting');
    return { person: core.sculptPerson, dog: core.sculptDog, shark: core.sculptShark }[name]();
  }

  /** Stands the model upright, or only notes how it stands if its placement is to be kept. */
  place(input: Outcome): Outcome {
    const { body } = input.character;
    const { up, forward, metresPerUnit } = this.settings.stance ?? {};
    const stance = this.core.findStance(body, { up, forward, metresPerUnit });
    const character = this.settings.keepPlacement
      ? { ...input.character, body: { ...body, frame: stance.frame } }
      : this.core.standUpright(input.character, stance);
    return { ...input, character, stance };
  }

  bind(input: Outcome): Outcome {
    const { body, labels } = input.character;
    const options = withDefaults(this.core.defaultBindOptions(), this.settings.bind);
    const named = (this.settings.namedEnvelopes ?? []).flatMap((one) => envelopesFor(one, labels));
    const envelopes = [...options.envelopes, ...named];
    const { weights, report } = this.during('binding').bind(body, { ...options, envelopes });
    return { ...input, character: { ...input.character, body: { ...body, weights } }, bind: report };
  }

  /** Replaces any soft tissue that the character has with a humanoid's chest pair. */
  declareSoftTissue(input: Outcome): Outcome {
    const { anchors, warnings } = this.core.measureChest(input.character.body);
    return { ...input, character: { ...input.character, anchors }, warnings: [...input.warnings, ...warnings] };
  }

  addMotions(input: Outcome, motions: Motion[]): Outcome {
    const core = this.during('animating');
    const { body, labels, clips } = input.character;
    const options = withDefaults(core.defaultMotionOptions(), this.settings.motion);
    let { jointMap } = input;
    const added = motions.flatMap((source) => {
      if (typeof source === 'string') return [core.generateMotion(body, source, options)];
      const named = (this.settings.matches ?? []).flatMap((match) => matchesFor(match, source.labels, labels));
      const corrections = [...(source.corrections ?? []), ...named];
      jointMap = { source, drivers: core.matchJoints(source.body, body, corrections) };
      return core.retarget(source.body, source.clips, body, options, corrections);
    });
    return { ...input, character: { ...input.character, clips: withNewClips(clips, added) }, jointMap };
  }

  /** Puts a keyed joint in place of each anchor. */
  bakeSoftTissue(input: Outcome): Outcome {
    const { maxInfluences } = withDefaults(this.core.defaultBindOptions(), this.settings.bind);
    return { ...input, character: this.core.bakeTissue(input.character, maxInfluences) };
  }

  fit(input: Outcome): Outcome {
    const core = this.during('fitting');
    const { body } = input.character;
    const free = core.fitSkeleton(body.mesh, body.frame, this.settings.bodyType);
    const pins = (this.settings.pins ?? []).flatMap((pin) => pinsFor(pin, free.labels));
    const { skeleton, labels, warnings, ...fit } = pins.length > 0 ? this.core.refit(free, body.mesh, pins) : free;
    const character = { ...input.character, body: { ...body, skeleton }, labels };
    return { ...input, character, fit, warnings: [...input.warnings, ...warnings] };
  }

  private finish(input: Outcome, motions: Motion[] | undefined): Outcome {
    const bound = this.bind(input);
    const { body } = bound.character;
    const soft = this.core.bodyTypeOf(body) === 'humanoid' ? this.declareSoftTissue(bound) : bound;
    return this.addMotions(soft, motions ?? this.core.builtInMotions(body).slice(0, 1));
  }

  withoutRig({ character, warnings }: Outcome): Outcome {
    const empty = this.core.emptyCharacter();
    const { body, appearance, foreignSections } = character;
    const bare = { ...empty, body: { ...empty.body, frame: body.frame, mesh: body.mesh }, appearance, foreignSections };
    const count = body.skeleton.parents.length;
    const replaced = {
      code: 'rig-replaced',
      count,
      message: 'The model was rigged afresh, without its own skeleton and clips.',
    };
    return { character: bare, warnings: count > 0 ? [...warnings, replaced] : warnings };
  }

  private during(stage: Stage): Core {
    this.onProgress(stage, 0);
    return this.core.reporting((fraction) => {
      this.onProgress(stage, fraction);
    });
  }
}
