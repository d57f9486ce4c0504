import type { Job, Project } from '../project/project.ts';

/** Each stage's words, and the part of the bar that it fills. */
const STAGES: Record<Job['stage'], { label: string; from: number; to: number }> = {
  reading: { label: 'Reading the file', from: 0.05, to: 0.1 },
  sculpting: { label: 'Sculpting', from: 0.05, to: 0.4 },
  fitting: { label: 'Fitting a skeleton', from: 0.1, to: 0.4 },
  binding: { label: 'Computing skin weights', from: 0.4, to: 0.95 },
  animating: { label: 'Adding motion', from: 0.95, to: 1 },
  writing: { label: 'Writing the file', from: 0.5, to: 1 },
};

function Progress({ job, onCancel }: { job: Job; onCancel: () => void }) {
  const { label, from, to } = STAGES[job.stage];
  return (
    <div class="notice">
      <div>
        <p role="status">
          <strong>{job.subject}</strong> {label}…
        </p>
        <progress aria-label="Progress" value={from + (to - from) * job.fraction} />
      </div>
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}

export function Notices({ project }: { project: Project }) {
  const [job, problem] = [project.job.value, project.problem.value];
  const unopened = project.unopened.value;
  return (
    <div class="notices">
      {job && <Progress job={job} onCancel={() => project.cancel()} />}
      {project.picking.value && (
        <div class="notice">
          <p role="status">Click the place on the model.</p>
          <button onClick={() => (project.picking.value = undefined)}>Cancel</button>
        </div>
      )}
      {unopened && !job && (
        <div class="notice">
          <p>That file was read for its clips. It has a model too.</p>
          <div class="row">
            <button onClick={() => void project.openFiles(unopened, 'model')}>Open its model</button>
            <button onClick={() => (project.unopened.value = undefined)}>Keep this one</button>
          </div>
        </div>
      )}
      {problem && (
        <div class="notice problem">
          <p role="alert">{problem}</p>
          <button onClick={() => (project.problem.value = undefined)}>Dismiss</button>
        </div>
      )}
    </div>
  );
}
