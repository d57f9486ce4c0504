import { expect } from 'vitest';
import { loadCore } from '../../../web/engine/core.ts';
import { readModel } from '../../../web/formats/read.ts';
import { findAmong } from '../../../web/formats/side-files.ts';

export const core = await loadCore(1);

export function read(name, contents, sideFiles = {}) {
  const files = Object.entries(sideFiles).map(([sideName, sideContents]) => new File([sideContents], sideName));
  return readModel(core, name, new Blob([contents]), { findSideFile: findAmong(files) });
}

export function expectClose(actual, expected, tolerance = 1e-6) {
  expect(actual.length).toBe(expected.length);
  expect(actual.reduce((worst, x, i) => Math.max(worst, Math.abs(x - expected[i])), 0)).toBeLessThanOrEqual(tolerance);
}
