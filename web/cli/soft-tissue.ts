import type { Core } from '../engine/core.ts';
import { SinewError } from '../engine/errors.ts';
import type { Outcome, Pipeline } from '../engine/pipeline.ts';
import type { Options } from './arguments.ts';
import { parseAnchorChange, parseAnchorNumber, parsePoint } from './values.ts';

/** `sinew dyna`. The anchors are numbered after those that are added, and before any is removed. */
export function editSoftTissue(core: Core, pipeline: Pipeline, input: Outcome, options: Options): Outcome {
  const { add = [], set = [], remove = [], keep, off, firmness = 0 } = options;
  const { body } = input.character;
  // A body with no chest can still be given anchors.
  const measures = !keep && !off && (add.length === 0 || core.bodyTypeOf(body) === 'humanoid');
  const start = measures ? pipeline.declareSoftTissue(input) : input;
  const kept = off || !(measures || keep) ? [] : start.character.anchors;
  const anchors = [...kept, ...add.map((text) => core.anchorAt(body, parsePoint(text)))];

  const existing = (index: number) => {
    if (index < anchors.length) return index;
    throw new SinewError('bad-input', `There is no anchor ${index + 1}; the rig has ${anchors.length}.`);
  };
  for (const { index, change } of set.map(parseAnchorChange))
    anchors[index] = { ...anchors[existing(index)]!, ...change };
  const removed = remove.map(parseAnchorNumber).map(existing);
  const edited = anchors.filter((_, index) => !removed.includes(index)).map((one) => core.atFirmness(one, firmness));
  return { ...start, character: { ...start.character, anchors: edited } };
}
