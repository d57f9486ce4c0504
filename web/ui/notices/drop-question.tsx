import { useEffect, useRef } from 'preact/hooks';
import { counted } from '../../engine/summary.ts';
import { useStudio } from '../studio-context.ts';
import { Notice } from './notice.tsx';

export function DropQuestion() {
  const { question } = useStudio().opener;
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), [question.value]);
  if (!question.value) return null;
  const { names, openModels, clips } = question.value;
  const one = names.length === 1;
  const answers = (
    <div class="actions">
      <button ref={first} class="primary" onClick={() => void openModels()}>
        {one ? 'Open its model' : 'Open their models'}
      </button>
      {clips && (
        <button onClick={() => void clips.add()}>{`Add ${one ? 'its' : 'their'} clips to ${clips.for}`}</button>
      )}
    </div>
  );
  return (
    <Notice extra={answers} onDismiss={() => (question.value = undefined)}>
      <strong>{one ? names[0] : counted(names.length, 'file')}</strong> {one ? 'has a model' : 'have models'}
      {clips ? ' and clips. Which did you mean?' : ' too.'}
    </Notice>
  );
}
