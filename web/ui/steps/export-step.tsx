import { AVATAR_LICENCES, type AvatarOptions, VRM_VERSIONS } from '../../formats/avatar-options.ts';
import { foreseenLosses } from '../../formats/foreseen.ts';
import { FINGER_SETS, FRAME_RATES, NAME_SCHEMES, type OutputFormat } from '../../formats/kinds.ts';
import { NOTE_LENGTH } from '../../share/note.ts';
import { Choice, capitalised, named } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { NumberField } from '../controls/number-field.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { Pictures } from '../pictures.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { IncludedClips } from './included-clips.tsx';

const USES: Record<OutputFormat, string> = {
  glb: 'Engines and the web',
  fbx: 'Engines and editors',
  vrm: 'Humanoid avatars',
  nxa: 'To carry on here later',
  bvh: 'Only the motion',
  vrma: 'Motion for any avatar',
};

export const SKELETONS = [
  [undefined, 'Its own'],
  ['unreal', "Unreal 5's mannequin"],
  ['mixamo', "Mixamo's"],
  ['godot', "Godot's humanoid"],
] as const;

function useOptions() {
  const { project } = useStudio();
  const options = project.sidecar.value.exportOptions;
  const set = (change: typeof options, gesture?: string) =>
    project.amend({ exportOptions: { ...project.sidecar.value.exportOptions, ...change } }, gesture);
  return [options, set] as const;
}

function RigOptions() {
  const { character } = useDocument().work;
  const [options, set] = useOptions();
  const isHumanoid = character.body.anatomy.body === 'humanoid';
  return (
    <>
      {(isHumanoid || options.skeleton) && (
        <Choice
          label="Engine skeleton"
          options={SKELETONS}
          value={options.skeleton}
          onChange={(skeleton) => set({ skeleton })}
        />
      )}
      {!options.skeleton && (
        <>
          <Choice
            label="Joint names"
            options={named(NAME_SCHEMES)}
            value={options.names ?? 'godot'}
            onChange={(names) => set({ names })}
          />
          <Toggle label="Re-pose to a T" on={!!options.tPose} onChange={(tPose) => set({ tPose })} />
        </>
      )}
      {character.anchors.length + character.springs.chains.length > 0 && (
        <Toggle
          label="Bake soft tissue and swing into keys"
          on={!!options.bakeTissue}
          onChange={(bakeTissue) => set({ bakeTissue })}
        />
      )}
      {isHumanoid && (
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
    </>
  );
}

function ClipOptions() {
  const [options, set] = useOptions();
  return (
    <>
      <NumberField
        label="Frames a second"
        range={FRAME_RATES}
        placeholder="As keyed"
        value={options.fps}
        onChange={(fps) => set({ fps })}
      />
      <Toggle
        label="Animation only, with no mesh"
        on={!!options.animationOnly}
        onChange={(animationOnly) => set({ animationOnly })}
      />
      <Toggle label="A file for each clip" on={!!options.splitClips} onChange={(splitClips) => set({ splitClips })} />
      <IncludedClips />
    </>
  );
}

function AvatarFields() {
  const [{ avatar = {} }, setOptions] = useOptions();
  const { project } = useStudio();
  const set = (change: AvatarOptions, gesture?: string) => setOptions({ avatar: { ...avatar, ...change } }, gesture);
  const licences = AVATAR_LICENCES.map(
    (name) => [name, name === 'restricted' ? 'Grant nothing' : name.toUpperCase()] as const,
  );
  return (
    <>
      <Choice
        label="Version"
        options={VRM_VERSIONS.map((version) => [version, `VRM ${version}`] as const)}
        value={avatar.version ?? 1}
        onChange={(version) => set({ version })}
      />
      {(['title', 'author'] as const).map((field) => (
        <label key={field} class="field">
          <span>{capitalised(field)}</span>
          <input
            type="text"
            placeholder="As the model has it"
            value={avatar[field] ?? ''}
            onInput={({ currentTarget }) => set({ [field]: currentTarget.value }, field)}
            onBlur={() => project.endGesture()}
          />
        </label>
      ))}
      <Choice
        label="Licence"
        options={[[undefined, 'As the model has it'], ...licences]}
        value={avatar.licence}
        onChange={(licence) => set({ licence })}
      />
      <Toggle label="Eye and jaw joints" on={avatar.face ?? true} onChange={(face) => set({ face })} />
    </>
  );
}

/** What each format would leave out, before it is chosen. */
function Losses() {
  const { exporter } = useStudio();
  const { work } = useDocument();
  const formats = (['glb', 'fbx', 'vrm'] as const).filter(
    (format) => format !== 'vrm' || work.character.body.anatomy.body === 'humanoid',
  );
  const losses = formats.flatMap((format) => {
    const options = exporter.optionsFor(format, work);
    const clips = work.character.clips.filter((_, clip) => options.clips?.includes(clip));
    return foreseenLosses({ ...work.character, clips }, format, options).map(({ message }) => message);
  });
  return losses.length > 0 ? <small>{[...new Set(losses)].join(' ')}</small> : null;
}

export function ExportStep() {
  const { project, exporter } = useStudio();
  const isHumanoid = useDocument().work.character.body.anatomy.body === 'humanoid';
  return (
    <>
      <div class="formats" role="group" aria-label="Download">
        {Object.entries(USES).map(([format, use]) => (
          <button key={format} onClick={() => void exporter.download(format as OutputFormat)}>
            <strong>{format.toUpperCase()}</strong> <small>{use}</small>
          </button>
        ))}
      </div>
      <Losses />
      <More label="Names, pose and clips">
        <RigOptions />
        <ClipOptions />
        <small>An NXA is always whole, whatever is chosen here.</small>
      </More>
      {isHumanoid && (
        <More label="Avatar">
          <AvatarFields />
        </More>
      )}
      <Pictures />
      <label class="stack">
        <span>Note for a reviewer</span>
        <textarea
          rows={2}
          maxLength={NOTE_LENGTH}
          placeholder="What should they look at?"
          value={project.note.value}
          onInput={({ currentTarget }) => project.amend({ note: currentTarget.value }, 'note')}
          onBlur={() => project.endGesture()}
        />
      </label>
      <button onClick={() => void exporter.saveReviewPage()}>Save review page</button>
      <small>
        One HTML file at full quality, which plays offline. It and a link both open on the view you have now.
      </small>
    </>
  );
}
