import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Player } from '../project/player.ts';
import type { Reviewer } from '../project/reviewer.ts';
import { Choice } from './controls/choice.tsx';
import { LongText } from './controls/long-text.tsx';
import { Crosshair } from './notes/crosshair.tsx';
import type { ShowClip } from './notes/pin-list.tsx';
import { Pinning } from './notes/pinning.ts';
import { ReviewerNotes } from './notes/reviewer-notes.tsx';
import { Scene } from './scene/scene.tsx';
import type { Shortcut } from './scene/shortcuts.ts';

interface ReviewProps {
  player: Player;
  note: string;
  /** Once there is a character to pin notes to. */
  reviewer?: Reviewer;
  onClip: ShowClip;
  busy?: ReadonlySignal<boolean>;
  notices?: ComponentChildren;
  /** These go under the note. */
  children?: ComponentChildren;
}

function shortcutsOf(pinning: Pinning): Shortcut[] {
  return [
    { shown: ['N'], does: 'Pin a note, with the arrows and Enter', keys: { n: () => pinning.toggle() } },
    { shown: ['Esc'], does: 'Stop pinning', keys: { escape: () => (pinning.active.value = false) } },
  ];
}

/** A character to look at and to pin notes to, and not to change, whether it came in a link or in a saved page. */
export function Review({ player, note, reviewer, onClip, busy, notices, children }: ReviewProps) {
  const { name = 'Sinew', clips = [], clip } = player.exhibit.value ?? {};
  const pinning = useMemo(() => new Pinning(player), [player]);
  pinning.reviewer = reviewer;
  return (
    <div class="review">
      <div class="side">
        <header class="card stack">
          <h1 tabIndex={-1}>{name}</h1>
          {notices}
          {note && <LongText text={note} />}
          {clips.length > 1 && (
            <Choice
              label="Clip"
              options={clips.map((one) => [one.key, one.name] as const)}
              value={clip}
              onChange={(key) => void onClip(key!)}
            />
          )}
          {children}
        </header>
        {reviewer && <ReviewerNotes player={player} reviewer={reviewer} pinning={pinning} showClip={onClip} />}
      </div>
      <Scene player={player} busy={busy} pointer={pinning} shortcuts={shortcutsOf(pinning)}>
        {pinning.active.value && <Crosshair pinning={pinning} />}
      </Scene>
    </div>
  );
}
