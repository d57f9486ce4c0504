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

const inWords = (things: string[]) => new Intl.ListFormat('en-GB').format(things);

function StorageNotice() {
  const { autosave, exporter, project } = useStudio();
  const [dismissed, setDismissed] = useState<string>();
  const state = autosave.state.value;
  const stranded = autosave.stranded.value.filter(({ document }) => document.id !== project.document.value?.id);
  const names = stranded.map(({ document }) => document.name);
  // More work at risk is news.
  const trouble = [state, ...names].join();
  if (!STORAGE_TROUBLE[state] || trouble === dismissed) return null;
  const ways = stranded.map(
    ({ document, viewpoint, undone }) =>
      [
        `Back to ${document.name}`,
        () =>
          project.jobs.run({ subject: document.name, stage: 'reading' }, () =>
            project.open(document, viewpoint, undone),
          ),
      ] as const,
  );
  return (
    <Notice
      problem
      actions={{ 'Download NXA': () => void exporter.download('nxa'), ...Object.fromEntries(ways) }}
      onDismiss={() => setDismissed(trouble)}
    >
      {STORAGE_TROUBLE[state]}
      {names.length > 0 && ` Your work on ${inWords(names)} will be lost when this tab closes.`}
    </Notice>
  );
}

function LossNotice() {
  const { project } = useStudio();
  const loss = project.loss.value;
  if (!loss) return null;
  return (
    <Notice actions={{ 'Bring back': () => void project.recover() }} onDismiss={() => (project.loss.value = undefined)}>
      That discarded {inWords(loss.things)}.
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
      <LossNotice />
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
