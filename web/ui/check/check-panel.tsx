import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Checkup } from '../../engine/checkup.ts';
import { findingInWords, tallyOf, titleOf } from '../../engine/findings.ts';
import { remedyFor } from '../../engine/remedies.ts';
import { counted } from '../../engine/summary.ts';
import type { Finding } from '../../engine/types.ts';
import { Checker } from '../../project/checker.ts';
import type { Mark } from '../../project/player.ts';
import { capitalised } from '../controls/choice.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { useMarks } from '../scene/marks.tsx';
import { useStudio } from '../studio-context.ts';
import '../styles/check.css';

interface Props {
  checker: Checker;
  checkup: Checkup;
}

/** All of the list's findings; or while one is being mended, that alone. */
function FindingMarks({ checker, checkup: { findings, work } }: Props) {
  const { player } = useStudio();
  const [chosen, listing, ranging] = [checker.chosen.value, checker.listing.value, checker.ranging.value];
  const clip = player.exhibit.value?.clip;
  const marks = useMemo(
    () =>
      findings.flatMap((finding, i): Mark[] => {
        const { place, pose } = finding;
        if (finding !== chosen && (chosen || !listing)) return [];
        const inPlay = pose.clip === undefined ? ranging && pose.source !== 'rest' : work.clipKeys[pose.clip] === clip;
        return [
          {
            key: `finding ${i}`,
            place,
            label: String(i + 1),
            title: titleOf(finding),
            seconds: inPlay ? pose.seconds : undefined,
            chosen: finding === chosen,
            onChoose: listing ? () => void checker.show(finding) : undefined,
          },
        ];
      }),
    [checker, findings, work, chosen, listing, ranging, clip],
  );
  useMarks(player, marks);
  return null;
}

function Row({ checker, checkup: { findings, work }, finding }: Props & { finding: Finding }) {
  const chosen = checker.chosen.value === finding;
  const remedy = remedyFor(finding, work);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (chosen) row.current!.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  return (
    <li ref={row} class={chosen ? 'chosen' : undefined}>
      <button
        class="finding"
        data-severity={finding.severity}
        aria-expanded={chosen}
        disabled={checker.outOfDate.value}
        onClick={() => void checker.show(finding)}
      >
        <span class="number">{findings.indexOf(finding) + 1}</span> <strong>{titleOf(finding)}</strong>{' '}
        <small>{capitalised(finding.severity)}</small> <span>{findingInWords(finding, work.character)}</span>
      </button>
      {chosen && (
        <div class="remedy">
          <p>{remedy.advice}</p>
          <SingleButton class="primary" disabled={checker.outOfDate.value} onPress={() => checker.mend(remedy)}>
            {remedy.label}
          </SingleButton>
        </div>
      )}
    </li>
  );
}

function List({ checker, checkup }: Props) {
  const { findings, work } = checkup;
  const { length: clips } = work.character.clips;
  if (findings.length > 0)
    return (
      <ol aria-label="Findings">
        {findings.map((finding, i) => (
          <Row key={i} checker={checker} checkup={checkup} finding={finding} />
        ))}
      </ol>
    );
  return (
    <p>
      No skin tears or collapses in the range of motion, no weight strays, and the joints are inside the body.{' '}
      {clips > 0
        ? `In ${counted(clips, 'clip')}, no foot is under the floor and no limb is through the trunk.`
        : 'Add a clip to check the feet against the floor, and the limbs against the trunk.'}
    </p>
  );
}

function statusOf({ checking, checkup, outOfDate, listing, chosen }: Checker): string {
  if (checking.value) return 'Checking…';
  if (!checkup.value) return 'Not checked';
  if (outOfDate.value) return 'Out of date';
  return !listing.value && chosen.value ? '' : capitalised(tallyOf(checkup.value.findings));
}

/** The list, or while a step is open, a line that says what is being mended. */
export function CheckPanel({ onClose }: { onClose: () => void }) {
  const { project, tools } = useStudio();
  const checker = useMemo(() => new Checker(project, tools), [project, tools]);
  useEffect(() => checker.start(), [checker]);
  const [checkup, chosen, listing] = [checker.checkup.value, checker.chosen.value, checker.listing.value];
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current!.focus(), []);
  // The button that was pressed may have gone.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current!.focus();
  }, [checkup, listing]);
  return (
    <section class={listing ? 'check listing' : 'check'} aria-label="Check">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {!listing && chosen ? titleOf(chosen) : 'Check'}
        </h2>
        <small role="status">{statusOf(checker)}</small>
        {!listing && (
          <button onClick={() => tools.open(undefined)}>{checker.outOfDate.value ? 'Check again' : 'List'}</button>
        )}
        <IconButton icon="close" label="Close the check" onClick={onClose} />
      </header>
      {checkup && <FindingMarks checker={checker} checkup={checkup} />}
      {checkup && listing && <List checker={checker} checkup={checkup} />}
      {checkup && !listing && chosen && <p>{remedyFor(chosen, checkup.work).advice}</p>}
    </section>
  );
}
