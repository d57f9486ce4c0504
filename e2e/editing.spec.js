import { expect } from '@playwright/test';
import { figureGlb } from '../tests/web/support/models.js';
import { changed, test } from './support.js';

const isDoubt = ({ r, g, b }) => r > 225 && g < 80 && b < 80;

async function expectAsCommand(app, line) {
  app.work.report(`${line} -o command.nxa`);
  expect((await app.download('NXA')).bytes.equals(app.work.read('command.nxa'))).toBe(true);
}

async function inspected(app) {
  app.work.write('page.nxa', (await app.download('NXA')).bytes);
  return app.work.report('inspect page.nxa');
}

test('the sample animals move, and any clip can be generated and chosen', async ({ app, page }) => {
  await app.button('Shark').click();
  await app.shows('shark');
  expect(changed(await app.pixels(0), await app.pixels(0.6)).length).toBeGreaterThan(2000);
  await app.button('Dog').click();
  await app.shows('dog');
  const standing = await app.pixels(0.5);
  await page.getByLabel('Generate').selectOption('Lie down');
  await app.shows('dog');
  expect(changed(standing, await app.pixels(2.5)).length).toBeGreaterThan(10000);
  await page.getByLabel('Clip', { exact: true }).selectOption('walk');
  await app.shows('dog');
  expect(changed(standing, await app.pixels(0.5))).toHaveLength(0);
  await expectAsCommand(app, 'sample dog --motion lie-down --motion walk');
});

test('a pin and the body type refit as the command does, and doubtful joints are marked', async ({ app, page }) => {
  await app.pick({ 'figure.glb': await figureGlb() });
  await app.shows('figure');
  await page.getByText('Joints', { exact: true }).click();
  await page.getByLabel('Joint', { exact: true }).selectOption({ index: 9 });
  await page.getByLabel('X', { exact: true }).first().fill('0.52');
  await page.keyboard.press('Enter');
  await expect(app.button('Unpin')).toBeVisible();
  expect((await inspected(app)).skeleton[9].position[0]).toBe(0.52);

  const marksBefore = (await app.pixels()).filter(isDoubt).length;
  await page.getByLabel('Body').selectOption('Quadruped');
  await expect(page.getByText('doubtful joints, shown in red')).toContainText('LeftHindFoot');
  await app.shows('figure');
  expect((await app.pixels()).filter(isDoubt).length).toBeGreaterThan(marksBefore + 300);
  await page.getByText('Axes and unit').click();
  await page.getByLabel('Forward').selectOption('-z');
  await app.shows('figure');
  await expectAsCommand(app, 'rig figure.glb --body quadruped --forward -z');
});

test('a dropped library adds its clips, with a map that can be corrected', async ({ app, page }) => {
  app.work.report('sample person --motion wave -o library.glb');
  await app.pick({ 'figure.glb': await figureGlb() });
  await app.shows('figure');
  await app.drop('library.glb', app.work.read('library.glb'));
  await expect(app.button('Open its model')).toBeVisible();
  await app.shows('figure');
  await expectAsCommand(app, 'rig figure.glb --motion library.glb --motion walk');

  await page.getByText('Joint map').click();
  await page.getByLabel('Rig joint').selectOption('Head');
  await page.getByLabel('Follows').selectOption('RightHand');
  await app.shows('figure');
  await expectAsCommand(app, 'rig figure.glb --motion library.glb --motion walk --map Head=RightHand');
});

test('soft tissue is added with a click, edited, stepped and baked', async ({ app, page }) => {
  await app.button('Add an anchor…').click();
  const { width, height } = await page.locator('canvas').boundingBox();
  await page.locator('canvas').click({ position: { x: width / 2, y: 0.42 * height } });
  await expect(page.getByText('3 anchors')).toBeVisible();
  await page.getByText('Anchors', { exact: true }).click();
  await page.getByLabel('Radius').fill('0.15');
  await page.keyboard.press('Enter');
  await page.getByLabel('Firmness').fill('2');
  await app.shows('person');
  const belly = (await inspected(app)).anchors[2];
  expect(belly).toMatchObject({ radius: 0.15, stiffness: 110, damping: 132 });
  expect(Math.abs(belly.position[1] - 1.05)).toBeLessThan(0.12);

  await app.button('Remove').click();
  await expect(page.getByText('2 anchors')).toBeVisible();
  await page.getByLabel('Bake the jiggle').check();
  app.work.write('baked.glb', (await app.download('GLB')).bytes);
  expect(app.work.report('inspect baked.glb')).toMatchObject({ joints: 22, anchors: [] });
});
