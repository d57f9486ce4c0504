import { nameOf } from '../../engine/rig.ts';
import { doubtfulIn } from '../../engine/work.ts';
import { More } from '../controls/more.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { JointChoice } from './joint-choice.tsx';
import { JointFields } from './joint-fields.tsx';
import { FigureChoice, StanceChoices } from './stance-choices.tsx';

/** More would crowd the panel, and they are all red in the viewport. */
const MOST_LISTED = 8;

function Doubts() {
  const { player } = useStudio();
  const { work } = useDocument();
  const doubtful = doubtfulIn(work);
  if (doubtful.length === 0) return null;
  return (
    <div class="warning stack">
      <p>Sinew is unsure of the joints in red. Drag them, or place markers.</p>
      <div class="chips">
        {doubtful.slice(0, MOST_LISTED).map((joint) => (
          <button key={joint} onClick={() => player.look({ joint: work.rig.keys[joint] })}>
            {nameOf(work.rig.labels, joint)}
          </button>
        ))}
      </div>
    </div>
  );
}

export function SkeletonStep() {
  const { player, tools } = useStudio();
  const { mirrorsJoints: mirrored, centred, neighboursFollow } = tools;
  const { shortfall, anatomy } = useDocument().work.rig;
  const selected = player.joint.value >= 0;
  return (
    <>
      <p>Drag a joint to move it. The weights follow.</p>
      <div class="toggles">
        <Toggle label="Mirrored" on={mirrored.value} onChange={(on) => (mirrored.value = on)} />
        <Toggle label="Centred in limb" on={centred.value} onChange={(on) => (centred.value = on)} />
        <Toggle label="Show weights" on={player.view.value.heat} onChange={(heat) => player.look({ heat })} />
        <Toggle
          label="Neighbours follow"
          on={neighboursFollow.value}
          onChange={(on) => (neighboursFollow.value = on)}
        />
      </div>
      <FigureChoice />
      <Doubts />
      <button
        title="Click a few places on the body, and the skeleton is fitted to them afresh"
        onClick={() => tools.beginMarking(anatomy.body === 'quadruped' ? 'quadruped' : 'humanoid')}
      >
        Place markers
      </button>
      {shortfall && <p class="warning">{shortfall}</p>}
      <JointChoice label="Joint" />
      {selected && <JointFields />}
      <More label="Body, axes and unit">
        <StanceChoices />
      </More>
    </>
  );
}
