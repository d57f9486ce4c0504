import { expect } from 'vitest';
import { loadCore } from '../../../web/engine/core.ts';
import { readModel } from '../../../web/formats/read.ts';

export const core = await loadCore(1);

export function read(name, contents) {
  return readModel(core, name, new Blob([contents]));
}

export function expectClose(actual, expected, tolerance = 1e-6) {
  expect(actual.length).toBe(expected.length);
  expect(actual.reduce((worst, x, i) => Math.max(worst, Math.abs(x - expected[i])), 0)).toBeLessThanOrEqual(tolerance);
}
