import { useState } from 'preact/hooks';
import type { Keep } from '../../engine/recipe.ts';
import type { SaveState } from '../../project/autosave.ts';
import { KEEPS } from '../steps/model-step.tsx';
import { useStudio } from '../studio-context.ts';
import { DropQuestion } from './drop-question.tsx';
import { JobNotices } from './job-notices.tsx';
import { LinkNotice } from './link-notice.tsx';
import { MarkerNotice } from './marker-notice.tsx';
import { Notice } from './notice.tsx';

const STORAGE_TROUBLE: Partial<Record<SaveState, string>> = {
  full: "This browser's storage is full, so your work is not being saved. Download it as an NXA, or delete saved work under Model.",
  refused:
    'This browser refuses to store anything for Sinew, so your work is not being saved. Download it as an NXA to keep it.',
};

function StorageNotice() {
  const { autosave, exporter } = useStudio();
  const [dismissed, setDismissed] = useState<SaveState>();
  const state = autosave.state.value;
  if (!STORAGE_TROUBLE[state] || state === dismissed) return null;
  return (
    <Notice
      problem
      actions={{ 'Download NXA': () => void exporter.download('nxa') }}
      onDismiss={() => setDismissed(state)}
    >
      {STORAGE_TROUBLE[state]}
    </Notice>
  );
}

function RigOffer() {
  const { project, opener } = useStudio();
  const document = project.document.value;
  if (!document || opener.unasked.value !== document.id || document.edited || opener.question.value) return null;
  const choose = (keep: Keep) => () => {
    opener.unasked.value = undefined;
    if (keep !== document.work.recipe.keep) void project.edit({ kind: 'refit', choices: { keep } });
  };
  return (
    <Notice actions={Object.fromEntries(KEEPS.map(([keep, text]) => [text, choose(keep)]))}>
      <strong>This file has a rig of its own.</strong> You are looking at it rigged afresh.
    </Notice>
  );
}

export function EditorNotices() {
  const { tools, exporter } = useStudio();
  const warnings = exporter.warnings.value;
  return (
    <>
      <RigOffer />
      <DropQuestion />
      {tools.picking.value && <Notice onDismiss={() => tools.putDown()}>Click the place on the model.</Notice>}
      {warnings.length > 0 && (
        <Notice onDismiss={() => (exporter.warnings.value = [])}>
          {warnings.map(({ message }) => message).join(' ')}
        </Notice>
      )}
      <MarkerNotice />
      <LinkNotice />
      <StorageNotice />
      <JobNotices />
    </>
  );
}
