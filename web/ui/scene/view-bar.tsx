import { useComputed } from '@preact/signals';
import { CAMERAS, type Player } from '../../project/player.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Segments } from '../controls/segments.tsx';

const NAMES = Object.keys(CAMERAS) as (keyof typeof CAMERAS)[];

export function ViewBar({ player, onKeys }: { player: Player; onKeys: () => void }) {
  const camera = useComputed(() => {
    const { flat, yaw = 0, pitch = 0 } = player.camera.value;
    const square = (name: 'Front' | 'Side') => Math.hypot(yaw - CAMERAS[name].yaw, pitch) < 0.5;
    return flat ? (['Front', 'Side'] as const).find(square) : '3D';
  });
  const { skeleton } = player.view.value;
  return (
    <div class="bar">
      <Segments<keyof typeof CAMERAS | undefined>
        label="Camera"
        options={NAMES.map((name) => [name, name] as const)}
        value={camera.value}
        onChange={(name) => (player.camera.value = CAMERAS[name!])}
      />
      <button aria-pressed={skeleton} onClick={() => player.look({ skeleton: !skeleton })}>
        Bones
      </button>
      <span class="with-keyboard">
        <IconButton icon="keys" label="Keyboard shortcuts" onClick={onKeys} />
      </span>
    </div>
  );
}
