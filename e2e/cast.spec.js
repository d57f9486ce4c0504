import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { figureGlb, figureGltf, plainPng } from '../tests/web/support/models.js';
import { core } from './support/app.js';
import { isMagenta, pixelsOf } from './support/pixels.js';
import { test } from './support/test.js';

const BOX = [
  ...Array.from({ length: 8 }, (_, corner) => `v ${corner & 1} ${corner & 2} ${corner >> 2}`),
  ...['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((corners) => `f ${corners}`),
].join('\n');
const isGreen = ({ r, g, b }) => g > 100 && r < 50 && b < 50;

async function pictureOf(page, name) {
  const picture = page.getByRole('img', { name: new RegExp(`^${name}(\\.nxa)? in motion$`) });
  await picture.evaluate((image) => (image.scrollIntoView({ block: 'center' }), image.decode()));
  return { picture, pixels: pixelsOf(await picture.screenshot(), { x: 0, y: 0 }) };
}

/** What the page's sheet and the written one both must do. */
async function expectSheet(page) {
  await expect(page.getByRole('heading', { level: 3 })).toHaveText([/^zero-box/, /^knight-scene/, /^orc-scene/]);
  await expect(page.getByRole('region', { name: 'To check' })).toContainText('The fit is unsure of');
  await expect(page.getByText('<b>broken.glb The file is empty.')).toBeVisible();
  const { pixels, picture } = await pictureOf(page, 'knight-scene');
  expect(pixels.filter(isMagenta).length).toBeGreaterThan(1000);
  expect((await pictureOf(page, 'orc-scene')).pixels.filter(isGreen).length).toBeGreaterThan(1000);

  await expect(picture).toHaveCSS('animation-play-state', 'paused');
  await page.getByRole('checkbox', { name: 'Play' }).check();
  await picture.scrollIntoViewIfNeeded();
  await expect(picture).not.toHaveCSS('object-position', /^0(px|%) 0(px|%)$/);
  await page.getByRole('checkbox', { name: 'Play' }).uncheck();
}

test('a folder is rigged past a crash, mended and downloaded, and its sheet works from disk', async ({ app, page }) => {
  const { gltf, bin, png } = await figureGltf('scene.bin', 'skin.png');
  const files = {
    'a-crash.glb': await figureGlb(),
    '<b>broken.glb': '',
    'zero-box.obj': BOX,
    ...{ 'knight/scene.gltf': gltf, 'knight/scene.bin': bin, 'knight/textures/skin.png': png },
    ...{ 'orc/scene.gltf': gltf, 'orc/scene.bin': bin, 'orc/skin.png': plainPng(0, 255, 0) },
  };
  for (const [name, contents] of Object.entries(files)) app.work.write(`heroes/${name}`, contents);
  // The cast's own worker is the next to load its script, and dies as it begins to bind.
  const dying = `{
    const post = postMessage;
    self.postMessage = (message, ...more) => (message.stage === 'binding' ? (self.postMessage = close)() : post(message, ...more));
  }`;
  const sabotage = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${await response.text()}\n${dying}` });
  };
  await page.route('**/assets/worker-*.js', sabotage, { times: 1 });

  const chooser = page.waitForEvent('filechooser');
  await app.button('A folder…').click();
  await (await chooser).setFiles(`${app.work.folder}/heroes`);
  await expect(app.button('Download ZIP of 3')).toBeVisible();
  await expect(page.getByText('a-crash.glb Sinew failed unexpectedly (its worker stopped).')).toBeVisible();
  await expectSheet(page);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  await app.button('Close cast').click();
  await app.button('Keep it').click();
  await app.button('Back to the editor').click();
  await app.shows('person');
  await app.button('Back to the cast').press('Enter');
  await app.button('Open orc-scene in the editor').click();
  await app.shows('orc-scene');
  await app.step('Motion');
  await app.addMotion('Wave');
  await app.settled();
  await app.button('Back to the cast').click();
  await expect(app.button('Open orc-scene in the editor')).toBeFocused();
  await expect(page.getByText('Mended', { exact: true })).toBeVisible();

  await app.field('Format').selectOption({ label: 'NXA' });
  const { name, bytes } = await app.saving(app.button('Download ZIP of 3'));
  const unpacked = unzipSync(bytes);
  expect(name).toBe('heroes-nxa.zip');
  expect(Object.keys(unpacked)).toEqual(['knight-scene.nxa', 'orc-scene.nxa', 'zero-box.nxa', 'sheet.html']);
  const clipsIn = (file) => core.readNxa(unpacked[file]).character.clips.map((clip) => clip.name);
  expect([clipsIn('knight-scene.nxa'), clipsIn('orc-scene.nxa')]).toEqual([['walk'], ['wave', 'walk']]);
  await app.button('Close cast').click();
  await app.shows('orc-scene');

  await page.goto(pathToFileURL(app.onDisk('sheet.html', unpacked['sheet.html'])).href);
  await expectSheet(page);
});
