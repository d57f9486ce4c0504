import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { FRAMES_PER_SECOND, type Mark, type Player } from '../../project/player.ts';
import { type Pin, clipOf } from '../../share/note.ts';
import { useMarks } from '../scene/marks.tsx';

export type ShowClip = (key: string) => Promise<void> | void;

export interface Choosing {
  /** A pin's id. */
  chosen: Signal<string | undefined>;
  /** Goes to its clip, its frame and its place. */
  choose: (pin: Pin) => void;
}

export function useChoosing(player: Player, showClip: ShowClip): Choosing {
  const chosen = useSignal<string>();
  const visit = async (pin: Pin) => {
    const exhibit = player.exhibit.value;
    const clip = clipOf(pin, exhibit?.clips ?? []);
    if (clip && clip.key !== exhibit?.clip) await showClip(clip.key);
    if (chosen.value !== pin.id) return;
    if (clip) player.scrub(pin.frame / FRAMES_PER_SECOND);
    else player.look({ rest: true });
    player.goTo(pin.place, pin.camera);
  };
  const choose = (pin: Pin) => {
    chosen.value = pin.id;
    void visit(pin);
  };
  return { chosen, choose };
}

/** Those of the clip on show and of the rest pose. One that is ticked off, or has lost its clip, shows when it is chosen. */
function usePinMarks(player: Player, pins: Pin[], { chosen, choose }: Choosing): void {
  const [exhibit, chosenId] = [player.exhibit.value, chosen.value];
  const marks = useMemo(
    () =>
      pins.flatMap((pin, i): Mark[] => {
        const isOnShow = !!pin.clip && clipOf(pin, exhibit?.clips ?? [])?.key === exhibit?.clip;
        const isChosen = pin.id === chosenId;
        if (!isChosen && (pin.done || (pin.clip && !isOnShow))) return [];
        const seconds = isOnShow ? pin.frame / FRAMES_PER_SECOND : undefined;
        const { id: key, place, text: title } = pin;
        return [{ key, place, label: String(i + 1), title, seconds, chosen: isChosen, onChoose: () => choose(pin) }];
      }),
    [pins, exhibit, chosenId],
  );
  useMarks(player, marks);
}

function momentOf(pin: Pin, player: Player): string {
  if (!pin.clip) return 'Rest pose';
  const clip = clipOf(pin, player.exhibit.value?.clips ?? []);
  return `${clip?.name ?? `${pin.clip.name} (not here)`}, frame ${pin.frame}`;
}

interface PinListProps {
  player: Player;
  pins: Pin[];
  choosing: Choosing;
  /** What goes beside or under a note. */
  controls: (pin: Pin, number: number) => ComponentChildren;
  /** The id of one whose words are in its controls. */
  editing?: string;
}

/** The notes, and their pins on the character and the timeline. */
export function PinList({ player, pins, choosing, controls, editing }: PinListProps) {
  const list = useRef<HTMLOListElement>(null);
  const chosen = choosing.chosen.value;
  usePinMarks(player, pins, choosing);
  useLayoutEffect(() => {
    list.current?.querySelector('.chosen')?.scrollIntoView({ block: 'nearest' });
  }, [chosen, editing]);
  if (pins.length === 0) return null;
  return (
    <ol class="pins" ref={list}>
      {pins.map((pin, i) => (
        <li key={pin.id} class={`${pin.id === chosen ? 'chosen' : ''} ${pin.done ? 'done' : ''}`}>
          <button class="pin" aria-current={pin.id === chosen} onClick={() => choosing.choose(pin)}>
            <span class="number">{i + 1}</span>{' '}
            <small>
              {momentOf(pin, player)}
              {pin.by && (
                <>
                  {' '}
                  · <bdi>{pin.by}</bdi>
                </>
              )}
              {pin.done && ' · done'}
            </small>{' '}
            {pin.id !== editing && <span class="words">{pin.text}</span>}
          </button>
          {controls(pin, i + 1)}
        </li>
      ))}
    </ol>
  );
}
