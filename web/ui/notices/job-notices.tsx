import { useSignal, useSignalEffect } from '@preact/signals';
import type { Job } from '../../project/jobs.ts';
import { useStudio } from '../studio-context.ts';
import { Notice } from './notice.tsx';

/** Each stage's words, and the part of the bar that it fills. */
export const STAGES: Record<Job['stage'], { label: string; from: number; to: number }> = {
  unpacking: { label: 'Opening the link', from: 0.05, to: 0.1 },
  reading: { label: 'Reading', from: 0.05, to: 0.1 },
  editing: { label: 'Working', from: 0.1, to: 0.4 },
  sculpting: { label: 'Sculpting', from: 0.05, to: 0.4 },
  fitting: { label: 'Fitting a skeleton', from: 0.1, to: 0.4 },
  binding: { label: 'Computing skin weights', from: 0.4, to: 0.95 },
  animating: { label: 'Adding motion', from: 0.95, to: 1 },
  checking: { label: 'Checking the rig', from: 0.05, to: 1 },
  writing: { label: 'Writing', from: 0.5, to: 1 },
  recording: { label: 'Drawing frames', from: 0, to: 1 },
};

/** A job that is over sooner than this passes unannounced. */
const PATIENCE_MS = 500;

function Progress() {
  const { jobs, project } = useStudio();
  const slow = useSignal(false);
  useSignalEffect(() => {
    slow.value = false;
    const timer = jobs.begun.value && setTimeout(() => (slow.value = true), PATIENCE_MS);
    return () => clearTimeout(timer);
  });
  const job = jobs.current.value;
  if (!job || job.quiet || (!slow.value && project.document.value)) return null;
  const { label, from, to } = STAGES[job.stage];
  return (
    <div class="card notice">
      <div class="stack">
        <p role="status">
          <strong>{job.subject}</strong> {label}…
        </p>
        <progress aria-label="Progress" value={from + (to - from) * (job.fraction ?? 0)} />
      </div>
      <button onClick={() => jobs.cancel()}>Cancel</button>
    </div>
  );
}

export function JobNotices() {
  const { problem } = useStudio().jobs;
  return (
    <>
      <Progress />
      {problem.value && (
        <Notice problem onDismiss={() => (problem.value = undefined)}>
          {problem.value}
        </Notice>
      )}
    </>
  );
}
