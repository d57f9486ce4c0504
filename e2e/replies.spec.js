import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { stripedPng, texturedGlb } from '../tests/web/support/textured.js';
import { App } from './support/app.js';
import { isMagenta } from './support/pixels.js';
import { test } from './support/test.js';

const MARKUP = '</script><img src=x onerror="throw 1"> & <b>bold</b>';
const PHONE = { viewport: { width: 375, height: 667 }, reducedMotion: 'reduce' };

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

/** How many times the colour changes along the rows of a picture. */
const edgesIn = (pixels) => pixels.filter((pixel, i) => i > 0 && isMagenta(pixel) !== isMagenta(pixels[i - 1])).length;

/** How far the point of a pin is from a place in the window. */
async function gapOf(pin, place) {
  const { x, y } = await pin.evaluate((element) => element.getBoundingClientRect().toJSON());
  return Math.hypot(x - place.x, y - place.y);
}

async function middleOf(page) {
  const { x, y, width, height } = await page.locator('.clearing').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('notes pinned to a textured copy come back to the tab that has its model, and are ticked off', async ({
  app,
  page,
  context,
  stranger,
}) => {
  await app.drop('figure.glb', await texturedGlb(stripedPng(1100)));
  await app.shows('figure');
  await app.button('Bones').click();
  await app.step('Export');
  await app.field('Note for a reviewer').fill(`${'Look at the knees. '.repeat(20)}The end.`);
  const stripes = edgesIn(await app.pixels());
  const link = await app.copyLink();
  expect(link.length).toBeLessThanOrEqual(60_000);
  await expect(page.getByText('textured triangles')).toBeVisible();

  const review = await stranger(link, { viewport: page.viewportSize(), reducedMotion: 'reduce' });
  const press = async (...keys) => {
    for (const key of keys) await review.page.keyboard.press(key);
  };
  await review.shows('figure');
  const pixels = await review.pixels();
  expect(edgesIn(pixels)).toBeGreaterThan(0.8 * stripes);

  // The lowest of the figure is a foot, which the walk carries a long way.
  const foot = pixels.filter(isMagenta).at(-40);
  const pins = review.page.locator('.skin-marks .mark');
  await review.button('Pin a note').click();
  await review.page.mouse.click(foot.x, foot.y);
  await review.type('Your note', MARKUP);
  await expect.poll(() => gapOf(pins, foot)).toBeLessThan(2);
  await press(...'..............');
  await review.button('Next frame').click();
  await review.button('Next frame').click();
  await review.button('Previous frame').click();
  await expect.poll(() => gapOf(pins, foot)).toBeGreaterThan(30);

  await press('n', 'ArrowUp', 'ArrowUp', 'ArrowUp');
  await expect(review.page.locator('.crosshair')).toHaveText(/Hips|Spine|Chest/);
  await press('Enter');
  await review.field('Your note').fill('Half a thought');
  await review.field('Your name').fill('<b>QA');
  await review.page.setViewportSize(PHONE.viewport);
  await review.page.reload();
  await expect(review.page.getByText('2 notes not sent yet.')).toBeVisible();
  const note = review.page.locator('.note');
  const hidden = () => note.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight);
  expect(await hidden()).toBeGreaterThan(0);
  await review.button('Show more').click();
  await expect.poll(hidden).toBe(0);
  await review.button('Open in the editor').click();
  await expect(review.page.getByRole('alert')).toContainText('You have not sent 2 notes.');
  await review.button('Copy reply link').click();
  const reply = await review.field('Reply link').inputValue();
  await expectAccessible(review.page);

  await review.page.goto(reply);
  await expect(review.page.getByText('This browser does not have the document')).toBeVisible();
  await expect(pins).toHaveCount(2);
  await expect(review.page.locator('.words')).toHaveText([MARKUP, 'Half a thought']);
  await expect(review.page.locator('img, b')).toHaveCount(0);

  const tab = new App(await context.newPage(), app.work);
  await tab.page.goto(reply);
  await expect(tab.page.getByText(/open in another tab.*added 2 notes/)).toBeVisible();
  await tab.page.close();
  await page.getByRole('button', { name: '2 walk, frame 15 · <b>QA Half a thought' }).click();
  await expect(app.field('Time')).toHaveValue('0.5');
  const middle = await middleOf(page);
  await expect.poll(() => gapOf(page.locator('.skin-marks .chosen'), middle)).toBeLessThan(2);
  await app.field('Note 1 is done').check();
  await expect(page.locator('.timeline .mark')).toHaveText(['2']);
  await expectAccessible(page);
  await app.button('Undo').click();
  await expect(app.field('Note 1 is done')).not.toBeChecked();
});
