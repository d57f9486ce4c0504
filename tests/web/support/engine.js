import { expect } from 'vitest';
import { loadCore } from '../../../web/engine/core.ts';
import { Pipeline } from '../../../web/engine/pipeline.ts';
import { recipeFor } from '../../../web/engine/request.ts';
import { readModel } from '../../../web/formats/read.ts';
import { findAmong } from '../../../web/formats/side-files.ts';

export const core = await loadCore(1);
await core.loadRecogniser();

export function read(name, contents, sideFiles = {}) {
  const files = Object.entries(sideFiles).map(([sideName, sideContents]) => new File([sideContents], sideName));
  return readModel(core, name, new Blob([contents]), { findSideFile: findAmong(files) });
}

export function expectClose(actual, expected, tolerance = 1e-6) {
  expect(actual.length).toBe(expected.length);
  expect(actual.reduce((worst, x, i) => Math.max(worst, Math.abs(x - expected[i])), 0)).toBeLessThanOrEqual(tolerance);
}

const pipeline = new Pipeline(core, { unattended: true });

/** The character that a step of the command makes of a model. */
export function made(keep, { character, warnings = [] }, request = {}) {
  return pipeline.run({ character, warnings, placed: false }, recipeFor(keep, request)).character;
}

export function sample(name, request = {}) {
  const { original, keep } = pipeline.sculpt(name);
  return pipeline.run(original, recipeFor(keep, request)).character;
}
