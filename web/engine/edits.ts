// The changes that the page makes to an open character.
import { withDeclared } from './attachments.ts';
import type { Core } from './core.ts';
import { SinewError } from './errors.ts';
import { type JointEdit, JointEditor } from './joint-edits.ts';
import { pointAt } from './layout.ts';
import { type Marking, markersOf } from './markers.ts';
import { type MotionEdit, motionsThrough, refuseNewlySkipped, withMotionEdit } from './motion-edits.ts';
import { Pipeline, withoutRig } from './pipeline.ts';
import type { OnProgress } from './progress.ts';
import {
  type Attachments,
  type Binding,
  type Declared,
  type EditedAnchor,
  type Recipe,
  type SpringChoice,
  type Stroke,
  type Tissue,
  blankRecipe,
  rounded,
} from './recipe.ts';
import { withTwins } from './strokes.ts';
import { idleMessage } from './tissue.ts';
import type { Anchor, BodyType, Filing, Point, Stance } from './types.ts';
import { type Original, type Work, anchorsOf } from './work.ts';

export type Edit =
  | JointEdit
  | MotionEdit
  /**
   * Begins again from the model, and keeps only the motions, their edits and the way of binding. Between its own
   * weights and computed ones the skeleton is the same, so all is kept.
   */
  | { kind: 'refit'; choices: Partial<Pick<Recipe, 'keep' | 'stance' | 'bodyType'>> }
  /** Likewise, from markers. */
  | { kind: 'place-markers'; marking: Marking }
  /** For a skeleton that came with the model. */
  | { kind: 'correct-body'; bodyType: BodyType | undefined }
  | { kind: 'replace-mesh'; model: Pick<Original, 'character' | 'warnings'> }
  | { kind: 'declare'; declared: Declared }
  | { kind: 'set-attachments'; attachments: Attachments }
  | { kind: 'set-spring'; choice: SpringChoice }
  | { kind: 'rebind'; binding: Binding | undefined }
  | { kind: 'paint'; stroke: Omit<Stroke, 'locked' | 'twin'> }
  | { kind: 'clear-paint' }
  | { kind: 'set-tissue'; tissue: Partial<Tissue> }
  /** Without a number, every anchor. It keeps what an edit just before it did to the other fields. */
  | { kind: 'change-anchor'; anchor?: number; change: Partial<EditedAnchor> }
  | { kind: 'remove-anchor'; anchor: number }
  | { kind: 'measure-chest' }
  /** Moves an anchor to a point of the skin, or adds one there. */
  | { kind: 'place-anchor'; point: Point; anchor?: number };

export const AS_FILED: Stance = { frame: { up: 'y', forward: 'z' }, metresPerUnit: 1 };

export class Editor {
  private readonly pipeline: Pipeline;

  constructor(
    private readonly core: Core,
    onProgress?: OnProgress,
  ) {
    this.pipeline = new Pipeline(core, { onProgress });
  }

  apply(work: Work, edit: Edit, draft = false): Work {
    const pinned = (recipe: Recipe) => withTwins(this.core, work.rig, recipe);
    if (edit.kind === 'replace-mesh') return this.replaceMesh({ ...work, recipe: pinned(work.recipe) }, edit.model);
    const revised = this.pipeline.run(work.original, pinned(this.revise(work, edit)), work, draft);
    refuseNewlySkipped(work, revised);
    return revised;
  }

  private revise(work: Work, edit: Exclude<Edit, { kind: 'replace-mesh' }>): Recipe {
    const { recipe } = work;
    const withTissue = (tissue: Partial<Tissue>) => {
      this.refuseIdle(work, tissue.anchors ?? []);
      return { ...recipe, tissue: { ...recipe.tissue, ...tissue } };
    };
    switch (edit.kind) {
      case 'refit':
        return refitted(work, edit.choices);
      case 'place-markers':
        return this.marked(work, edit.marking);
      case 'correct-body':
        return { ...recipe, bodyType: edit.bodyType };
      case 'declare':
        return withDeclared(recipe, edit.declared);
      case 'set-attachments':
        return { ...recipe, attachments: { ...recipe.attachments, ...edit.attachments } };
      case 'set-spring':
        return { ...recipe, springs: [...(recipe.springs ?? []), edit.choice] };
      case 'rebind':
        return { ...recipe, binding: edit.binding };
      case 'paint': {
        const { dabs, radius } = edit.stroke;
        const stroke = { ...edit.stroke, dabs: dabs.map(rounded), radius: rounded(radius), locked: recipe.locked };
        if (stroke.tool !== 'smooth' && recipe.locked.includes(stroke.joint))
          throw new SinewError('bad-input', 'That bone is locked; unlock it to paint it.');
        return { ...recipe, strokes: [...recipe.strokes, stroke] };
      }
      case 'clear-paint':
        return { ...recipe, strokes: [] };
      case 'add-motion':
      case 'vary-motion':
      case 'correct-map':
      case 'remove-clip':
      case 'edit-clip':
      case 'keep-pose':
      case 'drop-clip-edit':
        return withMotionEdit(work, edit);
      case 'set-tissue':
        return withTissue(edit.tissue);
      case 'change-anchor':
        return withTissue({
          anchors: anchorsOf(work).map((one, i) => ((edit.anchor ?? i) === i ? { ...one, ...edit.change } : one)),
        });
      case 'remove-anchor':
        return withTissue({ anchors: anchorsOf(work).toSpliced(edit.anchor, 1) });
      case 'measure-chest': {
        const { anchors, warnings } = this.core.measureChest(work.character.body);
        if (anchors.length === 0) throw new SinewError('unsupported', warnings[0]?.message ?? 'It has no chest.');
        return withTissue({ anchors, on: true });
      }
      case 'place-anchor':
        return withTissue({ anchors: this.placeAnchor(work, edit.point, edit.anchor), on: true });
      default:
        return new JointEditor(this.core, work).apply(edit);
    }
  }

