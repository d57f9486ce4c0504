// The recipe for one step that the command or the library is asked for.
import { SinewError } from './errors.ts';
import { type Keep, type Motion, type Recipe, type Tissue, blankRecipe } from './recipe.ts';
import { jointsNamed } from './rig.ts';
import type { MotionOptions, Role } from './types.ts';

/** With no source, the joint only moves with its parent. */
export interface NamedMatch {
  target: string;
  source?: string;
}

/** Joints are given by name. What is left out takes its default. */
export interface Request extends Pick<Recipe, 'stance' | 'keepPlacement' | 'bodyType' | 'markers' | 'binding'> {
  roles?: { key: string; role: Role }[];
  /** Without them, a model that is rigged afresh gets its usual gait. */
  motions?: Motion[];
  motionOptions?: Partial<MotionOptions>;
  matches?: NamedMatch[];
  tissue?: Partial<Tissue>;
}

function correctionOf(motion: Exclude<Motion, string>, { target, source: name }: NamedMatch) {
  const [source = -1, another] = name === undefined ? [] : jointsNamed(motion, name, 'The motion has');
  if (another !== undefined) throw new SinewError('bad-input', `The motion has several joints named "${name!}".`);
  return { target, source };
}

export function recipeFor(keep: Keep, request: Request): Recipe {
  const { roles = [], motions, motionOptions: options = {}, matches = [], tissue, ...choices } = request;
  const blank = blankRecipe(keep);
  return {
    ...blank,
    ...choices,
    joints: roles,
    tissue: { ...blank.tissue, ...tissue },
    gait: keep === 'rig' || motions ? null : options,
    // They share an id, so that their clips keep the order in which they were asked for.
    motions: (motions ?? []).map((motion) => {
      const corrections = typeof motion === 'string' ? [] : matches.map((match) => correctionOf(motion, match));
      return { id: 'added', motion, options, corrections };
    }),
  };
}
