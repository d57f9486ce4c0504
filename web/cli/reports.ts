import { partNamesOf, springGroupsOf } from '../engine/attachments.ts';
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Source } from '../engine/recipe.ts';
import {
  SIDES,
  type Summary,
  attachmentInWords,
  bindFindings,
  centimetres,
  counted,
  summarise,
} from '../engine/summary.ts';
import type {
  BindReport,
  Character,
  Fit,
  Frame,
  JointDeformation,
  Stance,
  TissueResponse,
  Warning,
} from '../engine/types.ts';
import type { Work } from '../engine/work.ts';
import type { Model } from '../formats/model.ts';
import type { Outfitted } from './transfer.ts';

/** What a command found, for `--json` and for people. */
export interface Report {
  json: object;
  lines: string[];
  warnings: Warning[];
  /** Why the command fails, although it has a report. */
  failure?: string;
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

function axesOf({ up, forward, yaw }: Frame): string {
  return `${up} up, facing ${forward}${yaw ? ` and ${Math.abs(yaw).toFixed(1)} degrees to its ${yaw > 0 ? 'left' : 'right'}` : ''}`;
}

function stanceLine({ frame, metresPerUnit }: Stance): string {
  return `Input: ${axesOf(frame)}, ${metresPerUnit} m a unit`;
}

function bindLines(report: BindReport): string[] {
  const { method, gridSize, cells } = report;
  const grid = `, on a grid of ${gridSize.join(' x ')}: ${cells.surface} surface, ${cells.interior} interior and ${cells.exterior} exterior cells`;
  return [`Weights: ${method}${gridSize.length > 0 ? grid : ''}`, ...bindFindings(report).map((line) => `  ${line}`)];
}

function deformationLines(joints: JointDeformation[], { labels, clips }: Character): string[] {
  if (joints.length === 0) return [];
  const cells = ({ linear, dualQuaternion }: JointDeformation['twisted']) =>
    [linear, dualQuaternion].map(
      ({ girth, determinant }) => `${girth.toFixed(2)} ${determinant.toFixed(2).padStart(5)}`,
    );
  const row = (columns: string[], name: string) => `  ${columns.map((column) => column.padEnd(15)).join('')}${name}`;
  const columns = clips.length > 0 ? 4 : 2;
  return [
    'Least girth and determinant, under linear and dual-quaternion blending:',
    row(['twist, linear', 'twist, dual', 'clips, linear', 'clips, dual'].slice(0, columns), 'joint'),
    ...joints.map(({ joint, twisted, inClips }) =>
      row([...cells(twisted), ...cells(inClips)].slice(0, columns), labels.names[joint] ?? String(joint)),
    ),
  ];
}

function fitReport({ anatomy, mirror, confidence, doubtful, figures }: Fit, names: string[]) {
  const chains = anatomy.body === 'humanoid' ? [] : anatomy.chains;
  const named = (joints: number[]) => joints.map((joint) => names[joint]!);
  return {
    type: anatomy.body,
    figures,
    mirror,
    confidence: Object.fromEntries(Array.from(confidence, (value, joint) => [names[joint]!, value])),
    doubtful: named(doubtful),
    chains: chains.map((chain) => ({ ...chain, joints: named(chain.joints) })),
  };
}

function fitLines({ type, mirror, doubtful, chains }: ReturnType<typeof fitReport>): string[] {
  return [
    `Body: ${type}, with its mirror plane ${centimetres(mirror)} left of the origin`,
    ...chains.map(({ kind, side, joints }) => `  ${side === 0 ? '' : `${SIDES[side]!} `}${kind}: ${joints.join(' ')}`),
    ...(doubtful.length > 0 ? [`  Doubtful joints: ${doubtful.join(', ')}`] : []),
  ];
}

function tissueLines({ anchors, coherence }: TissueResponse): string[] {
  return [
    ...anchors.map(
      ({ frequency, travel, torsoMovement }, i) =>
        `Anchor ${i + 1}: rings at ${frequency.toFixed(2)} Hz, travels ${centimetres(travel)}, and moves the torso ${centimetres(torsoMovement)}`,
    ),
    ...(coherence === undefined ? [] : [`Coherence of left and right: ${coherence.toFixed(2)}`]),
  ];
}

/** An export that merges joints numbers them anew, and so the fit is then told of in its own names. */
function namedAsWritten({ character: made }: Work, written: Character): Character['labels'] {
  const kept = made.body.skeleton.parents.every((parent, joint) => written.body.skeleton.parents[joint] === parent);
  return (kept ? written : made).labels;
}

/** By the names that the joints had before any export renamed or merged them. */
function attachmentsReport({ character, attachments }: Work['base']) {
  const nameOf = (joint: number) => character.labels.names[joint]!;
  return attachments?.map((one) => ({ ...one, carrier: nameOf(one.carrier), joints: one.joints.map(nameOf) }));
}

function springsReport(character: Character) {
  const { names } = character.labels;
  return springGroupsOf(character).map((group) => ({
    ...group,
    joints: group.joints.map((joint) => names[joint] ?? joint),
  }));
}

function springLines(character: Character): string[] {
  return springGroupsOf(character).map(
    ({ name, chains, joints, frequency }) =>
      `Springs: ${name}, ${counted(joints.length, 'joint')} in ${counted(chains, 'chain')}, ${frequency.toFixed(1)} Hz`,
  );
}

export function reportWritten(
  { output, files }: { output: string; files: string[] },
  work: Work,
  character: Character,
  warnings: Warning[],
  transferred?: Outfitted['meshes'],
): Report {
  const [{ stance }, { report: bind }, { given, motions }] = [work.base, work.unpainted, work.recipe];
  const summary = summarise(character);
  const { names } = namedAsWritten(work, character);
  const fit = given && fitReport(given.fit, names);
  const attachments = attachmentsReport(work.base);
  const retargeted = work.performances.findLastIndex(({ drivers }) => drivers);
  const [drivers, source] = [work.performances[retargeted]?.drivers, motions[retargeted]?.motion as Source | undefined];
  const jointMap = drivers?.flatMap((driver, joint) =>
    driver < 0 ? [] : [{ joint: names[joint] ?? joint, source: source?.labels.names[driver] ?? driver }],
  );
  return {
    json: {
      output,
      files,
      ...summary,
      stance: stance && { frame: stance.frame, metresPerUnit: stance.metresPerUnit },
      fit,
      anatomy: character.body.anatomy,
      attachments,
      springs: springsReport(character),
      bind,
      transferred,
      jointMap,
    },
    lines: [
      ...(stance ? [stanceLine(stance)] : []),
      ...(fit ? fitLines(fit) : []),
      ...summaryLines(summary),
      ...(attachments ?? []).map((one) => `Attached: ${attachmentInWords(one, one.carrier)}`),
      ...springLines(character),
      ...(transferred ?? []).map(
        ({ input, matched }) => `Weights: ${Math.round(100 * matched)}% of ${input} copied, and the rest filled in`,
      ),
      ...(bind ? bindLines(bind) : []),
      ...files.map((file) => `Wrote ${file}`),
    ],
    warnings,
  };
}

export function reportInspection(core: Core, { format, container, character, warnings }: Model): Report {
  const summary = summarise(character);
  const { anatomy, skeleton } = character.body;
  const frame = anatomy.upright;
  const jointAt = (parent: number, j: number) => ({
    name: character.labels.names[j],
    parent,
    position: [...skeleton.positions.subarray(3 * j, 3 * j + 3)],
  });
  const deformation = summary.bound ? core.measureDeformation(character.body, character.clips) : [];
  const skinned = summary.bound && summary.triangles > 0;
  const motions = skinned ? core.builtInMotions(character.body) : [];
  const softTissue = core.measureTissue(character.body, skinned ? character.anchors : [], character.clips);
  const sections = container
    ? ` version ${container.version}: ${container.sections.map(({ tag }) => tag).join(' ')}`
    : '';
  return {
    json: {
      format,
      ...container,
      frame,
      ...summary,
      anatomy,
      skeleton: skeleton.parents.map(jointAt),
      partNames: partNamesOf(character.appearance),
      motions,
      springs: springsReport(character),
      softTissue,
      deformation,
    },
    lines: [
      `Format: ${format.toUpperCase()}${sections}`,
      `Axes: ${axesOf(frame)}`,
      ...summaryLines(summary),
      ...(summary.joints > 0 ? [`Body: ${anatomy.body}`] : []),
      ...tissueLines(softTissue),
      ...springLines(character),
      ...(motions.length > 0 ? [`Built-in motions that suit it: ${motions.join(', ')}`] : []),
      ...deformationLines(deformation, character),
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
