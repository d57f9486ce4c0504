import { useState } from 'preact/hooks';
import { ANCHOR_FIELDS, FIRMNESS_RANGE } from '../../engine/anchor-fields.ts';
import type { Tissue } from '../../engine/recipe.ts';
import { SIDES } from '../../engine/summary.ts';
import type { Anchor } from '../../engine/types.ts';
import { anchorsOf } from '../../engine/work.ts';
import { Choice } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { NumberField, PointFields } from '../controls/number-field.tsx';
import { Slider } from '../controls/slider.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

function AnchorFields({ anchor, onChange }: { anchor: Anchor; onChange: (anchor: Anchor) => void }) {
  return (
    <>
      <PointFields point={anchor.position} onChange={(position) => onChange({ ...anchor, position })} />
      {Object.entries(ANCHOR_FIELDS).map(([name, { label, range }]) => (
        <NumberField
          key={name}
          label={range ? label : `${label}, m`}
          range={range ?? [0, Infinity]}
          step={range ? undefined : 'any'}
          value={anchor[name as keyof typeof ANCHOR_FIELDS]}
          onChange={(value) => onChange({ ...anchor, [name]: value })}
        />
      ))}
    </>
  );
}

export function TissueStep() {
  const { project, player, tools } = useStudio();
  const { work } = useDocument();
  const [anchors, { firmness, on }] = [anchorsOf(work), work.recipe.tissue];
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, anchors.length - 1);
  const anchor = anchors[index];
  const set = (tissue: Partial<Tissue>) => void project.edit({ kind: 'set-tissue', tissue });
  const place = (moved?: number) => {
    tools.picking.value = (point) => {
      setChosen(moved ?? anchors.length);
      void project.edit({ kind: 'place-anchor', point, anchor: moved });
    };
  };
  return (
    <>
      <p>The flesh around an anchor lags and bounces as the body moves.</p>
      {anchor && (
        <div class="toggles">
          <Toggle label="Let it move" on={on} onChange={(now) => set({ on: now })} />
          <Toggle
            label="Show anchors"
            on={!!player.view.value.anchors}
            onChange={(shown) => player.look({ anchors: shown })}
          />
        </div>
      )}
      {on && anchor && (
        <Slider
          label="Firmness"
          range={FIRMNESS_RANGE}
          value={firmness}
          shown={['Bouncy', 'Usual', 'Firm'][Math.sign(firmness) + 1]}
          onChange={(level) => set({ firmness: level })}
        />
      )}
      <div class="row">
        <button onClick={() => place()}>Add an anchor…</button>
        {!anchor && <button onClick={() => void project.edit({ kind: 'measure-chest' })}>Measure the chest</button>}
      </div>
      {on && anchor && (
        <More label="Anchors">
          <Choice
            label="Anchor"
            options={anchors.map(({ side }, i) => [i, `${i + 1}: ${SIDES[side]!}`] as const)}
            value={index}
            onChange={setChosen}
          />
          <div class="row">
            <button onClick={() => place(index)}>Move…</button>
            <button onClick={() => set({ anchors: anchors.toSpliced(index, 1) })}>Remove</button>
          </div>
          <AnchorFields anchor={anchor} onChange={(changed) => set({ anchors: anchors.with(index, changed) })} />
        </More>
      )}
    </>
  );
}
