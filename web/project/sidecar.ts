import { OWN_MOTION, motionIdOf } from '../engine/recipe.ts';
import type { Blending } from '../engine/types.ts';
import type { Work } from '../engine/work.ts';
import type { ExportOptions } from '../formats/write.ts';
import { type KeptPins, NO_PINS } from '../share/kept-pins.ts';

/**
 * All that a user has chosen or written for a document that does not go into making its character. It is plain data,
 * undone and saved with the rest. A field that a save lacks is read from BLANK_SIDECAR, so adding one needs no migration.
 */
export interface Sidecar {
  /** For whoever the character is shared with. */
  note: string;
  /** What they have sent back. */
  pinned: KeptPins;
  exportOptions: Omit<ExportOptions, 'clips'>;
  /** The keys of the clips that exports go without. */
  withheld: string[];
  /** For the preview. No export holds it. */
  blending: Blending;
}

export const BLANK_SIDECAR: Sidecar = {
  note: '',
  pinned: NO_PINS,
  exportOptions: {},
  withheld: [],
  blending: 'linear',
};

/** When a model's own clips change, their keys go to other clips, so a withheld one is followed by its name. */
export function carriedThrough(sidecar: Sidecar, before: Work, after: Work): Sidecar {
  const [had, has] = [before, after].map(({ base }) => base.character.clips[0]?.poses);
  if (had === has || sidecar.withheld.length === 0) return sidecar;
  const names = sidecar.withheld.map((key) => before.character.clips[before.clipKeys.indexOf(key)]?.name);
  const own = after.clipKeys.filter(
    (key, clip) => motionIdOf(key) === OWN_MOTION && names.includes(after.character.clips[clip]!.name),
  );
  return { ...sidecar, withheld: [...sidecar.withheld.filter((key) => motionIdOf(key) !== OWN_MOTION), ...own] };
}
