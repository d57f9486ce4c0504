import { FINGER_SETS, NAME_SCHEMES, type OutputFormat } from '../../formats/kinds.ts';
import { NOTE_LENGTH } from '../../share/note.ts';
import { Choice, named } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { NumberField } from '../controls/number-field.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

const USES: Record<OutputFormat, string> = {
  glb: 'Engines and the web',
  fbx: 'Engines and editors',
  vrm: 'Humanoid avatars',
  nxa: 'To carry on here later',
};

function Options() {
  const { exporter } = useStudio();
  const { character, clipKeys } = useDocument().work;
  const [options, withheld] = [exporter.options.value, exporter.withheld.value];
  const set = (change: typeof options) => (exporter.options.value = { ...options, ...change });
  const include = (key: string, on: boolean) =>
    (exporter.withheld.value = on ? withheld.filter((other) => other !== key) : [...withheld, key]);
  return (
    <>
      <Choice
        label="Joint names"
        options={named(NAME_SCHEMES)}
        value={options.names ?? 'godot'}
        onChange={(names) => set({ names })}
      />
      <Toggle label="Re-pose to a T" on={!!options.tPose} onChange={(tPose) => set({ tPose })} />
      {character.anchors.length + character.springs.chains.length > 0 && (
        <Toggle
          label="Bake soft tissue and swing into keys"
          on={!!options.bakeTissue}
          onChange={(bakeTissue) => set({ bakeTissue })}
        />
      )}
      {character.body.anatomy.body === 'humanoid' && (
        <>
          <Toggle label="Add twist joints" on={!!options.twist} onChange={(twist) => set({ twist })} />
          <Choice
            label="Fingers"
            options={named(FINGER_SETS)}
            value={options.fingers ?? 'full'}
            onChange={(fingers) => set({ fingers })}
          />
        </>
      )}
      <NumberField
        label="Most joints"
        range={[1, 2048]}
        placeholder="No limit"
        value={options.maxJoints}
        onChange={(maxJoints) => set({ maxJoints })}
      />
      {clipKeys.length > 0 && (
        <fieldset class="toggles">
          <legend>Clips to include</legend>
          {clipKeys.map((key, i) => (
            <Toggle
              key={key}
              label={character.clips[i]!.name}
              on={!withheld.includes(key)}
              onChange={(on) => include(key, on)}
            />
          ))}
        </fieldset>
      )}
      <small>An NXA is always whole, whatever is chosen here.</small>
    </>
  );
}

export function ExportStep() {
  const { project, exporter } = useStudio();
  return (
    <>
      <div class="formats" role="group" aria-label="Download">
        {Object.entries(USES).map(([format, use]) => (
          <button key={format} onClick={() => void exporter.download(format as OutputFormat)}>
            <strong>{format.toUpperCase()}</strong> <small>{use}</small>
          </button>
        ))}
      </div>
      <More label="Names, pose and clips">
        <Options />
      </More>
      <label class="stack">
        <span>Note for a reviewer</span>
        <textarea
          rows={2}
          maxLength={NOTE_LENGTH}
          placeholder="What should they look at?"
          value={project.note.value}
          onInput={({ currentTarget }) => (project.note.value = currentTarget.value)}
        />
      </label>
      <button onClick={() => void exporter.saveReviewPage()}>Save review page</button>
      <small>
        One HTML file at full quality, which plays offline. It and a link both open on the view you have now.
      </small>
    </>
  );
}
