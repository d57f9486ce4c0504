import { ANCHOR_FIELDS, FIRMNESS_RANGE } from '../../engine/anchor-fields.ts';
import type { EditedAnchor } from '../../engine/recipe.ts';
import { SIDES } from '../../engine/summary.ts';
import type { Anchor } from '../../engine/types.ts';
import { anchorsOf } from '../../engine/work.ts';
import { Choice } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { NumberField, PointFields } from '../controls/number-field.tsx';
import { SingleButton } from '../controls/single-button.tsx';
import { Slider } from '../controls/slider.tsx';
import { Toggle } from '../controls/toggle.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

function AnchorFields({ anchor, onChange }: { anchor: Anchor; onChange: (change: Partial<Anchor>) => void }) {
  return (
    <>
      <PointFields point={anchor.position} onChange={(position) => onChange({ position })} />
      {Object.entries(ANCHOR_FIELDS).map(([name, { label, range }]) => (
        <NumberField
          key={name}
          label={range ? label : `${label}, m`}
          range={range ?? [0, Infinity]}
          step={range ? undefined : 'any'}
          value={anchor[name as keyof typeof ANCHOR_FIELDS]}
          onChange={(value) => onChange({ [name]: value })}
        />
      ))}
    </>
  );
}

/** The next click on the skin moves that anchor there, or adds one. */
function usePlacing(): (moved?: number) => void {
  const { project, player, tools } = useStudio();
  const count = anchorsOf(useDocument().work).length;
  return (moved) => {
    tools.picking.value = (point) => {
      player.look({ anchor: moved ?? count });
      void project.edit({ kind: 'place-anchor', point, anchor: moved });
    };
  };
}

function ChosenAnchor({ anchors, index }: { anchors: EditedAnchor[]; index: number }) {
  const { project, player } = useStudio();
  const { firmness } = useDocument().work.recipe.tissue;
  const anchor = anchors[index]!;
  const levels = anchors.map((one) => one.firmness ?? firmness);
  const level = levels[index]!;
  const set = (change: Partial<EditedAnchor>) => void project.edit({ kind: 'change-anchor', anchor: index, change });
  const place = usePlacing();
  return (
    <>
      <Choice
        label="Anchor"
        options={anchors.map(({ side }, i) => [i, `${i + 1}: ${SIDES[side]!}`] as const)}
        value={index}
        onChange={(chosen) => player.look({ anchor: chosen })}
      />
      <Slider
        label="Firmness"
        range={FIRMNESS_RANGE}
        value={level}
        shown={['Bouncy', 'Usual', 'Firm'][Math.sign(level) + 1]}
        onChange={(chosen) => set({ firmness: chosen })}
      />
      {levels.some((other) => other !== level) && (
        <button onClick={() => void project.edit({ kind: 'change-anchor', change: { firmness: level } })}>
          Make all this firm
        </button>
      )}
      {anchor.maxDisplacement === 0 && (
        <p class="warning">It lies on flat or rigid skin, and will not move until it is given some travel.</p>
      )}
      <div class="row">
        <button onClick={() => place(index)}>Move…</button>
        <SingleButton onPress={() => project.edit({ kind: 'remove-anchor', anchor: index })}>Remove</SingleButton>
      </div>
      <More label="Anchors in numbers">
        <AnchorFields anchor={anchor} onChange={set} />
      </More>
    </>
  );
}

export function TissueStep() {
  const { project, player } = useStudio();
  const { work } = useDocument();
  const [anchors, { on }] = [anchorsOf(work), work.recipe.tissue];
  const { anchors: marked = false, anchor: chosen = 0 } = player.view.value;
  const place = usePlacing();
  const any = anchors.length > 0;
  return (
    <>
      <p>The flesh around an anchor lags and bounces as the body moves.</p>
      {any && (
        <div class="toggles">
          <Toggle
            label="Let it move"
            on={on}
            onChange={(now) => void project.edit({ kind: 'set-tissue', tissue: { on: now } })}
          />
          <Toggle label="Show anchors" on={marked} onChange={(shown) => player.look({ anchors: shown })} />
        </div>
      )}
      <div class="row">
        <button onClick={() => place()}>Add an anchor…</button>
        {!any && <button onClick={() => void project.edit({ kind: 'measure-chest' })}>Measure the chest</button>}
      </div>
      {on && any && <ChosenAnchor anchors={anchors} index={Math.min(chosen, anchors.length - 1)} />}
    </>
  );
}
