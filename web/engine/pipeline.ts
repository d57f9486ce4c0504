// Makes a character from a model and a recipe, for the page, the command and the library alike. The result depends on
// those two alone: earlier work only saves time.
import { Animator } from './animator.ts';
import { attachOptionsOf, finishedSprings, requireSprings } from './attachments.ts';
import { type Sample, withDefaults } from './choices.ts';
import { ClipList } from './clip-list.ts';
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { type Descent, clipsKept } from './kept-keys.ts';
import { keptIn, nodesOnRig, withKept, withStanceKept } from './kept.ts';
import { NUMBERS_PER_POSE } from './layout.ts';
import { type OnProgress, during } from './progress.ts';
import { type AddedMotion, type Keep, OWN_MOTION, type Recipe } from './recipe.ts';
import { type FindJoints, type Rig, changedRig, jointsIn, jointsKeyed, jointsNamed, rigOf } from './rig.ts';
import { strokesOn } from './strokes.ts';
import { finishedAnchors, startingTissue } from './tissue.ts';
import type { Body, Character, Stance } from './types.ts';
import type { Original, Work } from './work.ts';

export interface PipelineOptions {
  onProgress?: OnProgress;
  /** Nobody is there to see what was left out, so what cannot be done is refused. A joint is known by its name. */
  unattended?: boolean;
  /** For such a run: why each of the motion files that are not in its recipe could not be read. */
  unreadMotions?: SinewError[];
}

/** Only the mesh, how it looks and how it stands. */
export function withoutRig(core: Core, { body, appearance, foreignSections }: Character): Character {
  const empty = core.emptyCharacter();
  const anatomy = { ...empty.body.anatomy, upright: body.anatomy.upright };
  return { ...empty, body: { ...empty.body, anatomy, mesh: body.mesh }, appearance, foreignSections };
}

export class Pipeline {
  private readonly findJoints: FindJoints;

  constructor(
    private readonly core: Core,
    private readonly options: PipelineOptions = {},
  ) {
    this.findJoints = options.unattended ? jointsNamed : jointsKeyed;
  }

  /** Upright and unbound. It may come with its skeleton. */
  sculpt(sample: Sample): { original: Original; keep: Keep } {
    const core = during('sculpting', this.core, this.options.onProgress);
    const character = { person: core.sculptPerson, dog: core.sculptDog, shark: core.sculptShark }[sample]();
    const keep = character.body.skeleton.parents.length > 0 ? 'skeleton' : 'nothing';
    return { original: { character, warnings: [], placed: true, origin: { sample } }, keep };
  }

  /** A `draft` is a glimpse of a gesture under way, and keeps the last work's clips and soft tissue. */
  run(original: Original, asked: Recipe, last?: Work, draft = false): Work {
    const unless = (earlier: Work | undefined, ...choices: (keyof Recipe)[]) =>
      choices.every((choice) => earlier?.recipe[choice] === asked[choice]) ? earlier : undefined;
    const sameBase = unless(
      last?.original === original ? last : undefined,
      'keep',
      'stance',
      'given',
      'markers',
      'attachments',
    );
    const sameRig = unless(sameBase, 'joints', 'bodyType');
    const sameWeights = unless(sameRig, 'binding');
    const settled = draft ? last : sameWeights;

    const { base, recipe } = sameBase ? { base: sameBase.base, recipe: asked } : this.begin(original, asked, last);
    const rig = sameRig?.rig ?? this.rig(base.character, recipe);
    const { skeleton, anatomy, labels } = rig;
    const unpainted = sameWeights?.unpainted ?? this.weigh(base.character, rig, recipe);
    const body = { ...base.character.body, skeleton, anatomy, weights: unpainted.weights };
    const chest = settled?.chest ?? startingTissue(this.core, body, base.character.anchors, recipe);
    const { repertoire, performances } =
      unless(settled, 'motions', 'gait') ?? this.animate(original, base.character, body, rig, recipe, settled);
    const { clips, descents, ...listed } = new ClipList(this.core, rig, this.options.unattended).of(
      performances,
      recipe,
      settled,
    );
    if (this.options.unattended) requireSprings(base, rig, recipe.springs ?? []);
    const character = {
      ...base.character,
      body: { ...body, weights: this.paint(body, rig, recipe, sameWeights) },
      springs:
        unless(sameWeights, 'springs')?.character.springs ??
        finishedSprings(this.core, base, body, rig, recipe.springs ?? []),
      labels,
      anchors: finishedAnchors(this.core, body, chest.anchors, recipe.tissue),
      clips: anatomy.roles.includes('twist') ? clips.map((clip) => this.core.withTwistDriven(rig, clip)) : clips,
      loosePoses: this.loosePoses(base.character, rig),
      foreignSections:
        (draft ? last?.character : undefined)?.foreignSections ??
        this.sections(base.character, rig, recipe, clips, descents),
    };
    return { original, recipe, base, rig, unpainted, chest, repertoire, performances, character, ...listed };
  }

