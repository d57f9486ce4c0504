import { SAMPLES } from '../../engine/choices.ts';
import { hasHandiwork } from '../../engine/handiwork.ts';
import { counted, summarise } from '../../engine/summary.ts';
import { warningsOf } from '../../engine/work.ts';
import { FolderButton } from '../cast/cast-entry.tsx';
import { Choice, named } from '../controls/choice.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { More } from '../controls/more.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { VersionSources } from '../versions.tsx';
import { SavedWork } from './saved-work.tsx';

export const KEEPS = [
  ['rig', 'Keep its rig'],
  ['skeleton', 'Keep only its skeleton'],
  ['nothing', 'Start over'],
] as const;

function Facts() {
  const { project } = useStudio();
  const { work } = useDocument();
  const { triangles, parts, images } = summarise(work.character);
  const counts = [
    [triangles, 'triangle'],
    [parts, 'part'],
    [images, 'texture'],
  ] as const;
  const { origin = {}, character } = work.original;
  const { skeleton, weights } = character.body;
  return (
    <>
      <p>{counts.flatMap(([count, noun]) => (count > 0 ? [counted(count, noun)] : [])).join(' · ')}</p>
      {skeleton.parents.length > 0 && !('sample' in origin) && (
        <>
          <Choice
            label="Its own rig"
            options={KEEPS.filter(([keep]) => keep !== 'rig' || weights.length > 0)}
            value={work.recipe.keep}
            onChange={(keep) => void project.edit({ kind: 'refit', choices: { keep } })}
          />
          {hasHandiwork(work) && (
            <small>
              {work.recipe.keep === 'nothing'
                ? 'Its own skeleton has other joints, so going back to it'
                : 'Starting over fits other joints, so it'}{' '}
              discards your joint edits, painting and soft tissue.
            </small>
          )}
        </>
      )}
      {warningsOf(work).map(({ message }, i) => (
        <p class="warning" key={i}>
          {message}
        </p>
      ))}
    </>
  );
}

function AddressForm() {
  const { opener } = useStudio();
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        void opener.openUrl(new URL(new FormData(event.currentTarget).get('address') as string));
      }}
    >
      <input type="url" name="address" aria-label="The model's URL" placeholder="https://…/hero.glb" required />
      <button class="snug">Open</button>
    </form>
  );
}

export function ModelStep() {
  const { project, opener } = useStudio();
  const open = !!project.document.value;
  return (
    <>
      <div class="well stack">
        <p>Drop a model anywhere, and it is rigged. So is a folder of them.</p>
        <div class="actions">
          <FileButton label="Open a file…" onPick={(files) => void opener.openFiles(files, 'model')} />
          <FolderButton onPick={(files) => void opener.openFiles(files, 'model')} />
        </div>
        <small>GLB, glTF, VRM, FBX, OBJ, STL, PLY, DAE, NXA, ZIP</small>
      </div>
      <div class="field" role="group" aria-label="Samples">
        <span>Or try</span>
        <div class="row">
          {named(SAMPLES).map(([sample, text]) => (
            <button key={sample} onClick={() => void opener.openSample(sample)}>
              {text}
            </button>
          ))}
        </div>
      </div>
      {open && <Facts />}
      <More label="Open from a URL">
        <AddressForm />
      </More>
      {open && (
        <More label="Replace the mesh">
          <p>A revised mesh takes over this skeleton, with its clips, painting and soft tissue.</p>
          <FileButton label="Choose the revised mesh…" onPick={(files) => void opener.replaceMesh(files)} />
        </More>
      )}
      {open && (
        <More label="Bind another mesh to this rig">
          <p>It takes its weights from the mesh that it lies over. The rig is then kept as it is now.</p>
          <FileButton label="Add an outfit or hair…" onPick={(files) => void opener.transfer(files, false)} />
          <FileButton label="Swap in an outfit or LOD…" onPick={(files) => void opener.transfer(files, true)} />
        </More>
      )}
      {open && (
        <More label="Compare with another version">
          <VersionSources />
        </More>
      )}
      <SavedWork />
    </>
  );
}
