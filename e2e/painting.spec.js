import { expect } from '@playwright/test';
import { isNormalised, weightAt, weightsOn } from '../tests/web/support/weights.js';
import { boundsOf, isHot } from './support/pixels.js';
import { test } from './support/test.js';

const [SHIN, OTHER_SHIN] = [0.1, -0.1].map((x) => [x, 0.28, 0.06]);

/** Gives what finds a place of the figure on the screen. */
async function readyToPaint(app) {
  await app.dropFigure();
  const screen = await app.faceFigure();
  await app.button('Bones').click();
  await toWeights(app);
  return screen;
}

async function toWeights(app, bone, tool) {
  await app.step('Weights');
  await app.button('Rest').click();
  if (bone) await app.field('Bone').selectOption(bone);
  if (tool) await app.button(tool).click();
}

test('a clicked bone shows its weights, with a legend', async ({ app, page }) => {
  await app.step('Weights');
  // The sample is all one piece, so it is not offered Rigid.
  await expect(page.getByRole('group', { name: 'Tool' }).getByRole('button')).toHaveText([
    'Select',
    'Add',
    'Subtract',
    'Smooth',
  ]);
  const screen = await readyToPaint(app);
  await page.mouse.click(...screen(OTHER_SHIN));
  await expect(page.getByRole('figure', { name: 'Weight of RightLowerLeg' })).toContainText('0.5');
  const hot = boundsOf((await app.pixels()).filter(isHot));
  expect(hot.right).toBeLessThan(screen([0, 0])[0]);
  expect(hot.top).toBeGreaterThan(screen([0, 0.6])[1]);
  expect(hot.bottom - hot.top).toBeGreaterThan(40);
});

test('strokes add, subtract and smooth, mirrored and normalised, and outlast a rebind', async ({ app }) => {
  const screen = await readyToPaint(app);
  const stroke = (from, to) => app.drag(screen([0.1, from]), screen([0.1, to]));
  await toWeights(app, 'Head', 'Add');
  await app.button('Rest').click();
  await app.field('Strength').fill('1');
  await app.field('Size').fill('20');
  await stroke(0.4, 0.2);
  const added = await app.character();
  expect([SHIN, OTHER_SHIN].map((place) => weightAt(added, 'Head', place) > 0.9)).toEqual([true, true]);

  await toWeights(app, 'Head', 'Subtract');
  await app.field('Strength').fill('0.5');
  await app.field('Mirrored').uncheck();
  await stroke(0.4, 0.2);
  await app.step('Skeleton');
  await expect(app.field('Mirrored')).toBeChecked();
  await app.step('Weights', 'Method');
  await app.field('Weigh by').selectOption('Nearest');
  const rebound = await app.character();
  expect(weightAt(rebound, 'Head', SHIN)).toBeCloseTo(0.5, 1);
  expect(weightAt(rebound, 'Head', OTHER_SHIN)).toBeGreaterThan(0.9);

  const blended = (character) =>
    weightsOn(character, 'LeftUpperArm').filter((weight) => weight > 0 && weight < 1).length;
  await toWeights(app, undefined, 'Smooth');
  await app.drag(screen([0.3, 1.41]), screen([0.65, 1.41]));
  const smoothed = await app.character();
  expect([blended(rebound), blended(smoothed) > 10]).toEqual([0, true]);
  expect([added, rebound, smoothed].map(isNormalised)).toEqual([true, true, true]);
  await app.button('Undo').click();
  expect(await app.character()).toEqual(rebound);
});

test('a locked bone keeps its weights, and a loose part is bound to one bone', async ({ app, page }) => {
  const screen = await readyToPaint(app);
  const before = await app.character();
  await toWeights(app, 'LeftLowerLeg');
  await app.field('Lock this bone').check();
  await app.field('Bone').selectOption('Hips');
  await app.button('Add').click();
  await app.drag(screen([0.1, 0.75]), screen([0.1, 0.2]));
  const painted = await app.character();
  expect(weightsOn(painted, 'LeftLowerLeg')).toEqual(weightsOn(before, 'LeftLowerLeg'));
  expect(weightAt(painted, 'Hips', [0.1, 0.68, 0.06])).toBeGreaterThan(0.3);

  await toWeights(app, 'RightHand', 'Rigid');
  await page.mouse.click(...screen([0, 1.7]));
  const rigid = await app.character();
  expect(
    [
      [0, 1.8, 0],
      [0, 1.66, -0.1],
      [0, 1.2, 0.15],
    ].map((place) => weightAt(rigid, 'RightHand', place)),
  ).toEqual([1, 1, 0]);
});
