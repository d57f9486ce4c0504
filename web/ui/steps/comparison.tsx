import { BIND_METHODS } from '../../engine/choices.ts';
import type { View } from '../../engine/view.ts';
import { Choice, named } from '../controls/choice.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useStudio } from '../studio-context.ts';

const RIVALS: (readonly [View['compare'], string])[] = [
  [undefined, 'Nothing'],
  ['skinning', 'Dual-quaternion skinning'],
  ...named(BIND_METHODS).map(([method, text]) => [method, `${text} weights`] as const),
];

const BLENDINGS = [
  ['linear', 'Linear, as in engines'],
  ['dual-quaternion', 'Dual quaternion'],
] as const;

export function Comparison() {
  const { player, project } = useStudio();
  const { compare, blending, stain, heat } = player.view.value;
  // Between two skinnings only the volume differs, and between two methods the weights do.
  const choose = (rival: View['compare']) =>
    player.look({ compare: rival, stain: rival === 'skinning', heat: rival !== 'skinning', voxels: undefined });
  return (
    <>
      <Choice label="Beside it" options={RIVALS} value={compare} onChange={choose} />
      {compare !== 'skinning' && (
        <Choice
          label="Skinning"
          options={BLENDINGS}
          value={blending}
          onChange={(chosen) => project.amend({ blending: chosen })}
        />
      )}
      {compare !== 'skinning' && blending === 'dual-quaternion' && (
        <small>Dual quaternions are for the preview only. No export holds them, and engines blend linearly.</small>
      )}
      <div class="toggles">
        <Toggle label="Show weights" on={heat} onChange={(on) => player.look({ heat: on })} />
        <Toggle label="Stain lost volume" on={stain} onChange={(on) => player.look({ stain: on })} />
      </div>
    </>
  );
}
