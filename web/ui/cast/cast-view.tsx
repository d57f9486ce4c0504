import { useEffect, useMemo, useRef } from 'preact/hooks';
import { MotionSwitch, Sheet, shortPaths, tallyOf } from '../../cast/sheet.tsx';
import { counted } from '../../engine/summary.ts';
import type { CastDesk } from '../../project/cast-desk.ts';
import type { Member } from '../../project/cast.ts';
import { Toggle } from '../controls/toggle.tsx';
import { DropTarget } from '../drop-target.tsx';
import { Notice } from '../notices/notice.tsx';
import { useStudio } from '../studio-context.ts';
import '../styles/cast.css';
import { CastBar, ZipReport } from './cast-bar.tsx';

/** An address for each picture, for as long as it is on the sheet. */
function useAddresses(members: Member[]): (png: Blob) => string {
  const addresses = useMemo(() => new Map<Blob, string>(), []);
  const revoke = (spared: Set<Blob | undefined>) => {
    for (const [png, address] of addresses) if (!spared.has(png) && addresses.delete(png)) URL.revokeObjectURL(address);
  };
  useEffect(() => revoke(new Set(members.map(({ verdict }) => verdict?.portrait.png))), [members]);
  useEffect(() => () => revoke(new Set()), []);
  return (png) => addresses.get(png) ?? addresses.set(png, URL.createObjectURL(png)).get(png)!;
}

function Motions({ desk: { cast } }: { desk: CastDesk }) {
  const motions = cast.members.value.filter(({ motion }) => motion);
  if (motions.length === 0) return null;
  const pathOf = shortPaths(cast.members.value);
  return (
    <details class="card motions" open={motions.length <= 4}>
      <summary>{counted(motions.length, 'motion file')}, for each character in the ZIP</summary>
      {motions.map((motion) => (
        <Toggle
          key={motion.identity}
          label={pathOf(motion)}
          on={!motion.excluded}
          onChange={(on) => cast.exclude(motion.identity, !on)}
        />
      ))}
    </details>
  );
}

function CloseButton({ desk }: { desk: CastDesk }) {
  const { casting } = useStudio();
  const question = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button onClick={() => (desk.unsaved.value ? question.current!.showModal() : casting.discard())}>
        Close cast
      </button>
      <dialog ref={question} class="card" aria-labelledby="cast-question">
        <form method="dialog" class="stack">
          <h2 id="cast-question">Not all of this cast has been downloaded</h2>
          <p>Closing it discards its rigs. Those that you mended stay under Saved work.</p>
          <div class="actions">
            <button class="primary">Keep it</button>
            <button onClick={() => casting.discard()}>Discard it</button>
          </div>
        </form>
      </dialog>
    </>
  );
}

export function CastView({ desk }: { desk: CastDesk }) {
  const { casting, project } = useStudio();
  const { cast } = desk;
  const members = cast.members.value;
  const addressOf = useAddresses(members);
  const [heading, lastOpened] = [useRef<HTMLHeadingElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => (lastOpened.current ?? heading.current)?.focus(), []);

  const actionsOf = (member: Member) => (
    <div class="tile-actions">
      <button
        ref={member.identity === project.document.peek()?.identity ? lastOpened : undefined}
        aria-label={`Open ${member.name} in the editor`}
        onClick={() => void desk.mend(member).then((opened) => (casting.shown.value = !opened))}
      >
        Open
      </button>
      <label>
        <input
          type="checkbox"
          aria-label={`${member.name} in ZIP`}
          checked={!member.excluded}
          onChange={({ currentTarget }) => cast.exclude(member.identity, !currentTarget.checked)}
        />
        In ZIP
      </label>
      {member.mended && <strong class="mended">Mended</strong>}
    </div>
  );
  return (
    <div class="cast">
      <header class="card">
        <div class="title">
          <h1 ref={heading} tabIndex={-1}>
            {desk.title.value}
          </h1>
          <p>{tallyOf(members)}</p>
        </div>
        <MotionSwitch />
        <div class="actions">
          <button onClick={() => (casting.shown.value = false)}>Back to the editor</button>
          <CloseButton desk={desk} />
        </div>
      </header>
      <main>
        <Motions desk={desk} />
        <Sheet entries={members} addressOf={addressOf} actionsOf={actionsOf} />
      </main>
      <footer class="stack">
        {cast.problem.value && (
          <Notice problem onDismiss={() => (cast.problem.value = undefined)}>
            {cast.problem.value}
          </Notice>
        )}
        <ZipReport desk={desk} />
        <CastBar desk={desk} />
      </footer>
      <DropTarget onDrop={(files) => void cast.add(files)} />
    </div>
  );
}
