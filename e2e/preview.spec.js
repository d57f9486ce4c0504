import { expect } from '@playwright/test';
import { changed, test } from './support.js';

const isShirt = ({ r, g, b }) => g > r + 60 && b > r + 60;
/** The floor, and the shadow on it, are grey. */
const isColoured = ({ r, g, b }) => Math.max(r, g, b) - Math.min(r, g, b) > 20;
const isBone = ({ r, g, b }) => r > 225 && g > 170 && b < 90;

test.describe('with no wish for less motion', () => {
  test.use({ reducedMotion: 'no-preference' });

  test('it opens on the sample person walking, until paused', async ({ app }) => {
    const first = await app.pixels();
    expect(first.filter(isShirt).length).toBeGreaterThan(2000);
    await expect.poll(async () => changed(first, await app.pixels()).length).toBeGreaterThan(3000);
    await app.button('Pause').click();
    expect(changed(await app.pixels(), await app.pixels())).toHaveLength(0);
  });
});

test('the skeleton is drawn over the skin, and can be hidden', async ({ app, page }) => {
  expect((await app.pixels()).filter(isBone).length).toBeGreaterThan(800);
  await page.getByLabel('Show the skeleton').uncheck();
  expect((await app.pixels()).filter(isBone)).toHaveLength(0);
});

test('soft tissue moves the chest and nothing else', async ({ app, page }) => {
  await page.getByLabel('Show the skeleton').uncheck();
  const soft = await app.pixels(0.1);
  await page.getByLabel('Soft tissue').uncheck();
  await app.shows('person');
  const moved = changed(soft, await app.pixels(0.1))
    .filter(isColoured)
    .map(({ y }) => y);
  const shirt = soft.filter(isShirt).map(({ y }) => y);
  expect(moved.length).toBeGreaterThan(40);
  expect(moved[0]).toBeGreaterThan(shirt[0] + 20);
  expect(moved.at(-1)).toBeLessThan(shirt.at(-1) - 20);
});
