import { expect } from '@playwright/test';
import { boundsOf, changed, isMagenta } from './support/pixels.js';
import { test } from './support/test.js';

test('the sample animals move, though the last model was paused, and any clip can be generated and chosen', async ({
  app,
}) => {
  await app.page.emulateMedia({ reducedMotion: 'no-preference' });
  await expect(app.button('Play')).toBeVisible();
  await app.button('Shark').click();
  await app.button('Pause').click();
  await app.page.emulateMedia({ reducedMotion: 'reduce' });
  await app.shows('shark');
  expect(changed(await app.pixels(0), await app.pixels(0.6)).length).toBeGreaterThan(2000);
  await app.button('Dog').click();
  await app.shows('dog');
  const standing = await app.pixels(0.5);
  await app.step('Motion');
  await app.addMotion('Lie down');
  await app.settled();
  expect(changed(standing, await app.pixels(2.5)).length).toBeGreaterThan(10000);
  await app.field('Clip').selectOption('walk');
  await app.settled();
  expect(changed(standing, await app.pixels(0.5))).toHaveLength(0);
  await app.expectAsCommand('sample dog --motion lie-down --motion walk');
});

test('a dropped library adds its clips, with a map that can be corrected', async ({ app }) => {
  app.work.report('sample person --motion wave -o library.glb');
  await app.dropFigure();
  await app.drop('library.glb', app.work.read('library.glb'));
  await app.button('Add its clips to figure').click();
  await app.expectAsCommand('rig figure.glb --motion library.glb --motion walk');

  await app.step('Motion', 'Joint map');
  await app.field('Rig joint').selectOption('Head');
  await app.field('Follows').selectOption('RightHand');
  await app.expectAsCommand('rig figure.glb --motion library.glb --motion walk --map Head=RightHand');
});

test('dropped motion files stay on the shelf, and the gallery is searched and adds one clip a press', async ({
  app,
  page,
}) => {
  app.work.report('sample person --motion wave -o hello.glb');
  await app.dropFigure();
  await app.dropAll({ 'hello.glb': app.work.read('hello.glb'), 'empty.bvh': '' });
  await app.button('Add its clips to figure').click();
  await expect(page.getByRole('alert')).toContainText('empty.bvh: The file is empty.');
  await expect(page.getByText('Saved in this browser')).toBeVisible();
  await page.reload();
  await app.shows('figure');

  await app.step('Motion');
  const clips = app.field('Clip').getByRole('option');
  await expect(clips).toHaveText(['wave', 'walk']);
  await app.field('Search motions').fill('HELLO');
  await expect(page.locator('.gallery li > :first-child')).toHaveText(['hello.glb', 'Wave']);
  await expect(app.button('Wave').locator('path').first()).toHaveAttribute('d', /^M/);
  await app.button('hello.glb').dblclick();
  await app.button('Wave').focus();
  await page.keyboard.press('ArrowDown');
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await app.settled();
  await expect(clips).toHaveText(['wave 3', 'wave 2', 'wave', 'walk']);
  await app.button('Remove clip').dblclick({ delay: 150 });
  await app.settled();
  await expect(clips).toHaveText(['wave 2', 'wave', 'walk']);
});

test('a clip is edited in steps that can be taken out, and the timeline follows', async ({ app, page }) => {
  await app.dropFigure();
  await app.step('Motion', 'Edit this clip');
  await expect(page.locator('.timeline g')).toHaveCount(2);
  await app.button('Mirror').click();
  await app.button('Trim').click();
  await app.field('First frame').fill('3');
  await app.field('Time').fill('0.6');
  await app.button('Last frame: the one on show').click();
  await app.button('Apply').click();
  await expect(page.getByRole('img', { name: '15 frames, and when each foot is down' })).toBeVisible();
  await app.field('Clip name').fill('step');
  // This leaves the focus alone, so that a step ends while the name is still being typed.
  await app.button('Take out: Mirror').dispatchEvent('click');
  await expect(app.button('Take out: Mirror')).toHaveCount(0);
  await expect(app.field('Clip name')).toHaveValue('step');
  await app.field('Clip name').press('Enter');
  await app.button('Reverse').click();
  await app.button('Undo').click();
  await app.expectAsCommand('rig figure.glb --edit trim=0.1,0.6 --edit rename=step');
});

test('a limb is posed by dragging it or by a slider, and the pose is in no export', async ({ app }) => {
  await app.dropFigure();
  const { bytes } = await app.download('NXA');
  const screen = await app.faceFigure();
  await app.step('Motion');
  await app.button('Rest').click();
  await app.button('Pose by hand').click();
  const outline = async () => boundsOf((await app.pixels()).filter(isMagenta));
  const straight = await outline();
  await app.drag(screen([0.38, 1.41]), screen([0.17, 1.7]));
  const raised = await outline();
  expect(raised.top).toBeLessThan(straight.top - 20);
  expect(raised.right).toBeLessThan(screen([0.35, 0])[0]);
  expect(raised.left).toBe(straight.left);

  await app.field('Joint').selectOption('RightLowerArm');
  await app.field('About Z').fill('90');
  expect((await outline()).left).toBeGreaterThan(screen([-0.6, 0])[0]);
  await app.button('Undo').click();
  expect(await outline()).toEqual(raised);
  expect((await app.download('NXA')).bytes.equals(bytes)).toBe(true);
});

test('the clip plays at the chosen speed', async ({ app, page }) => {
  await app.dropFigure();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  for (const [speed, seconds] of [
    ['0.25×', 0.1],
    ['2×', 0.8],
  ]) {
    await app.field('Time').fill('0');
    await app.field('Speed').selectOption(speed);
    await app.button('Play').dispatchEvent('click');
    await page.clock.runFor(416);
    await app.button('Pause').dispatchEvent('click');
    expect(Number(await app.field('Time').inputValue()) / seconds).toBeCloseTo(1, 0);
  }
});
