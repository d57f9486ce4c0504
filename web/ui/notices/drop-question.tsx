import { counted } from '../../engine/summary.ts';
import { useStudio } from '../studio-context.ts';
import { Notice } from './notice.tsx';

export function DropQuestion() {
  const { question } = useStudio().opener;
  if (!question.value) return null;
  const { names, openModels, clips } = question.value;
  const one = names.length === 1;
  const actions = {
    [one ? 'Open its model' : 'Open their models']: openModels,
    ...(clips && { [`Add ${one ? 'its' : 'their'} clips to ${clips.for}`]: clips.add }),
  };
  return (
    <Notice actions={actions} onDismiss={() => (question.value = undefined)}>
      <strong>{one ? names[0] : counted(names.length, 'file')}</strong> {one ? 'has a model' : 'have models'}
      {clips ? ' and clips. Which did you mean?' : ' too.'}
    </Notice>
  );
}