  private marked(work: Work, marking: Marking): Recipe {
    const markers = markersOf(this.core, work, marking);
    const { stance } = work.base;
    const turned = this.core.stoodAsMarked({ stance: stance ?? AS_FILED, markers }, work.original.character.body.mesh);
    const marked = { markers: turned?.markers ?? markers, markedOn: turned?.stance ?? stance };
    return refitted(work, { keep: 'nothing', bodyType: marking.body, ...marked });
  }

  /** One that was out of reach as it came does not stand in the way of an edit to another. */
  private refuseIdle(work: Work, anchors: Anchor[]): void {
    const placeOf = ({ position, radius }: Anchor) => [...position, radius].join();
    const known = new Set(anchorsOf(work).map(placeOf));
    const idle = anchors.findIndex(
      (one) => !known.has(placeOf(one)) && !this.core.reachesSkin(work.character.body, one),
    );
    if (idle >= 0) throw new SinewError('bad-input', idleMessage(idle));
  }

  private placeAnchor(work: Work, point: Point, index: number | undefined): Anchor[] {
    const placed = this.core.anchorAt(work.character.body, point.map(rounded) as Point);
    const anchors = anchorsOf(work);
    if (index === undefined) return [...anchors, placed];
    return anchors.with(index, { ...anchors[index]!, position: placed.position, side: placed.side });
  }

  /** The new mesh becomes a model that came with the old one's skeleton, clips and soft tissue. */
  private replaceMesh(work: Work, { character: model, warnings }: Pick<Original, 'character' | 'warnings'>): Work {
    const { core } = this;
    const old = work.base.character;
    const bare = withoutRig(core, model);
    const found = core.findStance(bare.body, {
      up: undefined,
      forward: undefined,
      metresPerUnit: undefined,
      figure: undefined,
    });
    const { character: laid, filing, matches } = core.layOver(bare, found, old.body, filingOf(work));

    const body = { ...laid.body, skeleton: old.body.skeleton, anatomy: old.body.anatomy };
    const character = { ...old, body, appearance: laid.appearance, anchors: work.chest.anchors };
    const message = 'The new mesh does not lie where the old one did, so the skeleton may not fit it.';
    const misfit = matches ? [] : [{ code: 'mesh-differs', count: 1, message }];
    const bodyType = work.recipe.given ? undefined : work.recipe.bodyType;
    const recipe: Recipe = {
      ...work.recipe,
      keep: 'skeleton',
      stance: undefined,
      bodyType,
      given: undefined,
      markedOn: undefined,
    };
    return this.pipeline.run({ character, warnings: [...warnings, ...misfit], placed: true, filing }, recipe);
  }
}

export function filingOf({ original, base }: Work): Filing {
  if (original.filing && !base.stance) return original.filing;
  const [filed, placed] = [original, base].map(({ character }) => pointAt(character.body.mesh.positions, 0));
  return {
    stance: base.stance ?? AS_FILED,
    filed: filed!,
    placed: placed!,
  };
}

function refitted(work: Work, choices: Partial<Recipe>): Recipe {
  const { keep, stance, bodyType, binding } = work.recipe;
  const { keep: asked = 'nothing', ...others } = choices;
  if (keep !== 'nothing' && asked !== 'nothing' && Object.keys(others).length === 0)
    return { ...work.recipe, keep: asked, binding: asked === 'rig' ? undefined : binding };
  const recipe = { ...blankRecipe(keep), stance, bodyType: choices.keep ? undefined : bodyType, ...choices };
  const envelopes = binding?.envelopes?.filter(({ joint }) => joint === undefined);
  return {
    ...recipe,
    binding: recipe.keep === 'rig' ? undefined : binding && { ...binding, envelopes },
    ...motionsThrough(work, recipe.keep),
  };
}
