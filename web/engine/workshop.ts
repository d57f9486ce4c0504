// Makes a character from a model and a recipe. The result depends on those two alone: earlier work only saves time.
import type { Core } from './core.ts';
import { NUMBERS_PER_POSE } from './layout.ts';
import { Performer } from './performer.ts';
import { type OnProgress, type Outcome, Pipeline, withNewClips } from './pipeline.ts';
import type { AddedMotion, Recipe } from './recipe.ts';
import { type Rig, changedRig, jointsIn, rigOf } from './rig.ts';
import { type Settings, withDefaults } from './settings.ts';
import type { Body, Character } from './types.ts';
import { type Original, type Work, anchorsOf } from './work.ts';

export class Workshop {
  constructor(
    private readonly core: Core,
    private readonly onProgress: OnProgress = () => undefined,
  ) {}

  /** A `draft` is a glimpse of a gesture under way, and keeps the last work's clips and soft tissue. */
  make(original: Original, recipe: Recipe, last?: Work, draft = false): Work {
    const unless = (earlier: Work | undefined, ...choices: (keyof Recipe)[]) =>
      choices.every((choice) => earlier?.recipe[choice] === recipe[choice]) ? earlier : undefined;
    const sameBase = unless(last?.original === original ? last : undefined, 'keep', 'stance', 'bodyType');
    const sameRig = unless(sameBase, 'joints');
    const sameWeights = unless(sameRig, 'binding');
    const settled = draft ? last : sameWeights;

    const base = sameBase?.base ?? this.baseOf(original, recipe);
    const rig = sameRig?.rig ?? changedRig(rigOf(base.character), recipe.joints);
    const unpainted = sameWeights?.unpainted ?? this.weigh(base.character, rig, recipe);
    const body = { ...base.character.body, skeleton: rig.skeleton, weights: unpainted.weights };
    const chest = settled?.chest ?? this.chestOf(base.character, body, recipe);
    const motion = unless(settled, 'motions') ?? this.perform(original, base.character, body, rig, recipe, settled);

    const { on, firmness } = recipe.tissue;
    const anchors = on ? anchorsOf({ recipe, chest }).map((anchor) => this.core.atFirmness(anchor, firmness)) : [];
    const { clips, clipKeys } = listClips(motion.performances, recipe.removedClips);
    const character = {
      ...base.character,
      body: { ...body, weights: this.paint(body, rig, recipe, sameWeights) },
      labels: rig.labels,
      anchors,
      clips,
      loosePoses: this.loosePoses(base.character, rig),
    };
    const { repertoire, performances } = motion;
    return { original, recipe, base, rig, unpainted, chest, repertoire, performances, character, clipKeys };
  }

  bindOptions({ binding }: Recipe, rig: Rig): Settings['bind'] {
    const envelopes = binding?.envelopes
      ?.map(({ joint, falloff, strength }) => ({
        joint: joint === undefined ? undefined : rig.keys.indexOf(joint),
        falloff,
        strength,
      }))
      .filter(({ joint }) => joint !== -1);
    return { ...binding, envelopes };
  }

  private pipeline(settings: Settings = {}): Pipeline {
    return new Pipeline(this.core, settings, this.onProgress);
  }

  private baseOf({ character, warnings, placed }: Original, { keep, stance, bodyType }: Recipe): Outcome {
    this.onProgress('fitting', 0);
    const pipeline = this.pipeline({ stance, bodyType });
    const kept = keep === 'nothing' ? pipeline.withoutRig({ character, warnings }).character : character;
    const upright = placed && !stance ? { character: kept, warnings } : pipeline.place({ character: kept, warnings });
    return keep === 'nothing' ? pipeline.fit(upright) : upright;
  }

