// The changes that the page makes to an open character.
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { type Motion, type OnProgress, type Outcome, Pipeline } from './pipeline.ts';
import type { Settings } from './settings.ts';
import type { Anchor, Character, JointMatch, MotionOptions } from './types.ts';

/** Soft tissue as the user set it. The character carries what that comes to. */
export interface Tissue {
  anchors: Anchor[];
  firmness: number;
  on: boolean;
}

/** A character, and all that is needed to make it again with other choices. */
export interface Work extends Outcome {
  /** The model as it came, if it was rigged here. */
  original?: Outcome;
  settings: Settings;
  /** Those that the user added, the latest last. */
  added: { motion: Motion; options: Partial<MotionOptions> }[];
  tissue: Tissue;
}

export type Edit =
  | { kind: 'refit'; settings: Pick<Settings, 'stance' | 'bodyType' | 'pins'> }
  | { kind: 'rebind'; options: Settings['bind'] }
  | { kind: 'add-motion'; motion: Motion; options: Partial<MotionOptions> }
  | { kind: 'correct-map'; match: JointMatch }
  | { kind: 'remove-clip'; clip: number }
  | { kind: 'set-tissue'; tissue: Partial<Tissue> }
  /** Moves an anchor to a vertex, or adds one there. */
  | { kind: 'place-anchor'; vertex: number; anchor?: number };

export function workOn(outcome: Outcome, original?: Outcome): Work {
  return {
    ...outcome,
    original,
    settings: {},
    added: [],
    tissue: { anchors: outcome.character.anchors, firmness: 0, on: true },
  };
}

export class Editor {
  constructor(
    private readonly core: Core,
    private readonly onProgress: OnProgress,
  ) {}

  apply(work: Work, edit: Edit): Work {
    switch (edit.kind) {
      case 'refit':
        return this.refit(work, edit.settings);
      case 'rebind': {
        const settings = { ...work.settings, bind: edit.options };
        return { ...work, ...this.pipeline(settings).bind(work), settings };
      }
      case 'add-motion':
        return this.addMotion(work, edit);
      case 'correct-map':
        return this.correctMap(work, edit.match);
      case 'remove-clip':
        // The joint map is for the clips that came last, which may now be fewer.
        return { ...withClips(work, work.character.clips.toSpliced(edit.clip, 1)), jointMap: undefined, added: [] };
      case 'set-tissue':
        return this.setTissue(work, edit.tissue);
      case 'place-anchor':
        return this.placeAnchor(work, edit.vertex, edit.anchor);
    }
  }

  private pipeline(settings: Settings): Pipeline {
    return new Pipeline(this.core, settings, this.onProgress);
  }

  private addMotion(work: Work, { motion, options }: Work['added'][number]): Work {
    const outcome = this.pipeline({ motion: options }).addMotions({ ...work, jointMap: undefined }, [motion]);
    return { ...work, ...outcome, added: [...work.added, { motion, options }] };
  }

  private correctMap(work: Work, match: JointMatch): Work {
    const last = work.added.at(-1);
    if (!last || typeof last.motion === 'string') return work;
    const { motion, options } = last;
    const without = {
      ...withClips(work, work.character.clips.slice(motion.clips.length)),
      added: work.added.slice(0, -1),
    };
    return this.addMotion(without, {
      motion: { ...motion, corrections: [...(motion.corrections ?? []), match] },
      options,
    });
  }

  /** The added motions are made again. Pins move no skin, so with only those changed the soft tissue stays too. */
  private refit(work: Work, changes: Partial<Settings>): Work {
    const onlyPins = !('stance' in changes || 'bodyType' in changes);
    const renumbered = { pins: [], bind: { ...work.settings.bind, envelopes: [] } };
    const settings = { ...work.settings, ...(onlyPins ? {} : renumbered), ...changes };
    const original = work.original ?? { character: work.character, warnings: [] };
    let redone = { ...workOn(this.pipeline(settings).rig(original), original), settings };
    for (const { motion, options } of work.added) {
      try {
        const uncorrected = onlyPins || typeof motion === 'string' ? motion : { ...motion, corrections: [] };
        redone = this.addMotion(redone, { motion: uncorrected, options });
      } catch (error) {
        if (!(error instanceof SinewError)) throw error;
        redone.warnings = [
          ...redone.warnings,
          { code: 'motion-dropped', count: 1, message: `A motion was left out. ${error.message}` },
        ];
      }
    }
    return onlyPins ? this.setTissue(redone, work.tissue) : redone;
  }

  private setTissue(work: Work, changes: Partial<Tissue>): Work {
    const tissue = { ...work.tissue, ...changes };
    const anchors = tissue.on ? tissue.anchors.map((anchor) => this.core.atFirmness(anchor, tissue.firmness)) : [];
    return { ...work, tissue, character: { ...work.character, anchors } };
  }

  private placeAnchor(work: Work, vertex: number, index: number | undefined): Work {
    const { body } = work.character;
    const [x = NaN, y = NaN, z = NaN] = body.mesh.positions.subarray(3 * vertex);
    const placed = this.core.anchorAt(body, [x, y, z]);
    const { anchors } = work.tissue;
    const moved =
      index === undefined
        ? [...anchors, placed]
        : anchors.with(index, { ...anchors[index]!, position: placed.position, side: placed.side });
    return this.setTissue(work, { anchors: moved, on: true });
  }
}

function withClips(work: Work, clips: Character['clips']): Work {
  return { ...work, character: { ...work.character, clips } };
}
