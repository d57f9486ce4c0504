import type { Character, Warning } from '../engine/types.ts';
import type { OutputFormat } from './kinds.ts';
import { lostIn } from './losses.ts';
import { warnOf } from './model.ts';
import type { ExportOptions } from './prepare.ts';

function motionLost(character: Character, format: OutputFormat, options: ExportOptions): Warning[] {
  if (format === 'vrm')
    return warnOf(
      options.splitClips ? 0 : character.clips.length,
      'clips-dropped',
      'VRM holds no clips, so they are left out.',
    );
  if (format !== 'fbx' || options.bakeTissue) return [];
  const hasMesh = !options.animationOnly;
  const moving = character.anchors.filter(({ maxDisplacement }) => hasMesh && maxDisplacement > 0);
  const still = 'FBX holds no springs unless they are baked, so their joints do not swing.';
  return [
    ...warnOf(moving.length, 'tissue-dropped', 'FBX holds no soft tissue unless it is baked, so it is left out.'),
    ...warnOf(character.springs.chains.length, 'springs-dropped', still),
  ];
}

/** What a file of that format will not hold. It needs no core, so the page can say so before a download. */
export function foreseenLosses(character: Character, format: OutputFormat, options: ExportOptions): Warning[] {
  return [...motionLost(character, format, options), ...lostIn(character, format, options)];
}
