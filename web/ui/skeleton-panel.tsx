import { useState } from 'preact/hooks';
import { AXES, BODY_TYPES, METRES_PER_UNIT, type Settings } from '../engine/settings.ts';
import { counted } from '../engine/summary.ts';
import type { OpenDocument, Project } from '../project/project.ts';
import { Choice, named } from './choice.tsx';
import { PointFields } from './number-field.tsx';

interface Props {
  project: Project;
  document: OpenDocument;
}

function automatic(found: string | undefined) {
  return [undefined, found ? `Automatic: ${found}` : 'Automatic'] as const;
}

function StanceChoices({ project, document: { work } }: Props) {
  const chosen = work.settings.stance ?? {};
  const choose = (change: Settings['stance']) =>
    void project.edit({ kind: 'refit', settings: { stance: { ...chosen, ...change } } });
  const axesAcross = (other: string | undefined) =>
    AXES.filter((axis) => axis.at(-1) !== other?.at(-1)).map((axis) => [axis, axis] as const);
  const units = Object.entries(METRES_PER_UNIT).map(([name, metres]) => [metres, name] as const);
  const { frame, metresPerUnit } = work.stance ?? {};
  return (
    <>
      <Choice
        label="Up"
        options={[automatic(chosen.up ? undefined : frame?.up), ...axesAcross(chosen.forward)]}
        value={chosen.up}
        onChange={(up) => choose({ up })}
      />
      <Choice
        label="Forward"
        options={[automatic(chosen.forward ? undefined : frame?.forward), ...axesAcross(chosen.up)]}
        value={chosen.forward}
        onChange={(forward) => choose({ forward })}
      />
      <Choice
        label="Unit"
        options={[
          automatic(chosen.metresPerUnit ? undefined : units.find(([metres]) => metres === metresPerUnit)?.[1]),
          ...units,
        ]}
        value={chosen.metresPerUnit}
        onChange={(metres) => choose({ metresPerUnit: metres })}
      />
    </>
  );
}

function Pins({ project, document: { work } }: Props) {
  const { labels, body } = work.character;
  const { doubtful = [], confidence = [] } = work.fit ?? {};
  const [chosen, setChosen] = useState<string>();
  const joint = chosen && labels.names.includes(chosen) ? labels.names.indexOf(chosen) : (doubtful[0] ?? 0);
  const name = labels.names[joint]!;
  const pins = work.settings.pins ?? [];
  const others = pins.filter((pin) => pin.name !== name);
  const repin = (changed: typeof pins) => {
    setChosen(name);
    void project.edit({ kind: 'refit', settings: { pins: changed } });
  };
  const state = (one: string, j: number) =>
    pins.some((pin) => pin.name === one) ? 'pinned' : `${Math.round(100 * confidence[j]!)}%`;
  const [x = 0, y = 0, z = 0] = body.skeleton.positions.subarray(3 * joint);
  return (
    <>
      <Choice
        label="Joint"
        options={labels.names.map((one, j) => [one, `${one} (${state(one, j)})`] as const)}
        value={name}
        onChange={setChosen}
      />
      <PointFields point={[x, y, z]} onChange={(position) => repin([...others, { name, position }])} />
      {others.length < pins.length ? (
        <button onClick={() => repin(others)}>Unpin</button>
      ) : (
        <p>Move a joint to pin it there. The rest refit around it.</p>
      )}
    </>
  );
}

export function SkeletonPanel({ project, document }: Props) {
  const { fit, settings, character, original } = document.work;
  if (!fit || !original) return null;
  const doubtful = fit.doubtful.map((joint) => character.labels.names[joint]);
  return (
    <section aria-label="Skeleton">
      <h2>Skeleton</h2>
      <Choice
        label="Body"
        options={[automatic(settings.bodyType ? undefined : fit.type), ...named(BODY_TYPES)]}
        value={settings.bodyType}
        onChange={(bodyType) => void project.edit({ kind: 'refit', settings: { bodyType } })}
      />
      {doubtful.length > 0 && (
        <p class="warning">
          {counted(doubtful.length, 'doubtful joint')}, shown in red: {doubtful.join(', ')}.
        </p>
      )}
      <details>
        <summary>Axes and unit</summary>
        <StanceChoices project={project} document={document} />
      </details>
      <details>
        <summary>Joints</summary>
        <Pins project={project} document={document} />
      </details>
    </section>
  );
}
