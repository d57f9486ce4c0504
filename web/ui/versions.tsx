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

export function VersionSources() {
  const { versions, autosave, project } = useStudio();
  const saves = autosave.saves.value.filter((about) => !autosave.holds(about, project.document.value));
  return (
    <>
      <div class="row">
        <SingleButton title="To compare your next edits with" onPress={() => versions.keep()}>
          Keep this version
        </SingleButton>
        <FileButton label="A rigged file…" onPick={(files) => void versions.openFiles(files)} />
      </div>
      <VersionFromLink />
      {saves.map((about) => (
        <button class="listed" key={about.slot} onClick={() => void versions.openSaved(about)}>
          <span>Beside {about.name}</span>{' '}
          <small>
            {new Date(about.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
          </small>
        </button>
      ))}
    </>
  );
}
