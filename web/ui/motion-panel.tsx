import type { Player } from '../project/player.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { Choice, named } from './choice.tsx';
import { FileButton } from './file-button.tsx';
import { JointMap } from './joint-map.tsx';
import { Toggle } from './toggle.tsx';

function Transport({ player }: { player: Player }) {
  const still = player.duration.value === 0;
  return (
    <div class="row">
      <button class="play" disabled={still} onClick={() => (player.playing.value = !player.playing.value)}>
        {player.playing.value ? 'Pause' : 'Play'}
      </button>
      <input
        type="range"
        aria-label="Time"
        disabled={still}
        max={player.duration.value}
        step={0.01}
        value={player.seconds}
        onInput={({ currentTarget }) => {
          player.playing.value = false;
          player.seek(currentTarget.valueAsNumber);
        }}
      />
    </div>
  );
}

export function MotionPanel({
  project,
  document,
  player,
}: {
  project: Project;
  document: OpenDocument;
  player: Player;
}) {
  const { clips } = document.work.character;
  const options = project.motionOptions.value;
  const setOptions = (change: typeof options) => (project.motionOptions.value = { ...options, ...change });
  return (
    <section aria-label="Motion">
      <h2>Motion</h2>
      {clips.length > 0 && (
        <Choice
          label="Clip"
          options={clips.map(({ name }, i) => [i, name] as const)}
          value={document.clip}
          onChange={(clip) => void project.showClip(clip)}
        />
      )}
      <Transport player={player} />
      <Choice
        label="Generate"
        options={[[undefined, 'Choose a motion…'], ...named(document.repertoire)]}
        value={undefined}
        onChange={(motion) => motion && void project.edit({ kind: 'add-motion', motion, options })}
      />
      <details>
        <summary>More</summary>
        <div class="row">
          <FileButton label="Add from a file…" onPick={(files) => void project.openFiles(files, 'clips')} />
          <button
            disabled={clips.length === 0}
            onClick={() => void project.edit({ kind: 'remove-clip', clip: document.clip })}
          >
            Remove clip
          </button>
        </div>
        <p>Add the next ones:</p>
        <div class="row">
          <Toggle label="In place" on={!!options.inPlace} onChange={(inPlace) => setOptions({ inPlace })} />
          <Toggle label="Mirrored" on={!!options.mirror} onChange={(mirror) => setOptions({ mirror })} />
        </div>
      </details>
      <JointMap project={project} document={document} />
    </section>
  );
}
