import { BIND_METHODS } from '../../engine/choices.ts';
import type { View } from '../../engine/view.ts';
import { Choice, named } from '../controls/choice.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useStudio } from '../studio-context.ts';
import { VersionSources } from '../versions.tsx';

type Beside = View['compare'] | 'version';

const RIVALS: (readonly [Beside, string])[] = [
  [undefined, 'Nothing'],
  ['skinning', 'Dual-quaternion skinning'],
  ...named(BIND_METHODS).map(([method, text]) => [method, `${text} weights`] as const),
];

const BLENDINGS = [
  ['linear', 'Linear, as in engines'],
  ['dual-quaternion', 'Dual quaternion'],
] as const;

export function Comparison() {
  const { player, project, versions } = useStudio();
  const { compare, blending, stain, heat } = player.view.value;
  const other = versions.other.value;
  const choose = (beside: Beside) => {
    if (!beside) versions.close();
    // Between two skinnings only the volume differs, and between two methods the weights do.
    const shown = { stain: beside === 'skinning', heat: beside !== 'skinning', voxels: undefined };
    player.look({ ...shown, compare: beside === 'version' ? undefined : beside });
  };
  return (
    <>
      <Choice
        label="Beside it"
        options={other ? [...RIVALS, ['version', other.name]] : RIVALS}
        value={compare ?? (other && 'version')}
        onChange={choose}
      />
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
      <p>Or put another version beside it:</p>
      <VersionSources />
    </>
  );
}
