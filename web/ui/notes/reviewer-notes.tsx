import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../engine/summary.ts';
import type { Player } from '../../project/player.ts';
import type { Reviewer } from '../../project/reviewer.ts';
import { MOST_PINS, NOTE_LENGTH, type Pin, SIGNATURE_LENGTH } from '../../share/note.ts';
import { PinList, type ShowClip, useChoosing } from './pin-list.tsx';
import type { Pinning } from './pinning.ts';

function Wording({ reviewer, pin, onEnd }: { reviewer: Reviewer; pin: Pin; onEnd: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current!.focus(), []);
  const end = (keep: boolean) => {
    if (!keep || !pin.text.trim()) reviewer.remove(pin.id);
    onEnd();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'Escape' && (event.key !== 'Enter' || event.shiftKey))) return;
    event.preventDefault();
    end(true);
  };
  return (
    <div class="stack wording">
      <textarea
        ref={field}
        aria-label="Your note"
        placeholder="What is wrong here?"
        rows={3}
        maxLength={NOTE_LENGTH}
        value={pin.text}
        onInput={({ currentTarget }) => reviewer.reword(pin.id, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="row">
        <button onClick={() => end(false)}>Delete</button>
        <button onClick={() => end(true)}>Done</button>
      </div>
    </div>
  );
}

function Standing({ reviewer }: { reviewer: Reviewer }) {
  const [reply, unsent] = [reviewer.reply.value, reviewer.unsent.value];
  if (reply && 'problem' in reply) return <span class="unsent">{reply.problem}</span>;
  if (reply) return <>{reply.copied ? 'Reply copied.' : 'Copy the link below.'} Send it to the author.</>;
  if (unsent === 0) return <>All of your notes are in a reply that you copied.</>;
  return (
    <>
      <span class="unsent">{counted(unsent, 'note')} not sent yet.</span>{' '}
      {reviewer.kept.value ? 'Kept in this browser.' : 'This browser stores nothing, so send before you leave.'}
    </>
  );
}

function Sending({ reviewer, typing }: { reviewer: Reviewer; typing: boolean }) {
  const reply = reviewer.reply.value;
  const box = useRef<HTMLDivElement>(null);
  // On a phone it is at the end of a sheet that scrolls.
  useEffect(() => {
    if (!typing) box.current!.scrollIntoView({ block: 'nearest' });
  }, [typing, reply]);
  return (
    <div class="stack sending" ref={box}>
      <div class="row">
        <input
          type="text"
          aria-label="Your name"
          placeholder="Your name"
          maxLength={SIGNATURE_LENGTH}
          value={reviewer.signature.value}
          onInput={({ currentTarget }) => reviewer.sign(currentTarget.value)}
        />
        <button class="primary" onClick={() => void reviewer.send()}>
          Copy reply link
        </button>
      </div>
      <small role="status">
        <Standing reviewer={reviewer} />
      </small>
      {reply && 'address' in reply && (
        <input
          aria-label="Reply link"
          readOnly
          value={reply.address}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
    </div>
  );
}

function hintOf(reviewer: Reviewer, { active, missed }: Pinning): string | undefined {
  if (!reviewer.replying) return 'This character is too large for a link, so notes cannot be sent back from here.';
  if (reviewer.full.value) return `A link holds at most ${MOST_PINS} notes.`;
  if (active.value) return `${missed.value ? 'That is beside it. ' : ''}Point at the place on the character.`;
  return reviewer.pins.value.length === 0 ? 'Stop on a frame, pin what you see, and send a link back.' : undefined;
}

interface ReviewerNotesProps {
  player: Player;
  reviewer: Reviewer;
  pinning: Pinning;
  showClip: ShowClip;
}

/** The notes that came with a review, the reviewer's own, and the way to send those back. */
export function ReviewerNotes({ player, reviewer, pinning, showClip }: ReviewerNotesProps) {
  const choosing = useChoosing(player, showClip);
  const editing = useSignal<string>();
  const pinButton = useRef<HTMLButtonElement>(null);
  const [pins, pinned, active] = [reviewer.pins.value, pinning.pinned.value, pinning.active.value];
  useLayoutEffect(() => void (editing.value = choosing.chosen.value = pinned?.id), [pinned]);
  useEffect(() => {
    const life = new AbortController();
    reviewer.watch(life.signal);
    return () => life.abort();
  }, [reviewer]);
  // The crosshair had the focus.
  useEffect(() => {
    return () => {
      if (active && document.activeElement === document.body) pinButton.current?.focus();
    };
  }, [active]);

  const end = () => {
    editing.value = undefined;
    pinButton.current!.focus();
  };
  const controls = (pin: Pin, number: number) => {
    if (!reviewer.owns(pin)) return null;
    if (pin.id === editing.value) return <Wording reviewer={reviewer} pin={pin} onEnd={end} />;
    return (
      <button
        class="aside"
        aria-label={`Edit note ${number}`}
        onClick={() => (editing.value = choosing.chosen.value = pin.id)}
      >
        Edit
      </button>
    );
  };
  const hint = hintOf(reviewer, pinning);
  return (
    <section class="card notes" aria-label="Notes">
      <div class="heading">
        <h2>Notes {pins.length > 0 && <small>{pins.length}</small>}</h2>
        <button ref={pinButton} aria-pressed={active} disabled={!reviewer.replying} onClick={() => pinning.toggle()}>
          Pin a note
        </button>
      </div>
      <small aria-live="polite">{hint}</small>
      <PinList player={player} pins={pins} choosing={choosing} controls={controls} editing={editing.value} />
      {reviewer.own.value.length > 0 && <Sending reviewer={reviewer} typing={!!editing.value} />}
    </section>
  );
}
