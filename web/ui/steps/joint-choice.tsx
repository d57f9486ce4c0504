import { nameOf } from '../../engine/rig.ts';
import { Choice } from '../controls/choice.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

/** The selected joint, which a click in the viewport chooses too. */
export function JointChoice({ label }: { label: string }) {
  const { player } = useStudio();
  const { keys, labels } = useDocument().work.rig;
  return (
    <Choice
      label={label}
      options={[[undefined, 'None'], ...keys.map((key, j) => [key, nameOf(labels, j)] as const)]}
      value={keys[player.joint.value]}
      onChange={(joint) => player.look({ joint })}
    />
  );
}
