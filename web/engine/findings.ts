// What checking a rig finds, in words that the page, the command and the library share.
import { centimetres, counted } from './summary.ts';
import type { Character, Fault, Finding, Point, Severity } from './types.ts';

export const SEVERITIES = ['error', 'warning'] as const satisfies Severity[];

interface Wording {
  title: string;
  says: (joint: string, measure: number) => string;
}

const WORDINGS: Record<Fault, Wording> = {
  'torn-skin': { title: 'Torn skin', says: (joint, gap) => `${joint} pulls the skin ${centimetres(gap)} apart` },
  'collapsed-skin': {
    title: 'Collapsed skin',
    says: (joint, loss) => `${Math.round(100 * loss)}% of the cross-section is lost near ${joint}`,
  },
  'stray-weights': {
    title: 'Stray weights',
    says: (joint, drag) => `${joint} drags distant skin by ${centimetres(drag)}`,
  },
  'joint-outside': {
    title: 'Joint outside the body',
    says: (joint, gap) => `${joint} is ${centimetres(gap)} outside the skin`,
  },
  'foot-under-floor': {
    title: 'Foot under the floor',
    says: (joint, depth) => `${joint} sinks ${centimetres(depth)} under the floor`,
  },
  'limb-through-trunk': {
    title: 'Limb through the trunk',
    says: (joint, depth) => `${joint} goes ${centimetres(depth)} into the body`,
  },
};

type Named = Pick<Character, 'labels' | 'clips'>;

export function titleOf({ kind }: Finding): string {
  return WORDINGS[kind].title;
}

function jointOf({ joint }: Finding, { labels }: Named): string {
  return labels.names[joint] || `Joint ${joint}`;
}

/** A sentence. */
export function findingInWords(finding: Finding, character: Named): string {
  const { kind, measure, pose, otherClips } = finding;
  const motion = pose.clip === undefined ? 'the range of motion' : `"${character.clips[pose.clip]!.name}"`;
  const when = pose.source === 'rest' ? 'at rest' : `at ${pose.seconds.toFixed(2)} s of ${motion}`;
  const also =
    otherClips.length > 0
      ? `, and less in ${counted(otherClips.length, pose.clip === undefined ? 'clip' : 'other clip')}`
      : '';
  return `${WORDINGS[kind].says(jointOf(finding, character), measure)} ${when}${also}.`;
}

/** Such as "1 error, 2 warnings". */
export function tallyOf(findings: Pick<Finding, 'severity'>[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity) : [];
  });
  return counts.join(', ') || 'nothing found';
}

/** As the command and the library give it, with names in place of numbers. */
export function reportedFinding(finding: Finding, character: Named) {
  const { kind, severity, vertex, place, pose, measure, otherClips } = finding;
  const nameOf = (clip: number) => character.clips[clip]!.name;
  return {
    kind,
    severity,
    joint: jointOf(finding, character),
    vertex,
    place: [...place] as Point,
    pose: { source: pose.source, clip: pose.clip === undefined ? undefined : nameOf(pose.clip), seconds: pose.seconds },
    measure,
    otherClips: otherClips.map(nameOf),
    message: findingInWords(finding, character),
  };
}
