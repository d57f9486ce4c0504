import { expect } from '@playwright/test';
import { boundsOf, changed, isShirt } from './support/pixels.js';
import { test } from './support/test.js';

/** The floor, and the shadow on it, are grey. */
const isColoured = ({ r, g, b }) => Math.max(r, g, b) - Math.min(r, g, b) > 20;

const isChosenDot = ({ r, g, b }) => r > 250 && Math.abs(g - 95) < 5 && Math.abs(b - 162) < 5;

// The chest moves by less than a pixel in places.
test.use({ antialiased: true, viewport: { width: 1100, height: 1000 } });

test('anchors are marked, and move the chest and nothing else', async ({ app }) => {
  await app.button('Bones').click();
  const soft = await app.pixels(0.1);
  await app.step('Soft tissue');
  expect(changed(soft, await app.pixels()).length).toBeGreaterThan(500);
  const leftDot = boundsOf((await app.pixels()).filter(isChosenDot));
  await app.field('Anchor').selectOption('2: right');
  expect(boundsOf((await app.pixels()).filter(isChosenDot)).right).toBeLessThan(leftDot.left);
  await app.field('Show anchors').uncheck();
  await app.field('Let it move').uncheck();
  const moved = changed(soft, await app.pixels(0.1))
    .filter(isColoured)
    .map(({ y }) => y);
  const shirt = soft.filter(isShirt).map(({ y }) => y);
  expect(moved.length).toBeGreaterThan(40);
  expect(moved[0]).toBeGreaterThan(shirt[0] + 20);
  expect(moved.at(-1)).toBeLessThan(shirt.at(-1) - 20);
});

test('soft tissue is added with a click, edited, stepped and baked', async ({ app, page }) => {
  await app.step('Soft tissue', 'Anchors');
  await app.button('Add an anchor…').click();
  const { x, y, width, height } = await page.locator('.clearing').boundingBox();
  await page.mouse.click(x + width / 2, y + 0.42 * height);
  await expect(page.getByText('3 anchors')).toBeVisible();
  await app.type('Radius, m', '0.15');
  await app.field('Firmness').fill('2');
  const [chest, , belly] = (await app.character()).anchors;
  expect(chest).toMatchObject({ stiffness: 60, damping: 100 });
  expect(belly).toMatchObject({ radius: 0.15, stiffness: 110, damping: 132 });
  expect(Math.abs(belly.position[1] - 1.05)).toBeLessThan(0.12);

  await app.step('Soft tissue', 'Anchors');
  await app.button('Remove').click();
  await expect(page.getByText('2 anchors')).toBeVisible();
  await app.step('Export', 'Names, pose and clips');
  await app.field('Bake soft tissue and swing into keys').check();
  app.work.write('baked.glb', (await app.saving(app.button('Download GLB'))).bytes);
  expect(app.work.report('inspect baked.glb')).toMatchObject({ joints: 22, anchors: [] });
});
