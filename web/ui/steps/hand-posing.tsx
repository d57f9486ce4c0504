import { useEffect, useRef } from 'preact/hooks';
import { type HandPose, handPoseOf, withHandPose } from '../../engine/recipe.ts';
import type { Point } from '../../engine/types.ts';
import { SingleButton } from '../controls/single-button.tsx';
import { Slider } from '../controls/slider.tsx';
import { useDocument, useStudio } from '../studio-context.ts';
import { JointChoice } from './joint-choice.tsx';

function Turns({ joint }: { joint: string }) {
  const { project } = useStudio();
  const { pose } = project.work.value!.recipe;
  const hand = handPoseOf(pose, joint);
  const slider = (label: string, degrees: number, turned: (degrees: number) => Partial<HandPose>) => {
    const marks = (value: number) => ({ pose: withHandPose(pose, { ...hand, ...turned(value) }) });
    return (
      <Slider
        key={label}
        label={label}
        range={[-180, 180]}
        value={degrees}
        shown={`${degrees}°`}
        onSlide={(value) => project.draftMarks(marks(value))}
        onChange={(value) => void project.mark(marks(value))}
      />
    );
  };
  return (
    <>
      {['About X', 'About Y', 'About Z'].map((label, axis) =>
        slider(label, hand.turn[axis]!, (degrees) => ({ turn: hand.turn.with(axis, degrees) as Point })),
      )}
      {slider('Twist', hand.twist, (twist) => ({ twist }))}
    </>
  );
}

export function HandPosing() {
  const { project, player, tools } = useStudio();
  const { work, preview } = useDocument();
  const [{ rig, recipe }, { clip }] = [work, preview];
  const [posing, joint] = [tools.posing.value, rig.keys[player.joint.value]];
  const top = useRef<HTMLDivElement>(null);
  // A step that is opened for posing would otherwise show only its gallery.
  useEffect(() => {
    if (tools.posing.peek()) top.current!.scrollIntoView();
  }, [tools]);
  return (
    <>
      {' '}
      <div ref={top} class="row">
        <button aria-pressed={posing} onClick={() => (posing ? tools.putDown() : tools.takeUp('pose'))}>
          Pose by hand
        </button>
        <button disabled={recipe.pose.length === 0} onClick={() => void project.mark({ pose: [] })}>
          Clear the pose
        </button>
      </div>
      {posing && (
        <>
          <p>Drag a limb to test it. This pose is in no export, until you keep it in the clip.</p>
          <JointChoice label="Joint" />
          {joint !== undefined && <Turns joint={joint} />}
        </>
      )}
      {recipe.pose.length > 0 && clip !== undefined && (
        <SingleButton onPress={() => project.edit({ kind: 'keep-pose', clip })}>
          Keep the pose in this clip
        </SingleButton>
      )}
    </>
  );
}
