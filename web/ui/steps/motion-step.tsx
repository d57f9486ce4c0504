import { lackingForGame } from '../../engine/motion-edits.ts';
import { GAME_SET } from '../../engine/motions.ts';
import { motionIdOf } from '../../engine/recipe.ts';
import { Choice } from '../controls/choice.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { More } from '../controls/more.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { ClipEditor } from './clip-editor.tsx';
import { HandPosing } from './hand-posing.tsx';
import { JointMap } from './joint-map.tsx';
import { MotionGallery } from './motion-gallery.tsx';
import { ClipVariations, Variations } from './variations.tsx';

function ShownClip({ clip }: { clip: string }) {
  const { project } = useStudio();
  const { character, clipKeys, performances } = useDocument().work;
  const warnings = performances.find(({ id }) => id === motionIdOf(clip))?.warnings ?? [];
  return (
    <>
      <div class="row">
        <Choice
          label="Clip"
          options={character.clips.map(({ name }, i) => [clipKeys[i]!, name] as const)}
          value={clip}
          onChange={(key) => void project.showClip(key)}
        />
        <SingleButton class="snug" onPress={() => project.edit({ kind: 'remove-clip', clip })}>
          Remove clip
        </SingleButton>
      </div>
      {warnings.map(({ message }) => (
        <p key={message} class="warning">
          {message}
        </p>
      ))}
      <ClipEditor clip={clip} />
      <ClipVariations clip={clip} />
      <JointMap />
    </>
  );
}

export function MotionStep() {
  const { project, opener } = useStudio();
  const { work, preview } = useDocument();
  const options = opener.motionOptions.value;
  const setOptions = (change: typeof options) => (opener.motionOptions.value = { ...options, ...change });
  return (
    <>
      <MotionGallery />
      <div class="row">
        <FileButton label="Add from files…" onPick={(files) => void opener.openFiles(files, 'clips')} />
        <SingleButton
          disabled={lackingForGame(work).length === 0}
          onPress={() => project.edit({ kind: 'add-motion', motion: GAME_SET, options })}
        >
          Add the game set
        </SingleButton>
      </div>
      <More label="For the next clips">
        <div class="toggles">
          <Toggle label="In place" on={!!options.inPlace} onChange={(inPlace) => setOptions({ inPlace })} />
          <Toggle label="Mirrored" on={!!options.mirror} onChange={(mirror) => setOptions({ mirror })} />
        </div>
        <Variations options={options} onChange={setOptions} />
      </More>
      <div class="stack shown-clip">
        {preview.clip !== undefined && <ShownClip clip={preview.clip} />}
        <HandPosing />
      </div>
    </>
  );
}
