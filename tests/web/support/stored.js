// What the first release stored, and what it showed for each of those files.
import { readFileSync } from 'node:fs';
import { jointAt, parentOf, weightAt } from './weights.js';

const SHOWN = JSON.parse(readFileSync('tests/fixtures/shown-1.json', 'utf8'));

/** Joints that nobody edited are left unchecked, since a sample's link leaves those to the fit. */
export function expectStoredEdits(expect, character, fixture) {
  const { edits, joints, painted, anchors, clips } = SHOWN[fixture];
  const { names } = character.labels;
  const near = (point) => point.map((x) => expect.closeTo(x, 4));
  const shown = (name) => joints.find((joint) => joint.name === name);

  const renamed = Object.entries(edits.renamed);
  for (const name of [...edits.moved, ...edits.added, ...renamed.map(([, to]) => to)]) expect(names).toContain(name);
  for (const name of [...edits.removed, ...renamed.map(([from]) => from)]) expect(names).not.toContain(name);
  for (const name of [...edits.moved, ...edits.added])
    expect(jointAt(character, name), name).toEqual(near(shown(name).position));
  for (const name of edits.added) expect(parentOf(character, name), name).toBe(shown(name).parent);
  for (const { joint, position, weight } of painted)
    expect(weightAt(character, joint, position), joint).toBeCloseTo(weight, 1);
  expect(character.anchors).toEqual(
    anchors.map(({ position, radius, maxDisplacement, ...spring }) => ({
      ...spring,
      position: near(position),
      radius: expect.closeTo(radius, 4),
      maxDisplacement: expect.closeTo(maxDisplacement, 4),
    })),
  );
  expect(character.clips.map(({ name }) => name)).toEqual(clips);
}
