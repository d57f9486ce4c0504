import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Player } from '../project/player.ts';
import { Choice } from './controls/choice.tsx';
import { Scene } from './scene/scene.tsx';

interface ReviewProps {
  player: Player;
  note: string;
  onClip: (key: string) => void;
  busy?: ReadonlySignal<boolean>;
  notices?: ComponentChildren;
  /** These go under the note. */
  children?: ComponentChildren;
}

/** A character to look at and not to change, whether it came in a link or in a saved page. */
export function Review({ player, note, onClip, busy, notices, children }: ReviewProps) {
  const { name = 'Sinew', clips = [], clip } = player.exhibit.value ?? {};
  return (
    <div class="review">
      <header class="card stack">
        <h1>{name}</h1>
        {note && (
          <p class="note" tabIndex={0}>
            {note}
          </p>
        )}
        {clips.length > 1 && (
          <Choice
            label="Clip"
            options={clips.map((one) => [one.key, one.name] as const)}
            value={clip}
            onChange={(key) => onClip(key!)}
          />
        )}
        {children}
        {notices}
      </header>
      <Scene player={player} busy={busy} />
    </div>
  );
}
