import { expect } from '@playwright/test';
import { changed, isHot, isMagenta, likeness } from './support/pixels.js';
import { test } from './support/test.js';

const isStained = ({ r, g, b }) => r > g + 25 && b > g + 15;
const isFaint = ({ r, b }) => b > r + 50;

test.use({ viewport: { width: 860, height: 700 } });

function halves(pixels) {
  const middle = (pixels[0].x + pixels.at(-1).x) / 2;
  return [pixels.filter(({ x }) => x < middle), pixels.filter(({ x }) => x >= middle)];
}

test('two skinnings stand side by side, and only the linear one is stained', async ({ app, page }) => {
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'Compare');
  await app.field('Beside it').selectOption('Dual-quaternion skinning');
  await expect(page.locator('.panes')).toHaveText('LinearDual quaternion');
  const [linear, dual] = halves(await app.pixels(0.2)).map((half) => half.filter(isStained).length);
  expect(linear).toBeGreaterThan(60);
  expect(dual).toBe(0);

  await app.field('Stain lost volume').uncheck();
  const before = halves(await app.pixels()).map((half) => half.filter(isMagenta));
  await app.drag([30, 100], [130, 220]);
  const after = halves(await app.pixels(0.7)).map((half) => half.filter(isMagenta));
  expect(Math.min(likeness(...before), likeness(...after))).toBeGreaterThan(0.8);
  expect(likeness(before[1], after[1])).toBeLessThan(0.6);
});

test('two methods stand side by side, and the character keeps its own', async ({ app }) => {
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'Compare');
  await app.field('Bone').selectOption('LeftLowerLeg');
  await app.field('Beside it').selectOption('Nearest weights');
  const [heat, nearest] = halves(await app.pixels());
  expect(heat.filter(isFaint).length).toBeGreaterThan(1.5 * nearest.filter(isFaint).length);
  expect(nearest.filter(isHot).length).toBeGreaterThan(1.1 * heat.filter(isHot).length);
  await app.expectAsCommand('rig figure.glb');
});

test('the voxel volume can be cut open, beside the report in words', async ({ app, page }) => {
  const isInside = ({ r, g, b }) => r > b + 90 && g > b;
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'How it was bound');
  await expect(page.getByText(/Heat spread from each bone.* filled [\d,]+ voxels/)).toBeVisible();
  const skin = await app.pixels();
  await app.field('Show the voxel volume').check();
  expect((await app.pixels()).filter(isInside).length).toBeGreaterThan(3000);
  await app.field('Cut').fill('1');
  expect((await app.pixels()).filter(isInside)).toHaveLength(0);
  await app.field('Show the voxel volume').uncheck();
  expect(changed(skin, await app.pixels())).toHaveLength(0);
});
