import { useState } from 'preact/hooks';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

/** A list of more than this many is searched and scrolled. */
const FEW = 8;

/** Which clips an export has. All and None act on those that the search has found. */
export function IncludedClips() {
  const { project } = useStudio();
  const { work, sidecar } = useDocument();
  const [search, setSearch] = useState('');
  const clips = work.clipKeys.map((key, i) => {
    return { key, name: work.character.clips[i]!.name, on: !sidecar.withheld.includes(key) };
  });
  if (clips.length === 0) return null;

  const words = clips.length > FEW ? (search.toLowerCase().match(/\S+/g) ?? []) : [];
  const found = clips.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  const include = (chosen: typeof clips, on: boolean) => {
    const keys = chosen.filter((clip) => clip.on !== on).map(({ key }) => key);
    const others = sidecar.withheld.filter((key) => !keys.includes(key));
    if (keys.length > 0) project.amend({ withheld: on ? others : [...others, ...keys] });
  };
  return (
    <fieldset class="included-clips">
      <legend>
        Clips to include{' '}
        {clips.length > 1 && (
          <small aria-live="polite">{`${clips.filter(({ on }) => on).length} of ${clips.length}`}</small>
        )}
      </legend>
      {clips.length > FEW && (
        <div class="row">
          <input
            type="search"
            aria-label="Search clips"
            placeholder="Search clips"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
          <button class="snug" onClick={() => include(found, true)}>
            All
          </button>
          <button class="snug" onClick={() => include(found, false)}>
            None
          </button>
        </div>
      )}
      {found.length === 0 && <small>No clip has that in its name.</small>}
      <div class={clips.length > FEW ? 'toggles long' : 'toggles'}>
        {found.map((clip) => (
          <Toggle key={clip.key} label={clip.name} on={clip.on} onChange={(on) => include([clip], on)} />
        ))}
      </div>
    </fieldset>
  );
}
