import { useContext } from 'preact/hooks';
import { sidesOf } from '../../engine/sides.ts';
import type { Player } from '../../project/player.ts';
import type { Studio } from '../../project/studio.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { StudioContext } from '../studio-context.ts';

/** What can be done with the second side. A skinning is the engine's choice, and so cannot be taken. */
function Verdict({ studio: { project, player, versions, visit } }: { studio: Studio }) {
  const { compare } = player.view.value;
  const close = () => (compare ? player.look({ compare: undefined }) : versions.close());
  const use = () => {
    if (!compare || compare === 'skinning') return versions.use();
    close();
    return project.edit({ kind: 'rebind', binding: { ...project.work.value!.recipe.binding, method: compare } });
  };
  return (
    <>
      {compare !== 'skinning' && !visit.reviewing.value && <SingleButton onPress={use}>Use this one</SingleButton>}
      <IconButton icon="close" label="Stop comparing" onClick={close} />
    </>
  );
}

export function PaneLabels({ player }: { player: Player }) {
  // A saved review page has none.
  const studio = useContext(StudioContext);
  const exhibit = player.exhibit.value;
  const sides = exhibit ? sidesOf(exhibit, player.view.value) : [];
  if (sides.length < 2) return null;
  return (
    <div class="panes">
      {sides.map(({ label, remark }, i) => (
        <div key={i}>
          <div class="bar">
            <strong title={label}>{label}</strong>
            {i > 0 && studio && <Verdict studio={studio} />}
          </div>
          {remark && <small role="status">{remark}</small>}
        </div>
      ))}
    </div>
  );
}
