import { expect } from '@playwright/test';
import { capedGlb } from '../tests/web/support/caped.js';
import { changed } from './support/pixels.js';
import { test } from './support/test.js';

test('a cape swings by its preset, and a click says that it is a prop after all', async ({ app, page }) => {
  await app.drop('caped.glb', await capedGlb());
  await app.shows('caped');
  await app.step('Attachments');
  await expect(page.getByRole('group', { name: 'Found' })).toContainText(/^Cape of \d chains on UpperChest$/);
  await expect(app.button('Cloth')).toHaveAttribute('aria-pressed', 'true');
  await app.button('Side').click();
  const cloth = await app.pixels(0.3);
  await app.button('Stiff').click();
  await expect(app.button('Stiff')).toHaveAttribute('aria-pressed', 'true');
  expect(changed(cloth, await app.pixels(0.3)).length).toBeGreaterThan(50);

  const at = await app.faceFigure();
  await app.step('Attachments');
  await app.button('Click a piece').click();
  await page.mouse.click(...at([0.22, 0.6]));
  await expect(page.getByRole('group', { name: 'Found' })).toContainText(/^Prop on \w+$/);
  await app.expectAsCommand('rig caped.glb --attach Cape=prop');
});
