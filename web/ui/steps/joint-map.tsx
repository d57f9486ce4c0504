import { useState } from 'preact/hooks';
import type { Source } from '../../engine/recipe.ts';
import { nameOf } from '../../engine/rig.ts';
import { Choice } from '../controls/choice.tsx';
import { More } from '../controls/more.tsx';
import { useDocument, useStudio } from '../studio-context.ts';

interface FigureProps {
  label: string;
  body: Source['body'];
  linked: (joint: number) => boolean;
  chosen: number;
  onChoose: (joint: number) => void;
}

/** A skeleton as lines, seen from the front, or from the side if it is longer than it is wide. */
function StickFigure({ label, body: { skeleton, anatomy }, linked, chosen, onChoose }: FigureProps) {
  const frame = anatomy.upright;
  const along = (axis: string) =>
    skeleton.parents.map(
      (_, j) => (axis.startsWith('-') ? -1 : 1) * skeleton.positions[3 * j + 'xyz'.indexOf(axis.at(-1)!)]!,
    );
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  const third = ['x', 'y', 'z'].find((axis) => !`${frame.up}${frame.forward}`.includes(axis))!;
  const [front, side, up] = [along(third), along(frame.forward), along(frame.up)];
  const across = span(front) >= span(side) ? front : side;
  const scale = 92 / (Math.max(span(across), span(up)) || 1);
  const centred = (values: number[], sign: number) =>
    values.map((value) => 50 + sign * scale * (value - Math.min(...values) - span(values) / 2));
  const [x, y] = [centred(across, 1), centred(up, -1)];
  return (
    <figure class="stick-figure">
      <svg viewBox="0 0 100 100" role="img" aria-label={label}>
        {skeleton.parents.map(
          (parent, j) => parent >= 0 && <line key={j} x1={x[parent]} y1={y[parent]} x2={x[j]} y2={y[j]} />,
        )}
        {skeleton.parents.map((_, j) => (
          <circle
            key={j}
            cx={x[j]}
            cy={y[j]}
            r={linked(j) ? 1.8 : 1.2}
            class={linked(j) ? 'linked' : ''}
            onClick={() => onChoose(j)}
          />
        ))}
        {chosen >= 0 && <circle cx={x[chosen]} cy={y[chosen]} r={3.5} class="chosen" />}
      </svg>
      <figcaption>{label}</figcaption>
    </figure>
  );
}

/** Which joint of the shown clip's own skeleton drives each of the rig's. */
export function JointMap() {
  const { project } = useStudio();
  const { work, preview } = useDocument();
  const [chosen, setChosen] = useState(0);
  const { id, drivers } = work.performances.find((one) => preview.clip?.startsWith(`${one.id}/`)) ?? {};
  if (!drivers) return null;
  const source = work.recipe.motions.find((added) => added.id === id)!.motion as Source;
  const target = Math.min(chosen, drivers.length - 1);
  const drive = (joint: number) =>
    void project.edit({
      kind: 'correct-map',
      motion: id!,
      correction: { target: work.rig.keys[target]!, source: joint },
    });
  const jointsOf = ({ body, labels }: Source) => body.skeleton.parents.map((_, j) => [j, nameOf(labels, j)] as const);
  return (
    <More label="Joint map">
      <div class="row">
        <StickFigure
          label="This rig"
          body={work.character.body}
          linked={(j) => drivers[j]! >= 0}
          chosen={target}
          onChoose={setChosen}
        />
        <StickFigure
          label="The motion's"
          body={source.body}
          linked={(j) => drivers.includes(j)}
          chosen={drivers[target]!}
          onChoose={drive}
        />
      </div>
      <Choice label="Rig joint" options={jointsOf(work.character)} value={target} onChange={setChosen} />
      <Choice
        label="Follows"
        options={[[-1, 'Its parent'], ...jointsOf(source)]}
        value={drivers[target]!}
        onChange={drive}
      />
    </More>
  );
}
