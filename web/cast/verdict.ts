// What a sheet says of one character, and how far up the sheet that puts it.
import type { Core } from '../engine/core.ts';
import { findingInWords, titleOf } from '../engine/findings.ts';
import { counted } from '../engine/summary.ts';
import type { Warning } from '../engine/types.ts';
import { type Work, doubtfulIn, warningsOf } from '../engine/work.ts';
import { type Portrait, portraitOf } from './portrait.ts';

export interface Verdict {
  portrait: Portrait;
  /** Such as "humanoid · 23 joints". */
  facts: string;
  /** Why it should be looked at, the gravest first. */
  doubts: string[];
  /** Lesser findings, and what was repaired or left out. */
  notes: string[];
  /** The more, the sooner it should be looked at. It is 0 with no doubts. */
  gravity: number;
}

/** The warnings that a rig may be wrong throughout, and then those that the file will look wrong. */
const GRAVITIES: [codes: RegExp, gravity: number][] = [
  [/^not-a-|^body-incomplete$/, 8],
  [/^(body-guessed|front-guessed|several-figures)$/, 4],
  [/^(side-files|textures)-missing$/, 0.5],
];
const OF_JOINTS = /^(doubtful-fit|arms-guessed|legs-guessed)$/;
const JOINTS_NAMED = 3;

/** One of no gravity is a note. */
type Doubt = [gravity: number, reason: string];

function gravityOf({ code }: Warning): number {
  return GRAVITIES.find(([codes]) => codes.test(code))?.[1] ?? 0;
}

/** In place of the fit's own warning, which goes on naming the joints that have since been put in place. */
function doubtOfJoints(work: Work): Doubt[] {
  const { base, recipe, rig } = work;
  const sureness = (joint: number) =>
    recipe.given!.fit.confidence[base.character.labels.names.indexOf(rig.keys[joint]!)]!;
  const joints = doubtfulIn(work).sort((a, b) => sureness(a) - sureness(b));
  if (joints.length === 0) return [];
  const names = joints.slice(0, JOINTS_NAMED).map((joint) => rig.labels.names[joint]);
  const others = joints.length > JOINTS_NAMED ? ` and ${joints.length - JOINTS_NAMED} more` : '';
  const least = sureness(joints[0]!);
  const reason = `The fit is unsure of ${names.join(', ')}${others}, with a confidence down to ${Math.round(100 * least)}%.`;
  return [[2 - least + joints.length / rig.keys.length, reason]];
}

/** Only the worst error is a doubt, so that a tile stays short. The other findings are notes. */
function doubtsOfCheck(core: Core, { character }: Work): Doubt[] {
  const findings = core.checkRig(character.body, character.clips);
  const errors = findings.filter(({ severity }) => severity === 'error');
  return findings.map((finding) => {
    const words = `${titleOf(finding)}: ${findingInWords(finding, character)}`;
    if (finding !== errors[0]) return [0, words];
    const others = errors.length > 1 ? ` The check finds ${counted(errors.length - 1, 'more error')}.` : '';
    return [4 - 1 / errors.length, words + others];
  });
}

export function verdictOn(core: Core, work: Work, all = warningsOf(work)): Verdict {
  const { anatomy, skeleton } = work.character.body;
  const warnings = all.filter(({ code }) => !OF_JOINTS.test(code));
  const weighed = [
    ...doubtsOfCheck(core, work),
    ...doubtOfJoints(work),
    ...warnings.map((warning): Doubt => [gravityOf(warning), warning.message]),
  ];
  const doubts = weighed.filter(([gravity]) => gravity > 0).sort(([a], [b]) => b - a);
  return {
    portrait: portraitOf(core, work),
    facts: `${anatomy.body} · ${counted(skeleton.parents.length, 'joint')}`,
    doubts: doubts.map(([, reason]) => reason),
    notes: weighed.filter(([gravity]) => gravity === 0).map(([, message]) => message),
    gravity: doubts.reduce((sum, [gravity]) => sum + gravity, 0),
  };
}
