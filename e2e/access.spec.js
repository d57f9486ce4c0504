import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { jointAt } from '../tests/web/support/weights.js';
import { STEPS } from '../web/project/tools.ts';
import { boundsOf, changed, isBone, isMagenta, isShirt } from './support/pixels.js';
import { test } from './support/test.js';

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const LINK = readFileSync('tests/fixtures/link-1-sample.txt', 'utf8').trim().split('#')[1];

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([]);
}

for (const [colorScheme, device] of [
  ['light', {}],
  ['dark', PHONE],
]) {
  test.describe(`in ${colorScheme}, on a ${device.isMobile ? 'phone' : 'desktop'}`, () => {
    test.use({ colorScheme, ...device });

    test('no step, notice or list has a serious finding, or runs off the screen', async ({ app, page }) => {
      await app.dropFigure();
      const [{ r, g, b }] = await app.pixels();
      expect(r + g + b > 384 ? 'light' : 'dark').toBe(colorScheme);
      for (const step of STEPS) {
        await app.step(step);
        if (step === 'Weights') await app.button('Add').click();
        if (step === 'Motion') await app.button('Pose by hand').click();
        if (step === 'Export') await app.copyLink();
        for (const summary of await page.locator('summary').all()) await summary.click();
        await expectAccessible(page);
        const overflow = await page.locator('.step > .stack').evaluate((step) => step.scrollWidth - step.clientWidth);
        expect(overflow).toBe(0);
        await expect(app.button('Copy link')).toBeInViewport({ ratio: 1 });
      }
      await page.keyboard.press('?');
      await expect(page.getByRole('dialog')).toBeVisible();
      await expectAccessible(page);
    });
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a notice covers none of the character and moves no control', async ({ app, page }) => {
    const boxes = () =>
      Promise.all([page.locator('.clearing'), app.button('Copy link')].map((one) => one.boundingBox()));
    const before = await boxes();
    await app.copyLink();
    expect(await boxes()).toEqual(before);
    expect((await page.locator('.notice').boundingBox()).y).toBeGreaterThan(before[0].y + before[0].height);
    await expect(page.getByRole('heading', { name: 'Export' })).toBeInViewport({ ratio: 1 });
  });

  test('a review is turned, zoomed and played by touch', async ({ unopened: app, page, context, site }) => {
    await page.goto(`${site.address}#${LINK}`);
    await app.shows('person');
    await expectAccessible(page);
    for (const name of ['Play', 'Rest', 'Front', 'Open in the editor'])
      await expect(app.button(name)).toBeInViewport({ ratio: 1 });

    const devtools = await context.newCDPSession(page);
    const touch = async (...moments) => {
      for (const [i, xs] of [...moments, []].entries()) {
        const type = i === 0 ? 'touchStart' : xs.length > 0 ? 'touchMove' : 'touchEnd';
        await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
      }
    };
    const first = await app.pixels();
    await touch([100], [150], [220]);
    const turned = await app.pixels();
    expect(changed(first, turned).length).toBeGreaterThan(5000);
    await touch([150, 220], [140, 230], [130, 240]);
    const zoomed = await app.pixels();
    expect(zoomed.filter(isShirt).length).toBeGreaterThan(1.5 * turned.filter(isShirt).length);
    await app.button('Play').tap();
    await expect(app.field('Time')).not.toHaveValue('0.4');
  });
});

test('the keyboard alone edits a joint, looks about and downloads, with the shortcuts listed', async ({
  app,
  page,
}) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (locator) => {
    for (let tabs = 0; tabs < 60 && !(await locator.evaluate((element) => element === document.activeElement)); tabs++)
      await press('Tab');
    await expect(locator).toBeFocused();
  };
  await app.dropFigure();
  await press('?');
  await expect(page.getByRole('dialog')).toContainText(/Undo.*Play or pause.*Turn the camera/);
  await press('Escape', '.', '.', '.', 'b');
  await expect(app.field('Time')).toHaveValue('0.1');
  expect((await app.pixels()).filter(isBone)).toHaveLength(0);

  const width = async () => {
    const { left, right } = boundsOf((await app.pixels()).filter(isMagenta));
    return right - left;
  };
  await press('2', 'f');
  const front = await width();
  await press('ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft');
  expect((await width()) / front).toBeCloseTo(0.5, 1);

  await press('n', 'n');
  await tabTo(app.field('Y'));
  await page.keyboard.type('0.91');
  await press('Enter');
  await tabTo(app.button('Download GLB'));
  const started = page.waitForEvent('download');
  await press('Enter');
  expect((await started).suggestedFilename()).toBe('figure.glb');
  expect(jointAt(await app.character(), 'Hips')[1]).toBe(0.91);
});
