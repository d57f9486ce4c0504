import { counted } from '../../engine/summary.ts';
import type { CastDesk } from '../../project/cast-desk.ts';
import { CAST_FORMATS, type ZipChoices, takesSkeleton } from '../../project/cast-zip.ts';
import { Choice } from '../controls/choice.tsx';
import { STAGES } from '../notices/job-notices.tsx';
import { Notice } from '../notices/notice.tsx';
import { SKELETONS } from '../steps/export-step.tsx';

const NAMES_LISTED = 3;

function Remarks({ said }: { said: Map<string, string[]> }) {
  return (
    <ul tabIndex={0}>
      {Array.from(said, ([message, names]) => (
        <li key={message}>
          <div>{message}</div>
          <small>
            {names.slice(0, NAMES_LISTED).join(', ')}
            {names.length > NAMES_LISTED && ` and ${names.length - NAMES_LISTED} more`}
          </small>
        </li>
      ))}
    </ul>
  );
}

export function ZipReport({ desk }: { desk: CastDesk }) {
  if (!desk.zipped.value) return null;
  const { written, failures, warnings } = desk.zipped.value;
  const failed = [...failures.values()].flat().length;
  return (
    <Notice
      problem={failed > 0}
      onDismiss={() => (desk.zipped.value = undefined)}
      extra={
        <>
          {failed > 0 && <Remarks said={failures} />}
          {warnings.size > 0 && (
            <details>
              <summary>{counted(warnings.size, 'warning')}</summary>
              <Remarks said={warnings} />
            </details>
          )}
        </>
      }
    >
      {written > 0 ? `The ZIP has ${counted(written, 'character')}.` : 'There is no ZIP.'}
      {failed > 0 && ` ${failed} could not be written.`}
    </Notice>
  );
}

function Choices({ desk: { choices } }: { desk: CastDesk }) {
  const { format, skeleton, game } = choices.value;
  const set = (change: Partial<ZipChoices>) => (choices.value = { ...choices.value, ...change });
  return (
    <div class="choices">
      <Choice
        label="Format"
        options={CAST_FORMATS.map((one) => [one, one.toUpperCase()] as const)}
        value={format}
        onChange={(chosen) => set({ format: chosen })}
      />
      {takesSkeleton(format) && (
        <Choice
          label="Skeleton"
          options={SKELETONS}
          value={skeleton}
          onChange={(chosen) => set({ skeleton: chosen })}
        />
      )}
      {format !== 'vrm' && (
        <Choice
          label="Clips"
          options={[
            [false, 'Usual gait'],
            [true, 'Game set'],
          ]}
          value={game}
          onChange={(chosen) => set({ game: chosen })}
        />
      )}
    </div>
  );
}

/** How the work is going, or else how to download it. One button does both, so that it keeps the focus. */
export function CastBar({ desk }: { desk: CastDesk }) {
  const { cast } = desk;
  const [activity, waiting, members] = [cast.activity.value, cast.waiting.value, cast.members.value];
  const included = members.filter(({ rigged, excluded }) => rigged && !excluded).length;
  return (
    <div class="card cast-bar">
      {activity ? (
        <div class="stack">
          <p>
            {waiting > 0 && activity.stage !== 'writing' && (
              <strong role="status">
                {members.length - waiting} of {members.length} done{' '}
              </strong>
            )}
            {activity.subject} · {STAGES[activity.stage].label}…
          </p>
          <progress aria-label="Progress" value={activity.fraction} />
        </div>
      ) : (
        <Choices desk={desk} />
      )}
      <div class="actions">
        {!activity && waiting > 0 && <button onClick={() => void cast.resume()}>Rig the other {waiting}</button>}
        <button
          key="main"
          class={activity ? '' : 'primary'}
          disabled={!activity && included === 0}
          // The second click of a double click would undo the first.
          onClick={({ detail }) => detail < 2 && (activity ? cast.cancel() : void desk.download())}
        >
          {activity ? 'Cancel' : `Download ZIP of ${included}`}
        </button>
      </div>
    </div>
  );
}
