import type { Anchor } from './types.ts';

export interface AnchorField {
  label: string;
  /** A whole number within these, or else a length in metres. */
  range?: readonly [number, number];
}

const Q8 = [0, 65535] as const;

/** Every field of a DYNA record but its position. */
export const ANCHOR_FIELDS: Record<Exclude<keyof Anchor, 'position'>, AnchorField> = {
  radius: { label: 'Radius' },
  maxDisplacement: { label: 'Travel' },
  stiffness: { label: 'Stiffness', range: Q8 },
  damping: { label: 'Damping', range: Q8 },
  falloff: { label: 'Falloff', range: Q8 },
  axisMask: { label: 'Axis mask', range: [0, 7] },
  side: { label: 'Side', range: [-1, 1] },
  stiffnessStep: { label: 'Stiffness step', range: Q8 },
  dampingStep: { label: 'Damping step', range: Q8 },
};

/** From the bounciest level to the firmest. */
export const FIRMNESS_RANGE = [-4, 3] as const;

export function fitsField({ range }: AnchorField, value: number): boolean {
  return range ? Number.isInteger(value) && value >= range[0] && value <= range[1] : value >= 0 && value < Infinity;
}
