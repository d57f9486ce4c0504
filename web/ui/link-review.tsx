import { useComputed } from '@preact/signals';
import { warningsOf } from '../engine/work.ts';
import { More } from './controls/more.tsx';
import { JobNotices } from './notices/job-notices.tsx';
import { Notice } from './notices/notice.tsx';
import { Pictures } from './pictures.tsx';
import { Review } from './review.tsx';
import { useStudio } from './studio-context.ts';
import { VersionFromLink } from './versions.tsx';

/** The warnings that mean that a reviewer is not seeing quite what the author saw. */
const CAVEATS = ['reduced-copy', 'model-changed', 'edits-lost', 'motion-dropped'];

function Request() {
  const { visit } = useStudio();
  const request = visit.request.value;
  if (!request) return null;
  return (
    <Notice actions={{ 'Fetch the model': () => void request.allow(), 'No, thanks': () => void visit.openEditor() }}>
      This link's model is at <strong>{request.host}</strong>. Fetching it shows that site your network address.
    </Notice>
  );
}

export function LinkReview() {
  const { project, player, jobs, visit } = useStudio();
  const busy = useComputed(() => jobs.waiting.value > 0);
  const document = project.document.value;
  const caveats = document ? warningsOf(document.work).filter(({ code }) => CAVEATS.includes(code)) : [];
  const notices = (
    <>
      <Request />
      <JobNotices />
    </>
  );
  return (
    <Review
      player={player}
      note={project.note.value}
      onClip={(key) => void project.showClip(key)}
      busy={busy}
      notices={notices}
    >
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
      <button onClick={() => void visit.openEditor()}>{document ? 'Open in the editor' : 'Go to the editor'}</button>
    </Review>
  );
}
