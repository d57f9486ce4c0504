import { useState } from 'preact/hooks';
import { BIND_METHODS, FALLOFFS } from '../engine/settings.ts';
import { bindFindings, counted } from '../engine/summary.ts';
import type { Envelope } from '../engine/types.ts';
import type { Player } from '../project/player.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { Choice, named } from './choice.tsx';
import { NumberField } from './number-field.tsx';
import { Toggle } from './toggle.tsx';

const BLENDINGS = [
  ['linear', 'Linear, as in engines'],
  ['dual-quaternion', 'Dual quaternion'],
] as const;

function Envelopes({ project, document }: { project: Project; document: OpenDocument }) {
  const [chosen, setChosen] = useState<number>();
  const { labels, body } = document.work.character;
  const joint = chosen !== undefined && chosen < body.skeleton.parents.length ? chosen : undefined;
  const envelopes = document.work.settings.bind?.envelopes ?? [];
  const own = envelopes.find((envelope) => envelope.joint === joint);
  const forAll = envelopes.find((envelope) => envelope.joint === undefined);
  const change = (part: Partial<Envelope>) => {
    const changed = { joint, falloff: own?.falloff, strength: own?.strength, ...part };
    const others = envelopes.filter((envelope) => envelope !== own);
    // Later ones outrank earlier ones, and a bone's own should outrank the one for all.
    const ordered = joint === undefined ? [changed, ...others] : [...others, changed];
    void project.edit({ kind: 'rebind', options: { method: 'envelope', envelopes: ordered } });
  };
  const bones = body.skeleton.parents.map((_, j) => [j, labels.names[j] ?? `Joint ${j}`] as const);
  return (
    <>
      <Choice label="Bone" options={[[undefined, 'All'], ...bones]} value={joint} onChange={setChosen} />
      <Choice
        label="Falloff"
        options={named(FALLOFFS)}
        value={own?.falloff ?? forAll?.falloff ?? 'parabolic'}
        onChange={(falloff) => change({ falloff })}
      />
      <NumberField
        label="Strength"
        range={[0, Infinity]}
        step="any"
        placeholder={String(forAll?.strength ?? 'To suit the limb')}
        value={own?.strength}
        onChange={(strength) => change({ strength })}
      />
    </>
  );
}

export function WeightsPanel({
  project,
  document,
  player,
}: {
  project: Project;
  document: OpenDocument;
  player: Player;
}) {
  const { bind, settings } = document.work;
  const asSaved = bind ? [] : [[undefined, 'As saved'] as const];
  return (
    <section aria-label="Weights">
      <h2>Weights</h2>
      <Choice
        label="Method"
        options={[...asSaved, ...named(BIND_METHODS)]}
        value={bind?.method}
        onChange={(method) => void project.edit({ kind: 'rebind', options: { ...settings.bind, method } })}
      />
      {bind?.method === 'envelope' && <Envelopes project={project} document={document} />}
      <Choice
        label="Skinning"
        options={BLENDINGS}
        value={player.blending.value}
        onChange={(blending) => (player.blending.value = blending)}
      />
      <Toggle label="Show the skeleton" on={player.skeleton.value} onChange={(on) => (player.skeleton.value = on)} />
      {bind && (
        <details>
          <summary>How it was bound</summary>
          <p>
            By {bind.method}, on {counted(document.threads, 'thread')}. {bindFindings(bind).join(' ')}
          </p>
        </details>
      )}
    </section>
  );
}
