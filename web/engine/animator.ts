import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import type { AddedMotion, ReadyClips } from './recipe.ts';
import { type FindJoints, type Rig, freeName, jointsIn, jointsKeyed } from './rig.ts';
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

  perform({ id, motion, options: given, corrections }: AddedMotion, findJoints: FindJoints): Performance {
    const { core } = this;
    const { body, rig } = this.model;
    const options = withDefaults(core.defaultMotionOptions(), given);
    const done = (clips: Clip[]) => ({ id, clips: this.carried({ ...rig, clips }), warnings: [] });
    if (typeof motion === 'string') return done([core.generateMotion(body, motion, options)]);
    if ('keys' in motion) return { id, clips: this.carried(motion), warnings: [] };

    const matches = corrections.flatMap(({ target: key, source }) =>
      findJoints(rig, key, 'The rig has').map((target) => ({ target, source })),
    );
    const drivers = core.matchJoints(motion.body, body, matches);
    return {
      ...done(core.retarget(motion.body, motion.clips, body, options, matches)),
      drivers: jointsIn(rig, this.rig.keys).map((joint) => drivers[joint] ?? -1),
    };
  }

  /** For a motion that was added earlier, and that the skeleton may since have outgrown. */
  performAgain(added: AddedMotion): Performance {
    try {
      return this.perform(added, jointsKeyed);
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

/** The latest come first, so that a viewer plays them. The oldest keep their names, and a later one may get a number. */
export function listClips(performances: Performance[], removed: string[]): { clips: Clip[]; clipKeys: string[] } {
  const groups = [...new Set(performances.map(({ id }) => id))].map((id) =>
    performances
      .flatMap((performance) => (performance.id === id ? performance.clips : []))
      .map((clip, i) => ({ clip, key: `${id}/${i}` }))
      .filter(({ key }) => !removed.includes(key)),
  );
  const taken = new Set(groups.at(-1)!.map(({ clip }) => clip.name));
  for (const entry of groups.slice(0, -1).reverse().flat()) {
    entry.clip = { ...entry.clip, name: freeName(entry.clip.name, taken) };
    taken.add(entry.clip.name);
  }
  return { clips: groups.flat().map(({ clip }) => clip), clipKeys: groups.flat().map(({ key }) => key) };
}
