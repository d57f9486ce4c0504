// The steps from a mesh to a moving rig. The page and the command both run exactly these.
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type {
  BindOptions,
  BindReport,
  Character,
  Clip,
  Envelope,
  MotionOptions,
  Stance,
  StanceOverrides,
  Warning,
} from './types.ts';

export const BIND_METHODS = [
  'heat',
  'geodesic',
  'surface',
  'envelope',
  'nearest',
] as const satisfies BindOptions['method'][];
export const FALLOFFS = ['fixed', 'flexible', 'linear', 'parabolic'] as const satisfies Envelope['falloff'][];
export const SAMPLES = ['person'] as const;
export const BUILT_IN_MOTIONS = ['walk'] as const;
export const DEFAULT_MOTIONS: (typeof BUILT_IN_MOTIONS)[number][] = ['walk'];

export type Sample = (typeof SAMPLES)[number];
/** A motion to generate, or a character whose clips to retarget. */
export type Motion = (typeof BUILT_IN_MOTIONS)[number] | Character;
export type Stage = 'reading' | 'sculpting' | 'fitting' | 'binding' | 'animating';
export type OnProgress = (stage: Stage, fraction: number) => void;

/** An envelope for the joints with this name, or for all. */
export type NamedEnvelope = Omit<Envelope, 'joint'> & { name?: string };

/** What is left out takes the core's default. */
export interface Settings {
  stance?: Partial<StanceOverrides>;
  keepPlacement?: boolean;
  bind?: Partial<BindOptions>;
  /** These follow `bind.envelopes`, once there are joints for the names to mean. */
  namedEnvelopes?: NamedEnvelope[];
  motion?: Partial<MotionOptions>;
}

/** A character, and what the steps so far have found. */
export interface Outcome {
  character: Character;
  warnings: Warning[];
  stance?: Stance;
  bind?: BindReport;
}

function withDefaults<Options extends object>(defaults: Options, given: Partial<Options> = {}): Options {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function envelopesFor({ name, ...shape }: NamedEnvelope, { labels }: Character): Envelope[] {
  if (name === undefined) return [{ joint: undefined, ...shape }];
  const joints = labels.names.flatMap((other, joint) => (other === name ? [joint] : []));
  if (joints.length === 0)
    throw new SinewError('bad-input', `There is no joint "${name}"; sinew inspect --json lists them.`);
  return joints.map((joint) => ({ joint, ...shape }));
}

/** New clips come first, so that a viewer plays them. One whose name is taken gets a number. */
function withNewClips(existing: Clip[], added: Clip[]): Clip[] {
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

  /** Fits, binds and animates the mesh afresh, whatever rig it came with. */
  rig(input: Outcome, motions: Motion[] = DEFAULT_MOTIONS): Outcome {
    const core = this.during('fitting');
    const placed = this.place(this.withoutRig(input));
    const { body } = placed.character;
    const { skeleton, labels, warnings } = core.fitHumanoid(body.mesh, body.frame);
    const character = { ...placed.character, body: { ...body, skeleton }, labels };
    return this.finish({ ...placed, character, warnings: [...placed.warnings, ...warnings] }, motions);
  }

  sample(name: Sample, motions: Motion[] = DEFAULT_MOTIONS): Outcome {
    const core = this.during('sculpting');
    const sculptors: Record<Sample, () => Character> = { person: core.sculptPerson };
    return this.finish({ character: sculptors[name](), warnings: [] }, motions);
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
    const { body } = input.character;
    const options = withDefaults(this.core.defaultBindOptions(), this.settings.bind);
    const named = (this.settings.namedEnvelopes ?? []).flatMap((one) => envelopesFor(one, input.character));
    const envelopes = [...options.envelopes, ...named];
    const { weights, report } = this.during('binding').bind(body, { ...options, envelopes });
    return { ...input, character: { ...input.character, body: { ...body, weights } }, bind: report };
  }

  /** Replaces any soft tissue that the character has. */
  declareSoftTissue(input: Outcome): Outcome {
    const { anchors, warnings } = this.core.measureChest(input.character.body);
    return { ...input, character: { ...input.character, anchors }, warnings: [...input.warnings, ...warnings] };
  }

  addMotions(input: Outcome, motions: Motion[]): Outcome {
    const core = this.during('animating');
    const { body, clips } = input.character;
    const options = withDefaults(core.defaultMotionOptions(), this.settings.motion);
    const added = motions.flatMap((motion) =>
      motion === 'walk' ? [core.generateWalk(body, options)] : core.retarget(motion.body, motion.clips, body, options),
    );
    return { ...input, character: { ...input.character, clips: withNewClips(clips, added) } };
  }

  private finish(input: Outcome, motions: Motion[]): Outcome {
    return this.addMotions(this.declareSoftTissue(this.bind(input)), motions);
  }

  private withoutRig({ character, warnings }: Outcome): Outcome {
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
