import { BIND_METHODS } from '../../engine/choices.ts';
import { Choice, named } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { BindAccount } from './bind-account.tsx';
import { Brushes } from './brushes.tsx';
import { Comparison } from './comparison.tsx';
import { Envelopes } from './envelopes.tsx';
import { JointChoice } from './joint-choice.tsx';

export function WeightsStep() {
  const { project } = useStudio();
  const { recipe, unpainted } = useDocument().work;
  const method = unpainted.report?.method;
  const own = recipe.keep === 'rig' ? [[undefined, 'Its own'] as const] : [];
  return (
    <>
      <JointChoice label="Bone" />
      <Brushes />
      <More label="Method">
        <Choice
          label="Weigh by"
          options={[...own, ...named(BIND_METHODS)]}
          value={method}
          onChange={(chosen) =>
            void project.edit({ kind: 'rebind', binding: chosen && { ...recipe.binding, method: chosen } })
          }
        />
        {method === 'envelope' && <Envelopes />}
      </More>
      <More label="Compare">
        <Comparison />
      </More>
      <More label="How it was bound">
        <BindAccount />
      </More>
    </>
  );
}
