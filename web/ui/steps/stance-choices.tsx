import type { Recipe } from '../../engine/recipe.ts';
import { AXES, BODY_TYPES, METRES_PER_UNIT } from '../../engine/choices.ts';
import { Choice, named } from '../controls/choice.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

const UNITS = Object.entries(METRES_PER_UNIT).map(([name, metres]) => [metres, name] as const);

function automatic(found: string | undefined) {
  return [undefined, found ? `Automatic: ${found}` : 'Automatic'] as const;
}

function axesAcross(other: string | undefined) {
  return AXES.filter((axis) => axis.at(-1) !== other?.at(-1)).map((axis) => [axis, axis] as const);
}

export function FigureChoice() {
  const { project } = useStudio();
  const { given, stance } = useDocument().work.recipe;
  if (!given || given.fit.figures < 2) return null;
  return (
    <Choice
      label="Figure"
      options={Array.from(
        { length: given.fit.figures },
        (_, i) => [i, i === 0 ? '1, the largest' : `${i + 1}`] as const,
      )}
      value={stance?.figure ?? 0}
      onChange={(figure) => void project.edit({ kind: 'refit', choices: { stance: { ...stance, figure } } })}
    />
  );
}

export function StanceChoices() {
  const { project } = useStudio();
  const { recipe, base } = useDocument().work;
  const chosen = recipe.stance ?? {};
  const refit = (choices: Partial<Recipe>) => void project.edit({ kind: 'refit', choices });
  const choose = (change: Recipe['stance']) => refit({ stance: { ...chosen, ...change } });
  const { frame, metresPerUnit } = base.stance ?? {};
  const unit = UNITS.find(([metres]) => metres === metresPerUnit)?.[1];
  return (
    <>
      <Choice
        label="Body"
        options={[automatic(recipe.bodyType ? undefined : base.character.body.anatomy.body), ...named(BODY_TYPES)]}
        value={recipe.bodyType}
        onChange={(bodyType) =>
          recipe.given ? refit({ bodyType }) : void project.edit({ kind: 'correct-body', bodyType })
        }
      />
      <Choice
        label="Up"
        options={[automatic(chosen.up ? undefined : frame?.up), ...axesAcross(chosen.forward)]}
        value={chosen.up}
        onChange={(up) => choose({ up })}
      />
      <Choice
        label="Forward"
        options={[automatic(chosen.forward ? undefined : frame?.forward), ...axesAcross(chosen.up)]}
        value={chosen.forward}
        onChange={(forward) => choose({ forward })}
      />
      <Choice
        label="Unit"
        options={[automatic(chosen.metresPerUnit ? undefined : unit), ...UNITS]}
        value={chosen.metresPerUnit}
        onChange={(metres) => choose({ metresPerUnit: metres })}
      />
      {recipe.given && <button onClick={() => refit({})}>Fit again</button>}
      <small>
        {recipe.given ? 'Each of these starts' : 'Changing an axis or the unit starts'} the skeleton, painting and soft
        tissue again. Undo brings them back.
      </small>
    </>
  );
}