  private weigh(base: Character, rig: Rig, recipe: Recipe): Work['unpainted'] {
    const { weights, skeleton } = base.body;
    if (recipe.keep === 'rig' && !recipe.binding) {
      if (recipe.joints.length === 0) return { weights };
      return { weights: this.core.carryWeights(weights, skeleton, rig.skeleton, jointsIn(rigOf(base), rig.keys)) };
    }
    const character = { ...base, body: { ...base.body, skeleton: rig.skeleton } };
    const bound = this.pipeline({ bind: this.bindOptions(recipe, rig) }).bind({ character, warnings: [] });
    return { weights: bound.character.body.weights, report: bound.bind };
  }

  private paint(body: Body, rig: Rig, { strokes, binding }: Recipe, last: Work | undefined): Body['weights'] {
    const before = last?.recipe.strokes.every((stroke, i) => stroke === strokes[i]) ? last : undefined;
    const weights = before?.character.body.weights ?? body.weights;
    const pending = strokes
      .slice(before?.recipe.strokes.length)
      .map((stroke) => ({
        ...stroke,
        joint: rig.keys.indexOf(stroke.joint),
        dabs: new Float64Array(stroke.dabs),
        locked: jointsIn(rig, stroke.locked).filter((joint) => joint >= 0),
      }))
      .filter(({ joint }) => joint >= 0);
    if (pending.length === 0) return weights;
    const { maxInfluences } = withDefaults(this.core.defaultBindOptions(), { maxInfluences: binding?.maxInfluences });
    return this.core.paint({ ...body, weights }, pending, maxInfluences);
  }

  private chestOf({ anchors }: Character, body: Body, { keep }: Recipe): Work['chest'] {
    const asItCame = anchors.length > 0 || keep === 'rig' || this.core.bodyTypeOf(body) !== 'humanoid';
    return asItCame ? { anchors, warnings: [] } : this.core.measureChest(body);
  }

  private perform(original: Original, base: Character, body: Body, rig: Rig, recipe: Recipe, last: Work | undefined) {
    this.onProgress('animating', 0);
    const own = rigOf(base);
    const performer = new Performer(this.core, body, rig, own);
    const repertoire = last?.repertoire ?? performer.repertoire();
    // A saved character that has no clips is meant to have none.
    const still = base.clips.length === 0 && !(recipe.keep === 'rig' && original.placed);
    const first: AddedMotion = {
      id: 'first',
      motion: still ? repertoire[0]! : { skeleton: own.skeleton, keys: own.keys, clips: base.clips },
      options: {},
      corrections: [],
    };
    const performances = [...recipe.motions, first].map((added) => {
      if (!last) return performer.performAgain(added);
      const known = added === first || last.recipe.motions.includes(added);
      return known ? last.performances.find(({ id }) => id === added.id)! : performer.perform(added);
    });
    return { repertoire, performances };
  }

  private loosePoses(base: Character, rig: Rig): Character['loosePoses'] {
    const own = rigOf(base);
    if (base.loosePoses.length === 0 || own.skeleton.positions === rig.skeleton.positions) return base.loosePoses;
    const count = base.loosePoses.length / NUMBERS_PER_POSE / own.keys.length;
    const times = Float64Array.from({ length: count }, (_, pose) => pose / 1e5);
    const asClip = { name: '', loops: false, times, poses: base.loosePoses };
    return this.core.carryClips([asClip], own.skeleton, rig.skeleton, jointsIn(own, rig.keys))[0]!.poses;
  }
}

/** The oldest keep their names, and a later one whose name is taken gets a number. */
function listClips(performances: Work['performances'], removed: string[]) {
  const listed = performances.map(({ id, clips }) =>
    clips.map((clip, i) => ({ clip, key: `${id}/${i}` })).filter(({ key }) => !removed.includes(key)),
  );
  const [oldest = [], ...later] = listed.map((group) => group.map(({ clip }) => clip)).reverse();
  return { clips: later.reduce(withNewClips, oldest), clipKeys: listed.flat().map(({ key }) => key) };
}
