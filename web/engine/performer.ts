import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type { AddedMotion, ReadyClips } from './recipe.ts';
import { type Rig, jointsIn } from './rig.ts';
import { withDefaults } from './settings.ts';
import type { Body, Clip } from './types.ts';
import type { Performance } from './work.ts';

/** Makes the clips for a body whose skeleton may have been edited. */
export class Performer {
  /** The skeleton that motions are made for. If edits have hidden a body's limbs, it is the one from before them. */
  private readonly model: { body: Body; rig: Rig };

  constructor(
    private readonly core: Core,
    body: Body,
    private readonly rig: Rig,
    base: Rig,
  ) {
    const limbless = ({ skeleton }: Rig) => core.bodyTypeOf({ skeleton, frame: body.frame }) === 'creature';
    this.model = { body, rig };
    if (!limbless(rig) || limbless(base)) return;
    const weights = core.carryWeights(body.weights, rig.skeleton, base.skeleton, jointsIn(rig, base.keys));
    this.model = { body: { ...body, skeleton: base.skeleton, weights }, rig: base };
  }

  repertoire(): string[] {
    return this.core.builtInMotions(this.model.body);
  }

  perform({ id, motion, options: given, corrections }: AddedMotion): Performance {
    const { core } = this;
    const { body, rig } = this.model;
    const options = withDefaults(core.defaultMotionOptions(), given);
    const done = (clips: Clip[]) => ({ id, clips: this.carried({ ...rig, clips }), warnings: [] });
    if (typeof motion === 'string') return done([core.generateMotion(body, motion, options)]);
    if ('keys' in motion) return { id, clips: this.carried(motion), warnings: [] };

    const matches = corrections
      .map(({ target, source }) => ({ target: rig.keys.indexOf(target), source }))
      .filter(({ target }) => target >= 0);
    const drivers = core.matchJoints(motion.body, body, matches);
    return {
      ...done(core.retarget(motion.body, motion.clips, body, options, matches)),
      drivers: jointsIn(rig, this.rig.keys).map((joint) => drivers[joint] ?? -1),
    };
  }

  /** For a motion that was added earlier, and that the skeleton may since have outgrown. */
  performAgain(added: AddedMotion): Performance {
    try {
      return this.perform(added);
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      const message = `A motion was left out. ${error.message}`;
      return { id: added.id, clips: [], warnings: [{ code: 'motion-dropped', count: 1, message }] };
    }
  }

  private carried({ skeleton, keys, clips }: ReadyClips): Clip[] {
    if (skeleton.positions === this.rig.skeleton.positions || clips.length === 0) return clips;
    return this.core.carryClips(clips, skeleton, this.rig.skeleton, jointsIn({ keys }, this.rig.keys));
  }
}
