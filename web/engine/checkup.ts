import type { Core } from './core.ts';
import { type Playback, playbackOf } from './preview.ts';
import { type OnProgress, during } from './progress.ts';
import type { Finding } from './types.ts';
import type { Work } from './work.ts';

/** What is wrong with a rig, and the motion that shows it. */
export interface Checkup {
  work: Work;
  findings: Finding[];
  range: Playback;
}

export function checkupOf(core: Core, work: Work, onProgress?: OnProgress): Checkup {
  const { body, clips } = work.character;
  const findings = during('checking', core, onProgress).checkRig(body, clips);
  const range = core.generateMotion(body, 'range-of-motion', core.defaultMotionOptions());
  // Nothing swings or jiggles, so that what is seen is what was measured.
  return { work, findings, range: playbackOf(core, { ...core.emptyCharacter(), body }, range) };
}
