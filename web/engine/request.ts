// The recipe for one step that the command or the library is asked for.
import { SinewError } from './errors.ts';
import { type Keep, type Motion, type Recipe, type Source, type Tissue, blankRecipe } from './recipe.ts';
import { jointsNamed } from './rig.ts';
import type { MotionOptions, Role } from './types.ts';

/** With no source, the joint only moves with its parent. */
export interface NamedMatch {
  target: string;
  source?: string;
}

/** Joints are given by name. What is left out takes its default. */
export interface Request extends Pick<
  Recipe,
  'stance' | 'keepPlacement' | 'bodyType' | 'markers' | 'attachments' | 'binding' | 'springs' | 'clipEdits'
> {
  roles?: { key: string; role: Role }[];
  /** Without them, a model that is rigged afresh gets its usual gait. */
  motions?: Motion[];
  motionOptions?: Partial<MotionOptions>;
  matches?: NamedMatch[];
  tissue?: Partial<Tissue>;
}

/** Of several files, a match is for those that have its joint. It is refused if none has. */
function correctionsOf(motion: Source, { target, source: name }: NamedMatch, all: Motion[]) {
  if (name === undefined) return [{ target, source: -1 }];
  const has = (other: Motion) => typeof other !== 'string' && other.labels.names.includes(name);
  if (!has(motion) && all.some(has)) return [];
  const owner = `${motion.file === undefined ? '' : `${motion.file}: `}The motion has`;
  const [source, another] = jointsNamed(motion, name, owner);
  if (another !== undefined) throw new SinewError('bad-input', `${owner} several joints named "${name}".`);
  return [{ target, source: source! }];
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
    motions: (motions ?? []).map((motion, _, all) => {
      const corrections =
        typeof motion === 'string' ? [] : matches.flatMap((match) => correctionsOf(motion, match, all));
      return { id: 'added', motion, options, corrections };
    }),
  };
}
