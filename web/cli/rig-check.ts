// The part of `sinew inspect` that checks a rig.
import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import { SEVERITIES, findingInWords, reportedFinding, tallyOf, titleOf } from '../engine/findings.ts';
import type { Character, Finding, Severity } from '../engine/types.ts';
import type { Report } from './reports.ts';

/** A file that cannot be checked still inspects, but must not pass for a sound rig where `failOn` asks for one. */
export function withRigCheck(report: Report, core: Core, character: Character, failOn?: Severity): Report {
  let findings: Finding[];
  try {
    findings = core.checkRig(character.body, character.clips);
  } catch (error) {
    if (!(error instanceof SinewError) || failOn) throw error;
    return {
      ...report,
      json: { ...report.json, findings: null },
      lines: [...report.lines, `Check: not made. ${error.message}`],
    };
  }
  const failing = findings.filter(
    ({ severity }) => failOn && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn),
  );
  return {
    ...report,
    json: { ...report.json, findings: findings.map((finding) => reportedFinding(finding, character)) },
    lines: [
      ...report.lines,
      `Check: ${tallyOf(findings)}`,
      ...findings.map((one) => `  ${one.severity}: ${titleOf(one)}. ${findingInWords(one, character)}`),
    ],
    failure: failing.length > 0 ? `The rig fails its check, with ${tallyOf(failing)}.` : undefined,
  };
}
