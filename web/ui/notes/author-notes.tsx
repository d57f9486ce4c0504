import { useEffect, useRef, useState } from 'preact/hooks';
import type { Pin } from '../../share/note.ts';
import { useStudio } from '../studio-context.ts';
import { accountOf } from './arrival.ts';
import { PinList, useChoosing } from './pin-list.tsx';

/** What reviewers have sent back, to be ticked off. It stays open beside whichever step does the mending. */
export function AuthorNotes() {
  const { project, player, notes } = useStudio();
  const choosing = useChoosing(player, (key) => {
    // A check may be playing its own motion in the clip's place.
    project.interlude.value = undefined;
    return project.showClip(key);
  });
  const [pins, last] = [notes.pins.value, notes.arrival.value];
  const arrival = last?.identity === project.document.value?.identity ? last : undefined;
  const [open, setOpen] = useState(false);
  const fold = useRef<HTMLButtonElement>(null);
  useEffect(() => arrival && setOpen(true), [arrival]);

  const left = pins.filter(({ done }) => !done).length;
  const tick = ({ id, done }: Pin, number: number) => (
    <label class="aside">
      <input
        type="checkbox"
        aria-label={`Note ${number} is done`}
        checked={done}
        onChange={({ currentTarget }) => notes.tick(id, currentTarget.checked)}
      />
    </label>
  );
  const toggle = () => {
    if (open) notes.arrival.value = undefined;
    setOpen(!open);
  };
  const removeTicked = () => {
    notes.arrival.value = undefined;
    notes.removeTicked();
    (left > 0 ? fold.current : document.querySelector<HTMLElement>('.step > h2 > button'))?.focus();
  };
  return (
    <section class={open ? 'notes open' : 'notes'} aria-label="Notes">
      <h2>
        <button ref={fold} aria-expanded={open} onClick={toggle}>
          <span>Notes</span> <small>{left > 0 ? `${left} of ${pins.length} to do` : 'Nothing to do'}</small>
        </button>
      </h2>
      <p role="status">{open && arrival && accountOf(arrival)}</p>
      {open && <PinList player={player} pins={pins} choosing={choosing} controls={tick} />}
      {open && left < pins.length && <button onClick={removeTicked}>Remove ticked notes</button>}
    </section>
  );
}
