// The ways to put another version of a rig beside the open one.
import { FileButton } from './controls/file-button.tsx';
import { SingleButton } from './controls/single-button.tsx';
import { useStudio } from './studio-context.ts';

export function VersionFromLink() {
  const { versions } = useStudio();
  const request = versions.request.value;
  return (
    <>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void versions.openLink(new FormData(event.currentTarget).get('link') as string);
        }}
      >
        <input
          name="link"
          aria-label="The other version's link"
          placeholder="Paste a link"
          autocomplete="off"
          required
        />
        <button class="snug">Compare</button>
      </form>
      {request && (
        <>
          <small role="status">
            That link's model is at <strong>{request.host}</strong>. Fetching it shows that site your network address.
          </small>
          <button onClick={() => void request.allow()}>Fetch the other model</button>
        </>
      )}
    </>
  );
}

function VersionFromSaves() {
  const { versions, autosave, project } = useStudio();
  const saves = autosave.saves.value.filter((about) => !autosave.holds(about, project.document.value));
  if (saves.length === 0) return null;
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const chosen = new FormData(event.currentTarget).get('slot');
        void versions.openSaved(saves.find(({ slot }) => slot === chosen)!);
      }}
    >
      <select name="slot" aria-label="A saved version">
        {saves.map(({ slot, name, savedAt }) => (
          <option key={slot} value={slot}>
            {name} · {new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
          </option>
        ))}
      </select>
      <button class="snug" aria-label="Compare with the saved version">
        Compare
      </button>
    </form>
  );
}

export function VersionSources() {
  const { versions } = useStudio();
  return (
    <>
      <div class="row">
        <SingleButton title="To compare your next edits with" onPress={() => versions.keep()}>
          Keep this version
        </SingleButton>
        <FileButton label="A rigged file…" onPick={(files) => void versions.openFiles(files)} />
      </div>
      <VersionFromSaves />
      <VersionFromLink />
    </>
  );
}
