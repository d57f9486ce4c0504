// The main path in a stock Firefox, over WebDriver BiDi. Playwright drives only its own build, so Puppeteer does this.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { Workspace } from '../tests/web/support/command.js';
import { figureGlb } from '../tests/web/support/models.js';
import { jointAt } from '../tests/web/support/weights.js';
import { core } from './support/app.js';
import { boundsOf, isMagenta, pixelsOf } from './support/pixels.js';
import { test as base } from './support/test.js';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  work: async ({}, use) => {
    const work = new Workspace();
    await use(work);
    work.remove();
  },

  firefox: async ({ work, faults }, use) => {
    // Even when it is headless, it has no WebGL without an X server.
    const screen = spawn('Xvfb', ['-displayfd', '1'], { stdio: ['ignore', 'pipe', 'ignore'] });
    const display = `:${parseInt(await once(screen.stdout, 'data'))}`;
    const browser = await launch({
      env: { ...process.env, DISPLAY: display },
      browser: 'firefox',
      executablePath: process.env.FIREFOX,
      defaultViewport: { width: 800, height: 740 },
      extraPrefsFirefox: {
        'ui.prefersReducedMotion': 1,
        'webgl.force-enabled': true,
        'browser.download.folderList': 2,
        'browser.download.dir': work.folder,
      },
    });
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', ({ message }) => faults.list.push(message));
    await use(page);
    await browser.close();
    screen.kill();
  },
});

test.use({ isolated: true });

test('Firefox rigs a file to the same bytes, draws and edits it, keeps it, and opens its link', async ({
  firefox: page,
  site,
  work,
}) => {
  const press = (text) => page.locator(`button::-p-text(${text})`).click();
  const shows = (name) => page.waitForSelector(`canvas[aria-label="Preview of ${name}"][aria-busy="false"]`);
  const download = async (file) => {
    await press('Export');
    await press('NXA');
    await expect.poll(() => existsSync(`${work.folder}/${file}`) && work.read(file).length).toBeTruthy();
    return work.read(file);
  };
  const outline = async () => {
    await shows('figure');
    return boundsOf(pixelsOf(Buffer.from(await page.screenshot()), { x: 0, y: 0 }).filter(isMagenta));
  };

  await page.goto(site.address);
  await shows('person');
  work.write('figure.glb', await figureGlb());
  await (await page.$('input[type=file]')).uploadFile(`${work.folder}/figure.glb`);
  await shows('figure');
  work.report('rig figure.glb -o command.nxa');
  const rigged = await download('figure.nxa');
  expect(rigged.equals(work.read('command.nxa'))).toBe(true);

  await press('Skeleton');
  await press('Front');
  // The figure is 1.79 m wide and 1.8 m tall.
  const { left, right, top, bottom } = await outline();
  const screen = (x, y) => [(left + right) / 2 + (x * (right - left)) / 1.79, bottom - (y * (bottom - top)) / 1.8];
  const elbow = jointAt(core.readNxa(rigged).character, 'LeftLowerArm');
  await page.mouse.move(...screen(...elbow));
  await page.mouse.down();
  await page.mouse.move(...screen(0.3, elbow[1]), { steps: 3 });
  await page.mouse.up();
  await shows('figure');
  // A selector is not tried again when only the words of a text node change.
  await expect
    .poll(() => page.$eval('aside > header', ({ textContent }) => textContent))
    .toContain('Saved in this browser');
  await page.reload();
  await shows('figure');
  const kept = core.readNxa(await download('figure(1).nxa')).character;
  expect(jointAt(kept, 'RightLowerArm')[0]).toBeCloseTo(-0.3, 1);

  await press('Copy link');
  const link = await (await page.waitForSelector('.notice input')).evaluate(({ value }) => value);
  const reviewer = await (await page.browser().createBrowserContext()).newPage();
  await reviewer.goto(link);
  await reviewer.waitForSelector('.review canvas[aria-label="Preview of figure"][aria-busy="false"]');
});