  /** `base` is the character as it came or was fitted, before its joints were edited. */
  bind(base: Character, rig: Rig, recipe: Recipe): Work['unpainted'] {
    const { binding = {}, given } = recipe;
    const envelopes = binding.envelopes?.flatMap(({ joint: key, falloff, strength }) =>
      (key === undefined ? [undefined] : this.findJoints(rig, key, 'There is')).map((joint) => {
        return { joint, falloff, strength };
      }),
    );
    const options = withDefaults(this.core.defaultBindOptions(), { ...binding, envelopes });
    const core = during('binding', this.core, this.options.onProgress);
    const body = { ...base.body, skeleton: rig.skeleton, anatomy: rig.anatomy };
    if (!given) {
      const springs = core.carrySprings(
        base.springs,
        base.body.skeleton,
        rig.skeleton,
        jointsIn(rigOf(base), rig.keys),
      );
      return core.bind({ ...body, weights: this.carriedWeights(base, rig, recipe) }, options, springs);
    }
    const attaching = attachOptionsOf(base.appearance, given.fit, recipe);
    const { labels, ...dressed } = this.core.dressedRig(body.mesh, given.fit, attaching);
    return core.bindDressed(body, jointsIn(rigOf({ body: dressed, labels }), rig.keys), given.fit, attaching, options);
  }

  /** Stands the model upright and gives it a skeleton. One that is fitted goes into the recipe, and stays there. */
  private begin(original: Original, recipe: Recipe, last: Work | undefined): Pick<Work, 'base' | 'recipe'> {
    const { character: model, warnings, placed } = original;
    const fits = recipe.keep === 'nothing';
    const core = fits ? during('fitting', this.core, this.options.onProgress) : this.core;
    const kept = fits ? withoutRig(core, model) : model;
    const { up, forward, metresPerUnit, figure } = recipe.stance ?? {};
    const findsStance = !recipe.given && !recipe.markedOn && (!placed || recipe.stance);
    const stance = findsStance
      ? core.findStance(kept.body, { up, forward, metresPerUnit, figure })
      : (recipe.given?.stance ?? recipe.markedOn);
    const stood = fits && last?.original === original && last.base.stance === stance ? last.base.character : undefined;
    const character = stood ? withoutRig(core, stood) : stance ? this.stand(kept, stance, recipe) : kept;
    if (!fits) return { base: { character, warnings, stance }, recipe };

    const {
      mesh,
      anatomy: { upright },
    } = character.body;
    const { bodyType: type, markers = [] } = recipe;
    const given = recipe.given ?? { stance, fit: core.fitSkeleton(mesh, upright, { type, figure, markers }) };
    const attaching = attachOptionsOf(character.appearance, given.fit, recipe);
    const { skeleton, anatomy, labels, springs, ...found } = core.dressedRig(mesh, given.fit, attaching);
    const count = this.options.unattended ? model.body.skeleton.parents.length : 0;
    const message = 'The model was rigged afresh, without its own skeleton and clips.';
    const base = {
      character: { ...character, body: { ...character.body, skeleton, anatomy }, labels, springs },
      ...found,
      warnings: [...warnings, ...(count > 0 ? [{ code: 'rig-replaced', count, message }] : []), ...given.fit.warnings],
      stance,
    };
    return { base, recipe: { ...recipe, given } };
  }

