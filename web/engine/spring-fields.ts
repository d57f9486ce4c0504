import type { AttachmentKind, SpringPreset } from './types.ts';

export const ATTACHMENT_KINDS = [
  ...(['body', 'prop', 'armour', 'base'] as const),
  ...(['hair', 'ear', 'tail', 'wing', 'cape', 'skirt'] as const),
] satisfies AttachmentKind[];

export const SPRING_PRESETS = ['stiff', 'hair', 'cloth', 'floppy'] as const satisfies SpringPreset[];

/** The numbers of a spring chain that a user may set. */
export const SPRING_FIELDS = {
  frequency: { label: 'Frequency, Hz', range: [0, 100] },
  damping: { label: 'Damping, per second', range: [0, 1000] },
  gravity: { label: 'Gravity', range: [0, 1] },
  radius: { label: 'Clearance, m', range: [0, 1000] },
} as const;

export type SpringField = keyof typeof SPRING_FIELDS;

/** An object with a member for each of them. */
export function forSpringFields<Value>(make: (range: readonly [number, number]) => Value): Record<SpringField, Value> {
  const entries = Object.entries(SPRING_FIELDS).map(([field, { range }]) => [field, make(range)]);
  return Object.fromEntries(entries) as Record<SpringField, Value>;
}
