import { useComputed } from '@preact/signals';
import { type Player, frameAt } from '../../project/player.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Timeline } from './timeline.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2];

export function Transport({ player }: { player: Player }) {
  const [duration, running, { rest }] = [player.duration.value, player.running.value, player.view.value];
  const clock = useComputed(() => `${player.seconds.value.toFixed(2)} s`);
  const frame = useComputed(() => `F ${frameAt(player.seconds.value)}`);
  const still = duration === 0;
  return (
    <div class="bar transport" role="group" aria-label="Playback">
      <IconButton
        icon={running ? 'pause' : 'play'}
        label={running ? 'Pause' : 'Play'}
        disabled={still}
        onClick={() => player.togglePlaying()}
      />
      <IconButton icon="back" label="Previous frame" disabled={still} onClick={() => player.step(-1)} />
      <IconButton icon="on" label="Next frame" disabled={still} onClick={() => player.step(1)} />
      <Timeline player={player} />
      <small class="reading">
        <span title="Frame">{frame}</span> <span>{clock}</span>
      </small>
      <select
        aria-label="Speed"
        value={player.speed.value}
        onChange={({ currentTarget }) => (player.speed.value = Number(currentTarget.value))}
      >
        {[...new Set([...SPEEDS, player.speed.value])].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <button
        aria-pressed={rest}
        title="Show the pose that it was bound in"
        onClick={() => player.look({ rest: !rest })}
      >
        Rest
      </button>
    </div>
  );
}
