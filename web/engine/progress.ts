import type { Core } from './core.ts';

export type Stage = 'reading' | 'sculpting' | 'fitting' | 'binding' | 'animating' | 'checking';
export type OnProgress = (stage: Stage, fraction: number) => void;

/** Announces a stage, and gives a core whose calls report as part of it. */
export function during(stage: Stage, core: Core, onProgress?: OnProgress): Core {
  onProgress?.(stage, 0);
  return core.reporting((fraction) => onProgress?.(stage, fraction));
}
