import { Choice, named } from '../controls/choice.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { More } from '../controls/more.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { HandPosing } from './hand-posing.tsx';
import { JointMap } from './joint-map.tsx';

export function MotionStep() {
  const { project, opener } = useStudio();
  const { work, preview } = useDocument();
  const { clip } = preview;
  const options = opener.motionOptions.value;
  const setOptions = (change: typeof options) => (opener.motionOptions.value = { ...options, ...change });
  return (
    <>
      {clip !== undefined && (
        <Choice
          label="Clip"
          options={work.character.clips.map(({ name }, i) => [work.clipKeys[i]!, name] as const)}
          value={clip}
          onChange={(key) => void project.showClip(key)}
        />
      )}
      <Choice
        label="Generate"
        options={[[undefined, 'Choose a motion…'], ...named(work.repertoire)]}
        value={undefined}
        onChange={(motion) => motion && void project.edit({ kind: 'add-motion', motion, options })}
      />
      <div class="row">
        <FileButton label="Add from a file…" onPick={(files) => void opener.openFiles(files, 'clips')} />
        <button disabled={clip === undefined} onClick={() => void project.edit({ kind: 'remove-clip', clip: clip! })}>
          Remove clip
        </button>
      </div>
      <HandPosing />
      <More label="For the next clips">
        <div class="toggles">
          <Toggle label="In place" on={!!options.inPlace} onChange={(inPlace) => setOptions({ inPlace })} />
          <Toggle label="Mirrored" on={!!options.mirror} onChange={(mirror) => setOptions({ mirror })} />
        </div>
      </More>
      <JointMap />
    </>
  );
}
