import { useState } from 'preact/hooks';
import { ANCHOR_FIELDS, FIRMNESS_RANGE } from '../engine/anchor-fields.ts';
import type { Tissue } from '../engine/edits.ts';
import { SIDES } from '../engine/summary.ts';
import type { Anchor } from '../engine/types.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { Choice } from './choice.tsx';
import { NumberField, PointFields } from './number-field.tsx';
import { Toggle } from './toggle.tsx';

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

export function SoftTissuePanel({ project, document }: { project: Project; document: OpenDocument }) {
  const { anchors, firmness, on } = document.work.tissue;
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, anchors.length - 1);
  const anchor = anchors[index];
  const set = (tissue: Partial<Tissue>) => void project.edit({ kind: 'set-tissue', tissue });
  const place = (moved?: number) => {
    project.picking.value = (vertex) => {
      setChosen(moved ?? anchors.length);
      void project.edit({ kind: 'place-anchor', vertex, anchor: moved });
    };
  };
  return (
    <section aria-label="Tissue">
      <h2>Soft tissue</h2>
      <div class="row">
        <Toggle label="Soft tissue" on={on} onChange={(now) => set({ on: now })} />
        <button onClick={() => place()}>Add an anchor…</button>
      </div>
      {on && anchor && (
        <>
          <label class="row scale">
            <span>Bouncy</span>
            <input
              type="range"
              aria-label="Firmness"
              min={FIRMNESS_RANGE[0]}
              max={FIRMNESS_RANGE[1]}
              value={firmness}
              onChange={({ currentTarget }) => set({ firmness: currentTarget.valueAsNumber })}
            />
            <span>Firm</span>
          </label>
          <details>
            <summary>Anchors</summary>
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
          </details>
        </>
      )}
    </section>
  );
}
