import { IconButton } from '../controls/icon-button.tsx';
import { More } from '../controls/more.tsx';
import { useStudio } from '../studio-context.ts';

export function SavedWork() {
  const { autosave, project } = useStudio();
  const others = autosave.saves.value.filter((about) => !autosave.holds(about, project.document.value));
  if (others.length === 0) return null;
  return (
    <More label="Saved work">
      {others.map((about) => (
        <div class="row" key={about.slot}>
          <button class="listed" onClick={() => void autosave.restore(about)}>
            <span>{about.name}</span>{' '}
            <small>
              {!about.edited && 'Not edited · '}
              {new Date(about.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
            </small>
          </button>
          <IconButton
            icon="close"
            label={`Delete ${about.name}`}
            onClick={() =>
              confirm(`Delete the saved work on ${about.name}? This cannot be undone.`) && void autosave.forget(about)
            }
          />
        </div>
      ))}
    </More>
  );
}
