import { expect } from '@playwright/test';
import { App } from '../../e2e/support/app.js';
import { boundsOf, isHot } from '../../e2e/support/pixels.js';
import { test } from '../../e2e/support/test.js';
import { bareGlb, capedPersonGlb } from './figures.js';

const PHONE = { viewport: { width: 375, height: 750 }, hasTouch: true, isMobile: true };

async function drawn(app) {
  await app.settled();
  await app.page.evaluate(() => document.activeElement.blur());
  await app.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

const jpegOf = (name) => ({ path: `docs/images/${name}.jpg`, quality: 85 });

/** At that time in the clip, if one is given. */
async function take(app, name, seconds) {
  await app.settled();
  if (seconds !== undefined) await app.field('Time').fill(String(seconds));
  await drawn(app);
  await app.page.screenshot(jpegOf(name));
}

/** PNGs of one height, in a row. */
async function join(browser, name, pictures, height) {
  const page = await browser.newPage();
  const images = pictures.map(
    (png) => `<img height="${height}" src="data:image/png;base64,${png.toString('base64')}">`,
  );
  await page.setContent(`<main style="display: flex; gap: 24px; width: max-content">${images.join('')}</main>`);
  await page.locator('main').screenshot(jpegOf(name));
  await page.close();
}

/** Scrolls the panel so that the open step begins at its top. */
function showStep({ page }) {
  return page.locator('.step.open').evaluate((step) => step.scrollIntoView());
}

test('model, skeleton and weights', async ({ app, page }) => {
  await page.setViewportSize({ width: 1200, height: 790 });
  await take(app, 'model', 0.1);

  await app.step('Skeleton');
  await app.button('Front').click();
  await app.field('Joint').selectOption('LeftLowerArm');
  await take(app, 'skeleton');

  await app.step('Weights');
  await app.button('3D').click();
  await app.field('Bone').selectOption('LeftUpperLeg');
  await app.button('Add').click();
  await app.field('Time').fill('0.1');
  await page.mouse.move(455, 430);
  await take(app, 'weights');
});

test('compare and versions', async ({ app, page }) => {
  await app.step('Motion');
  await app.addMotion('Twist');
  await app.step('Weights', 'Compare');
  await app.button('Bones').click();
  await app.field('Beside it').selectOption('Dual-quaternion skinning');
  await page.mouse.move(0, 0);
  await take(app, 'compare', 2);

  await app.button('Undo').click();
  await app.step('Weights', 'Method');
  await app.field('Beside it').selectOption('Nothing');
  await app.field('Bone').selectOption('LeftUpperLeg');
  await app.field('Weigh by').selectOption('Nearest');
  await app.button('Keep this version').click();
  await app.field('Weigh by').selectOption('Heat');
  await app.step('Weights', 'Method');
  await showStep(app);
  await page.mouse.move(0, 0);
  await take(app, 'versions', 0.1);
});

test('motion and strip', async ({ app, page, browser }) => {
  await page.setViewportSize({ width: 1280, height: 880 });
  await app.step('Motion');
  await app.addMotion('Run');
  await app.settled();
  await app.step('Motion', 'Edit this clip');
  await app.button('Mirror').click();
  await showStep(app);
  await page.mouse.move(0, 0);
  await take(app, 'motion', 0.3);

  await app.addMotion('Jump');
  await app.button('Bones').click();
  await app.step('Export', 'Video and frames');
  await app.field('Strip of').selectOption('6 frames');
  await join(browser, 'strip', [(await app.saving(app.button('Save strip'))).bytes], 344);
});

test('attachments', async ({ app }) => {
  await app.drop('traveller.glb', await capedPersonGlb(app.work));
  await app.shows('traveller');
  await app.step('Motion');
  await app.addMotion('Run');
  await app.step('Attachments');
  await showStep(app);
  await app.drag([200, 300], [110, 300]);
  await take(app, 'attachments', 0.3);
});

test('cast', async ({ app }) => {
  const files = { 'traveller.glb': await capedPersonGlb(app.work) };
  for (const sample of ['person', 'dog', 'shark']) files[`${sample}.glb`] = await bareGlb(app.work, sample);
  await app.page.setViewportSize({ width: 1000, height: 570 });
  await app.dropAll(files);
  await expect(app.button('Download ZIP of 4')).toBeVisible();
  await app.page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  await app.page.screenshot(jpegOf('cast'));
});

test('check', async ({ app, page }) => {
  await app.step('Weights', 'Method');
  await app.field('Weigh by').selectOption('Nearest');
  await app.step('Model');
  await app.button('Bones').click();
  await app.button('Check my rig').click();
  await page.getByRole('region', { name: 'Check' }).getByRole('listitem').getByRole('button').first().click();
  await page.mouse.move(0, 0);
  await take(app, 'check');
});

test('review', async ({ app, browser }) => {
  await app.button('Dog').click();
  await app.shows('dog');
  await app.step('Weights');
  await app.field('Bone').selectOption('LeftFrontUpperLeg');
  await app.field('Time').fill('0.2');
  await app.step('Export');
  await app.field('Note for a reviewer').fill('Does the left shoulder pull too much of the chest?');
  const link = await app.copyLink();
  const pictures = [];
  for (const device of [{ viewport: { width: 1000, height: 750 } }, PHONE]) {
    const page = await browser.newPage(device);
    await page.goto(link);
    const review = new App(page, app.work);
    await review.shows('dog');
    await review.button('Pin a note').click();
    const hot = (await review.pixels()).filter(isHot);
    const { left, right, top, bottom } = boundsOf(hot);
    await page.mouse.click((left + right) / 2, (top + bottom) / 2);
    await review.type('Your note', 'Yes, the ribs follow the leg here.');
    await drawn(review);
    pictures.push(await page.screenshot());
    await page.close();
  }
  await join(browser, 'review', pictures, 750);
});