  private stand(character: Character, stance: Stance, { keepPlacement }: Recipe): Character {
    if (!keepPlacement) return withStanceKept(this.core.standUpright(character, stance), stance);
    const { body } = character;
    return { ...character, body: { ...body, anatomy: this.core.standingAs(body, stance.frame) } };
  }

  private rig(base: Character, { keep, bodyType, joints }: Recipe): Rig {
    const own = rigOf(base);
    const corrected = keep === 'nothing' || bodyType === own.anatomy.body ? undefined : bodyType;
    const anatomy = corrected ? this.core.readAnatomy(base.body, corrected) : own.anatomy;
    const changes = this.options.unattended
      ? joints.flatMap((change) =>
          jointsNamed(own, change.key, 'There is').map((j) => ({ ...change, key: own.keys[j]! })),
        )
      : joints;
    const rig = changedRig(this.core, { ...own, anatomy }, corrected ?? anatomy.body, changes);
    if (rig.shortfall && this.options.unattended) throw new SinewError('bad-input', rig.shortfall);
    return rig;
  }

  private weigh(base: Character, rig: Rig, recipe: Recipe): Work['unpainted'] {
    const binds = recipe.keep !== 'rig' || recipe.binding;
    return binds ? this.bind(base, rig, recipe) : { weights: this.carriedWeights(base, rig, recipe) };
  }

  private carriedWeights(base: Character, rig: Rig, { joints }: Recipe): Body['weights'] {
    const { weights, skeleton } = base.body;
    if (joints.length === 0 || weights.length === 0) return weights;
    return this.core.carryWeights(weights, skeleton, rig.skeleton, jointsIn(rigOf(base), rig.keys));
  }

  private paint(body: Body, rig: Rig, { strokes, binding }: Recipe, last: Work | undefined): Body['weights'] {
    const before = last?.recipe.strokes.every((stroke, i) => stroke === strokes[i]) ? last : undefined;
    const weights = before?.character.body.weights ?? body.weights;
    const pending = strokesOn(rig, strokes.slice(before?.recipe.strokes.length));
    if (pending.length === 0) return weights;
    const { maxInfluences } = withDefaults(this.core.defaultBindOptions(), { maxInfluences: binding?.maxInfluences });
    return this.core.paint({ ...body, weights }, pending, maxInfluences);
  }

  private animate(original: Original, base: Character, body: Body, rig: Rig, recipe: Recipe, last: Work | undefined) {
    const own = rigOf(base);
    const animator = new Animator(during('animating', this.core, this.options.onProgress), body, rig, own);
    const repertoire = last?.repertoire ?? animator.repertoire();
    // A saved character that has no clips is meant to have none.
    const { gait = recipe.keep === 'rig' && original.placed ? null : {} } = recipe;
    const ownClips = { skeleton: own.skeleton, keys: own.keys, clips: base.clips };
    const motion = gait && base.clips.length === 0 ? repertoire[0]! : ownClips;
    const first: AddedMotion = { id: OWN_MOTION, motion, options: gait ?? {}, corrections: [] };
    const { unattended, unreadMotions = [] } = this.options;
    if (unattended) {
      const added = animator.performAll(recipe.motions, unreadMotions, jointsNamed);
      return { repertoire, performances: [...added, animator.perform(first, jointsNamed)] };
    }
    const sameFirst = last?.recipe.gait === recipe.gait ? last?.performances.at(-1) : undefined;
    const performances = [...recipe.motions, first].map((added) => {
      if (!last) return animator.performAgain(added);
      const known = added === first ? sameFirst : last.performances[last.recipe.motions.indexOf(added)];
      return known ?? animator.perform(added, jointsKeyed);
    });
    return { repertoire, performances };
  }

  /** What the file had beyond a character follows its joints and its clips. */
  private sections(base: Character, rig: Rig, { keep }: Recipe, clips: Character['clips'], descents: Descent[]) {
    const kept = keptIn(base);
    if (!kept) return base.foreignSections;
    const nodes = nodesOnRig(kept, keep === 'nothing' ? undefined : rigOf(base), rig);
    return withKept(base, { ...kept, nodes, clips: clipsKept(kept, base.clips, clips, descents) }).foreignSections;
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
