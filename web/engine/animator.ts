import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { GAME_SET, gameMotionsAmong, refusalOfAll } from './motions.ts';
import type { AddedMotion, ReadyClips } from './recipe.ts';
import { type FindJoints, type Rig, jointsIn, jointsKeyed } from './rig.ts';
import { withDefaults } from './choices.ts';
import type { Body, Clip } from './types.ts';
import type { Performance } from './work.ts';

/** Makes the clips for a body whose skeleton may have been edited. */
export class Animator {
  /** The skeleton that motions are made for. If a limb's joint has been deleted, it is the one from before that. */
  private readonly model: { body: Body; rig: Rig };

  constructor(
    private readonly core: Core,
    body: Body,
    private readonly rig: Rig,
    base: Rig,
  ) {
    this.model = { body, rig };
    if (!rig.shortfall || base.anatomy.body === 'creature') return;
    const weights = core.carryWeights(body.weights, rig.skeleton, base.skeleton, jointsIn(rig, base.keys));
    this.model = { body: { ...body, skeleton: base.skeleton, anatomy: base.anatomy, weights }, rig: base };
  }

  repertoire(): string[] {
    return this.rig.keys.length > 0 ? this.core.builtInMotions(this.model.rig) : [];
  }

  perform(added: AddedMotion, findJoints: FindJoints): Performance {
    const outcome = this.attempt(added, findJoints);
    if (outcome instanceof SinewError) throw outcome;
    return outcome;
  }

  /** For a motion that was added earlier, and that the skeleton may since have outgrown. */
  performAgain(added: AddedMotion): Performance {
    const outcome = this.attempt(added, jointsKeyed);
    return outcome instanceof SinewError ? dropped(added.id, outcome) : outcome;
  }

  /** Goes on past a motion that cannot be used, unless none can. `unread` are those whose files did not open. */
  performAll(motions: AddedMotion[], unread: SinewError[], findJoints: FindJoints): Performance[] {
    const outcomes = [...motions.map((added) => this.attempt(added, findJoints)), ...unread];
    const refusals = outcomes.filter((outcome) => outcome instanceof SinewError);
    if (refusals.length > 0 && refusals.length === outcomes.length) throw refusalOfAll(refusals);
    return outcomes.map((outcome) => (outcome instanceof SinewError ? dropped(motions[0]!.id, outcome) : outcome));
  }

  /** A refusal of the motion is given back, with its file's name. A correction that names no joint is thrown. */
  private attempt(added: AddedMotion, findJoints: FindJoints): Performance | SinewError {
    const { motion, corrections } = added;
    const { file, warnings = [] } = typeof motion === 'object' && 'body' in motion ? motion : {};
    const blamed = (message: string) => (file === undefined ? message : `${file}: ${message}`);
    const matches = corrections.flatMap(({ target: key, source }) =>
      findJoints(this.model.rig, key, 'The rig has').map((target) => ({ target, source })),
    );
    try {
      const notes = warnings.map((warning) => ({ ...warning, message: blamed(warning.message) }));
      return { id: added.id, ...this.clipsOf(added, matches), warnings: notes };
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      return new SinewError(error.code, blamed(error.message));
    }
  }

  private clipsOf({ motion, options: given }: AddedMotion, matches: Parameters<Core['matchJoints']>[2]) {
    const { core } = this;
    const { body, rig } = this.model;
    const options = withDefaults(core.defaultMotionOptions(), given);
    if (typeof motion === 'string') {
      const names = motion === GAME_SET ? gameMotionsAmong(core.builtInMotions(rig)) : [motion];
      return { clips: this.carried({ ...rig, clips: names.map((name) => core.generateMotion(body, name, options)) }) };
    }
    if ('keys' in motion) return { clips: this.carried(motion) };

    const drivers = core.matchJoints(motion.body, body, matches);
    return {
      clips: this.carried({ ...rig, clips: core.retarget(motion.body, motion.clips, body, options, matches) }),
      drivers: jointsIn(rig, this.rig.keys).map((joint) => drivers[joint] ?? -1),
    };
  }

  private carried({ skeleton, keys, clips }: ReadyClips): Clip[] {
    if (skeleton.positions === this.rig.skeleton.positions || clips.length === 0) return clips;
    return this.core.carryClips(clips, skeleton, this.rig.skeleton, jointsIn({ keys }, this.rig.keys));
  }
}

function dropped(id: string, { message }: SinewError): Performance {
  return {
    id,
    clips: [],
    warnings: [{ code: 'motion-dropped', count: 1, message: `A motion was left out. ${message}` }],
  };
}
