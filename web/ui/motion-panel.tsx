import type { Signal } from '@preact/signals';
import type { Player } from '../project/player.ts';

function Toggle({ label, state }: { label: string; state: Signal<boolean> }) {
  return (
    <label>
      <input
        type="checkbox"
        checked={state.value}
        onChange={({ currentTarget }) => (state.value = currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function MotionPanel({ player }: { player: Player }) {
  const still = player.duration.value === 0;
  return (
    <section aria-label="Motion">
      <h2>Motion</h2>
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
      <div class="row">
        <Toggle label="Skeleton" state={player.skeleton} />
        <Toggle label="Soft tissue" state={player.softTissue} />
      </div>
    </section>
  );
}
