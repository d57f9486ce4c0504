import type { ComponentType } from 'preact';
import type { SaveState } from '../project/autosave.ts';
import type { OpenDocument } from '../project/project.ts';
import { STEPS, type Step } from '../project/tools.ts';
import { NotesFold } from './notes/notes-fold.tsx';
import { useRigCheck } from './check/rig-check.tsx';
import { EditorNotices } from './notices/editor-notices.tsx';
import { AttachmentsStep } from './steps/attachments-step.tsx';
import { ExportStep } from './steps/export-step.tsx';
import { ModelStep } from './steps/model-step.tsx';
import { MotionStep } from './steps/motion-step.tsx';
import { SkeletonStep } from './steps/skeleton-step.tsx';
import { summaryOf } from './steps/summaries.ts';
import { TissueStep } from './steps/tissue-step.tsx';
import { WeightsStep } from './steps/weights-step.tsx';
import { useStudio } from './studio-context.ts';

const CONTENTS: Record<Step, ComponentType> = {
  Model: ModelStep,
  Skeleton: SkeletonStep,
  Weights: WeightsStep,
  Motion: MotionStep,
  Attachments: AttachmentsStep,
  'Soft tissue': TissueStep,
  Export: ExportStep,
};

const SAVE_STATES: Record<SaveState, string> = {
  idle: 'Nothing is uploaded',
  saving: 'Saving…',
  saved: 'Saved in this browser',
  full: 'Not saved',
  refused: 'Not saved',
};

function Fold({ step, document }: { step: Step; document: OpenDocument | undefined }) {
  const { tools } = useStudio();
  const available = !!document || step === 'Model';
  const open = available && tools.step.value === step;
  const Contents = CONTENTS[step];
  const { text = '', caution = false } = document ? summaryOf(step, document) : {};
  return (
    <section aria-label={step} class={open ? 'step open' : 'step'}>
      <h2>
        <button aria-expanded={open} disabled={!available} onClick={() => tools.open(open ? undefined : step)}>
          <span>{step}</span> <small class={caution ? 'caution' : ''}>{text}</small>
        </button>
      </h2>
      {open && (
        <div class="stack">
          <Contents />
        </div>
      )}
    </section>
  );
}

function SaveLabel() {
  return <small>{SAVE_STATES[useStudio().autosave.state.value]}</small>;
}

export function Panel() {
  const { project, exporter } = useStudio();
  const document = project.document.value;
  const check = useRigCheck();
  return (
    <aside class="card" aria-label="Steps">
      <header>
        <h1>Sinew</h1>
        <SaveLabel />
      </header>
      <NotesFold />
      <div class="steps">
        {STEPS.map((step) => (
          <Fold key={step} step={step} document={document} />
        ))}
      </div>
      {check.panel}
      <div class="notices">
        <EditorNotices />
      </div>
      <footer class="row">
        {check.button}
        <button disabled={!document} onClick={() => void exporter.copyLink()}>
          Copy link
        </button>
        <button class="primary" disabled={!document} onClick={() => void exporter.download('glb')}>
          Download GLB
        </button>
      </footer>
    </aside>
  );
}
