import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Outcome } from '../engine/pipeline.ts';
import { type Summary, counted, summarise } from '../engine/summary.ts';
import type { BindReport, Stance, Warning } from '../engine/types.ts';
import type { Model } from '../formats/model.ts';

/** What a command found, for `--json` and for people. */
export interface Report {
  json: object;
  lines: string[];
  warnings: Warning[];
}

const SIDES: Record<number, string> = { [-1]: 'left', 0: 'middle', 1: 'right' };

function centimetres(metres: number): string {
  return `${(100 * metres).toFixed(1)} cm`;
}

function summaryLines({ vertices, triangles, parts, images, joints, bound, anchors, clips }: Summary): string[] {
  return [
    `Mesh: ${counted(vertices, 'vertex', 'vertices')}, ${counted(triangles, 'triangle')}, ${counted(parts, 'part')}, ${counted(images, 'image')}`,
    joints > 0 ? `Skeleton: ${counted(joints, 'joint')}, ${bound ? 'bound' : 'with no weights'}` : 'Skeleton: none',
    ...anchors.map(
      ({ side, radius, maxDisplacement }) =>
        `Soft tissue: ${SIDES[side]!}, radius ${centimetres(radius)}, travel up to ${centimetres(maxDisplacement)}`,
    ),
    ...clips.map(
      ({ name, seconds, keys, loops }) =>
        `Clip: ${name}, ${seconds.toFixed(2)} s, ${counted(keys, 'key')}${loops ? ', loops' : ''}`,
    ),
  ];
}

function stanceLine({ frame, metresPerUnit }: Stance): string {
  return `Input: ${frame.up} up, facing ${frame.forward}, ${metresPerUnit} m a unit`;
}

function bindLines({ method, gridSize, cells, openShell, projectedJoints, fallbackVertices }: BindReport): string[] {
  if (gridSize.length === 0) return [`Weights: ${method}`];
  return [
    `Weights: ${method}, on a grid of ${gridSize.join(' x ')}: ${cells.surface} surface, ${cells.interior} interior and ${cells.exterior} exterior cells`,
    ...(openShell ? ['  The mesh is open and encloses nothing, so it was solved on its shell'] : []),
    `  ${counted(projectedJoints, 'joint')} projected onto the volume, ${counted(fallbackVertices, 'vertex', 'vertices')} out of every joint's reach`,
  ];
}

export function reportWritten(output: string, { character, stance, bind, warnings }: Outcome): Report {
  const summary = summarise(character);
  return {
    json: { output, ...summary, stance, bind },
    lines: [
      ...(stance ? [stanceLine(stance)] : []),
      ...summaryLines(summary),
      ...(bind ? bindLines(bind) : []),
      `Wrote ${output}`,
    ],
    warnings,
  };
}

export function reportInspection({ format, container, character, warnings }: Model): Report {
  const summary = summarise(character);
  const { frame, skeleton } = character.body;
  const jointAt = (parent: number, j: number) => ({
    name: character.labels.names[j],
    parent,
    position: [...skeleton.positions.subarray(3 * j, 3 * j + 3)],
  });
  const sections = container
    ? ` version ${container.version}: ${container.sections.map(({ tag }) => tag).join(' ')}`
    : '';
  return {
    json: { format, ...container, frame, ...summary, skeleton: skeleton.parents.map(jointAt) },
    lines: [
      `Format: ${format.toUpperCase()}${sections}`,
      `Axes: ${frame.up} up, facing ${frame.forward}`,
      ...summaryLines(summary),
    ],
    warnings,
  };
}

export function reportBindQuats(core: Core, { bindQuats, warnings }: Model): Report {
  if (bindQuats.length === 0) throw new SinewError('unsupported', 'The model has no skeleton; rig it first.');
  const measured = core.measureBindQuats(bindQuats);
  const { identity, joints, turnedJoints, largestDegrees } = measured;
  const line = identity
    ? `All ${joints} bind orientations are identity.`
    : `${turnedJoints.length} of ${joints} bind orientations are not identity; the largest is ${largestDegrees.toFixed(1)} degrees from it.`;
  return { json: measured, lines: [line], warnings };
}
