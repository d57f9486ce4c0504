import { useState } from 'preact/hooks';
import type { Binding } from '../../engine/recipe.ts';
import { FALLOFFS } from '../../engine/choices.ts';
import { Choice, named } from '../controls/choice.tsx';
import { NumberField } from '../controls/number-field.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

export function Envelopes() {
  const { project, player } = useStudio();
  const { recipe, rig } = useDocument().work;
  const [forAll, setForAll] = useState(false);
  const joint = forAll ? undefined : rig.keys[player.joint.value];
  const envelopes = recipe.binding?.envelopes ?? [];
  const [own, common] = [joint, undefined].map((key) => envelopes.find((envelope) => envelope.joint === key));
  const change = (part: NonNullable<Binding['envelopes']>[number]) => {
    const changed = { ...own, joint, ...part };
    const others = envelopes.filter((envelope) => envelope !== own);
    // Later ones outrank earlier ones, and a bone's own should outrank the one for all.
    const ordered = joint === undefined ? [changed, ...others] : [...others, changed];
    void project.edit({ kind: 'rebind', binding: { ...recipe.binding, envelopes: ordered } });
  };
  return (
    <>
      <Toggle label="For all bones" on={joint === undefined} onChange={setForAll} />
      <Choice
        label="Falloff"
        options={named(FALLOFFS)}
        value={own?.falloff ?? common?.falloff ?? 'parabolic'}
        onChange={(falloff) => change({ falloff })}
      />
      <NumberField
        label="Its strength"
        range={[0, Infinity]}
        step="any"
        placeholder={String(common?.strength ?? 'To suit the limb')}
        value={own?.strength}
        onChange={(strength) => change({ strength })}
      />
    </>
  );
}
