import { useComputed } from '@preact/signals';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../engine/summary.ts';
import { warningsOf } from '../engine/work.ts';
import { Reviewer } from '../project/reviewer.ts';
import type { Pin } from '../share/note.ts';
import { More } from './controls/more.tsx';
import { accountOf } from './notes/arrival.ts';
import { JobNotices } from './notices/job-notices.tsx';
import { Notice } from './notices/notice.tsx';
import { Pictures } from './pictures.tsx';
import { Review } from './review.tsx';
import { useStudio } from './studio-context.ts';
import { VersionFromLink } from './versions.tsx';

/** The warnings that mean that a reviewer is not seeing quite what the author saw. */
const CAVEATS = ['reduced-copy', 'model-changed', 'edits-lost', 'motion-dropped'];

/** Where the keyboard carries on, once the control that it was on has gone. */
function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

function useReviewer(): Reviewer | undefined {
  const { visit, jobs } = useStudio();
  const link = visit.link.value;
  return useMemo(() => {
    // A failure is told where the reviewer is looking, among the notes.
    const write = async (address: string, pins: Pin[]) => {
      const reply = await jobs.run({ subject: 'Reply', stage: 'writing' }, (call) => call('writeReply', address, pins));
      const problem = jobs.problem.value ?? 'It was cancelled.';
      jobs.problem.value = undefined;
      if (!reply) throw new Error(problem);
      return reply;
    };
    return link && new Reviewer(link.pins ?? [], { address: link.address, write });
  }, [link, jobs]);
}

/** Why a reply is being shown, and not its document. */
function Whereabouts() {
  const { visit, notes } = useStudio();
  const arrival = notes.elsewhere.value;
  if (!visit.link.value?.reply) return null;
  return (
    <p class="whereabouts" role="status">
      {arrival ? (
        <>
          <strong>Your document is open in another tab,</strong> where its notes can be ticked off. {accountOf(arrival)}
        </>
      ) : (
        <>
          <strong>This browser does not have the document that this reply is for.</strong> To add its notes to that,
          open it where the first link was made.
        </>
      )}
    </p>
  );
}

function Request() {
  const { visit } = useStudio();
  const request = visit.request.value;
  if (!request) return null;
  const allow = () => {
    focusSoon('h1');
    void request.allow();
  };
  return (
    <Notice actions={{ 'Fetch the model': allow, 'No, thanks': () => void visit.openEditor() }}>
      This link's model is at <strong>{request.host}</strong>. Fetching it shows that site your network address.
    </Notice>
  );
}

export function LinkReview() {
  const { project, player, jobs, visit, notes } = useStudio();
  const reviewer = useReviewer();
  useEffect(() => () => focusSoon('.notes > h2 > button, .step.open > h2 > button'), []);
  const busy = useComputed(() => jobs.waiting.value > 0);
  const document = project.document.value;
  const caveats = document ? warningsOf(document.work).filter(({ code }) => CAVEATS.includes(code)) : [];
  const worded = () => reviewer?.pins.value.filter(({ text }) => text.trim());
  const [leaving, setLeaving] = useState(false);
  const unsent = reviewer?.unsent.value ?? 0;
  const leave = () => {
    if (unsent === 0 || leaving) void visit.openEditor(worded());
    else setLeaving(true);
  };
  const notices = (
    <>
      {leaving && unsent > 0 && (
        <Notice problem actions={{ 'Open it anyway': leave }} onDismiss={() => setLeaving(false)}>
          You have not sent {counted(unsent, 'note')}. The editor keeps your notes, but cannot reply to their author.
        </Notice>
      )}
      <Request />
      <JobNotices />
    </>
  );
  return (
    <Review
      player={player}
      note={project.note.value}
      reviewer={document && reviewer}
      onClip={(key) => project.showClip(key)}
      busy={busy}
      notices={notices}
    >
      <Whereabouts />
      {caveats.map(({ message }) => (
        <small key={message}>{message}</small>
      ))}
      {document && (
        <div>
          <More label="Compare with another link">
            <VersionFromLink />
          </More>
          <Pictures />
        </div>
      )}
      {notes.elsewhere.value ? (
        <button onClick={() => void visit.openItsDocument()}>Open it here too</button>
      ) : (
        <button onClick={leave}>{document ? 'Open in the editor' : 'Go to the editor'}</button>
      )}
    </Review>
  );
}
