import { ROLES } from '../../engine/choices.ts';
import type { JointEdit } from '../../engine/joint-edits.ts';
import { pointAt } from '../../engine/layout.ts';
import { nameOf } from '../../engine/rig.ts';
import { Choice, named } from '../controls/choice.tsx';
import { CommittedInput } from '../controls/committed-input.tsx';
import { PointFields } from '../controls/number-field.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

type Change<Edit = JointEdit> = Edit extends JointEdit ? Omit<Edit, 'joint' | 'mirrored'> : never;

/** A joint and all that hang from it. Parents come before their children. */
function branchOf(parents: number[], joint: number): Set<number> {
  const branch = new Set([joint]);
  parents.forEach((parent, j) => branch.has(parent) && branch.add(j));
  return branch;
}

export function JointFields() {
  const { project, player, tools } = useStudio();
  const { rig, recipe } = useDocument().work;
  const { keys, labels, skeleton, anatomy } = rig;
  const joint = keys.indexOf(player.view.value.joint ?? '');
  if (joint < 0) return null;
  const edit = (change: Change) =>
    project.edit({ ...change, joint: keys[joint]!, mirrored: tools.mirrorsJoints.value });
  const add = async (place: 'beyond' | 'before') => {
    await edit({ kind: 'add-joint', place });
    const added = project.document.value?.work.recipe.joints.findLast(({ key, name }) => name && !keys.includes(key));
    if (added && !added.removed) player.look({ joint: added.key });
  };
  const branch = branchOf(skeleton.parents, joint);
  const parents = keys.flatMap((key, j) => (branch.has(j) ? [] : [[key, nameOf(labels, j)] as const]));
  return (
    <>
      <label class="field">
        <span>Name</span>
        <CommittedInput
          value={nameOf(labels, joint)}
          spellcheck={false}
          onCommit={({ value }) => void edit({ kind: 'rename-joint', name: value })}
        />
      </label>
      <Choice
        label="Parent"
        options={[[null, 'None'], ...parents]}
        value={keys[skeleton.parents[joint]!] ?? null}
        onChange={(parent) => void edit({ kind: 'reparent-joint', parent })}
      />
      <Choice
        label="Role"
        options={named(ROLES)}
        value={anatomy.roles[joint] ?? 'none'}
        onChange={(role) => void edit({ kind: 'set-role', role })}
      />
      <PointFields
        point={pointAt(skeleton.positions, joint)}
        onChange={(to) => void edit({ kind: 'move-joint', to, neighboursFollow: tools.neighboursFollow.value })}
      />
      <div class="row">
        <button onClick={() => void add('beyond')}>Add a child</button>
        <button title="Add a joint halfway to its parent" onClick={() => void add('before')}>
          Split bone
        </button>
        <button onClick={() => void edit({ kind: 'remove-joint' })}>Delete</button>
      </div>
      {recipe.joints.some(({ key, pinned }) => key === keys[joint] && pinned) && (
        <button onClick={() => void edit({ kind: 'unpin-joint' })}>Put it back</button>
      )}
    </>
  );
}
