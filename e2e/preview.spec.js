import { expect } from '@playwright/test';
import { figureGlb } from '../tests/web/support/models.js';
import { changed, isBone, isShirt } from './support/pixels.js';
import { test } from './support/test.js';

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

test('with that wish it stands still, under a skeleton that can be hidden', async ({ app }) => {
  const first = await app.pixels();
  expect(changed(first, await app.pixels())).toHaveLength(0);
  expect(first.filter(isBone).length).toBeGreaterThan(800);
  await app.button('Bones').click();
  expect((await app.pixels()).filter(isBone)).toHaveLength(0);
});

test('a lost WebGL context is explained, and the picture comes back with it', async ({ app, page }) => {
  await app.dropFigure();
  const before = await app.pixels(0.3);
  const loser = await page
    .locator('canvas')
    .evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));
  await loser.evaluate((extension) => extension.loseContext());
  await expect(page.getByRole('alert')).toContainText('Your work is safe');
  await loser.evaluate((extension) => extension.restoreContext());
  await expect(page.getByRole('alert')).toBeHidden();
  expect(changed(before, await app.pixels())).toHaveLength(0);
});

test('a missing WebGL is explained, and rigging works without it', async ({ unopened: app, page, site, faults }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.address);
  await expect(page.getByRole('alert')).toContainText('no WebGL');
  await app.shows('person');
  await app.drop('figure.glb', await figureGlb());
  await app.shows('figure');
  await app.expectAsCommand('rig figure.glb');
  expect(faults.list.splice(0).filter((fault) => !fault.includes('WebGL context'))).toEqual([]);
});
