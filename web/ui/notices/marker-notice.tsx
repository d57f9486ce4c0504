import { placesToMark } from '../../engine/markers.ts';
import { useStudio } from '../studio-context.ts';
import { Notice } from './notice.tsx';

export function MarkerNotice() {
  const { tools } = useStudio();
  const marking = tools.marking.value;
  if (!marking) return null;
  const { body, clicks, mirrored } = marking;
  const places = placesToMark(marking);
  const change = (changes: Partial<typeof marking>) => () => (tools.marking.value = { ...marking, ...changes });
  const actions =
    clicks.length > 0
      ? { Back: change({ clicks: clicks.slice(0, -1) }) }
      : {
          [body === 'humanoid' ? 'It is an animal' : 'It is a person']: change({
            body: body === 'humanoid' ? 'quadruped' : 'humanoid',
          }),
          [mirrored ? 'Mark both sides' : 'Mirror one side']: change({ mirrored: !mirrored }),
        };
  return (
    <Notice actions={actions} onDismiss={() => tools.putDown()}>
      Click its <strong>{places[clicks.length]!.label}</strong> ({clicks.length + 1} of {places.length}).
    </Notice>
  );
}
