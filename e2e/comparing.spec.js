import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { figureGlb } from '../tests/web/support/models.js';
import { boundsOf, changed, isHot, isMagenta, likeness } from './support/pixels.js';
import { test } from './support/test.js';

const isStained = ({ r, g, b }) => r > g + 25 && b > g + 15;
const isFaint = ({ r, b }) => b > r + 50;

test.use({ viewport: { width: 860, height: 700 } });

function halves(pixels) {
  const middle = (pixels[0].x + pixels.at(-1).x) / 2;
  return [pixels.filter(({ x }) => x < middle), pixels.filter(({ x }) => x >= middle)];
}

test('two skinnings stand side by side, and only the linear one is stained', async ({ app, page }) => {
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'Compare');
  await app.field('Beside it').selectOption('Dual-quaternion skinning');
  await expect(page.locator('.panes')).toHaveText('LinearDual quaternion');
  const [linear, dual] = halves(await app.pixels(0.2)).map((half) => half.filter(isStained).length);
  expect(linear).toBeGreaterThan(60);
  expect(dual).toBe(0);

  await app.field('Stain lost volume').uncheck();
  const before = halves(await app.pixels()).map((half) => half.filter(isMagenta));
  await app.drag([30, 100], [130, 220]);
  const after = halves(await app.pixels(0.7)).map((half) => half.filter(isMagenta));
  expect(Math.min(likeness(...before), likeness(...after))).toBeGreaterThan(0.8);
  expect(likeness(before[1], after[1])).toBeLessThan(0.6);
});

test('two methods stand side by side, and the character keeps its own until the other is taken', async ({
  app,
  page,
}) => {
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'Compare');
  await app.field('Bone').selectOption('LeftLowerLeg');
  await app.field('Beside it').selectOption('Nearest weights');
  const [heat, nearest] = halves(await app.pixels());
  expect(heat.filter(isFaint).length).toBeGreaterThan(1.5 * nearest.filter(isFaint).length);
  expect(nearest.filter(isHot).length).toBeGreaterThan(1.1 * heat.filter(isHot).length);
  await app.expectAsCommand('rig figure.glb');
  await app.button('Use this one').click();
  await expect(page.locator('.panes')).toHaveCount(0);
  await app.expectAsCommand('rig figure.glb --method nearest');
});

test('another version plays in step, and can be taken and undone', async ({ app, page, stranger }) => {
  const labels = page.locator('.panes strong');
  const method = page.getByRole('heading', { name: /^Weights/ });
  const shapes = async (seconds) => halves(await app.pixels(seconds)).map((half) => half.filter(isMagenta));
  const choose = async (name, contents) => {
    const chooser = page.waitForEvent('filechooser');
    await app.button('A rigged file…').click();
    await (await chooser).setFiles(app.onDisk(name, contents));
  };
  await app.dropFigure();
  await app.button('Bones').click();

  await test.step('one that is kept stays as it was through later edits', async () => {
    await app.step('Weights', 'Method', 'Compare');
    await app.field('Bone').selectOption('LeftLowerLeg');
    await app.button('Keep this version').click();
    await app.field('Weigh by').selectOption('Nearest');
    await expect(labels).toHaveText(['figure', 'figure version 1']);
    const [nearest, heat] = halves(await app.pixels());
    expect(heat.filter(isFaint).length).toBeGreaterThan(1.5 * nearest.filter(isFaint).length);

    await app.button('Add').click();
    const onOther = heat.find(isHot);
    await page.mouse.click(onOther.x + 2, onOther.y + 2);
    await app.settled();
    // A stroke there would be the step that is undone.
    await app.button('Undo').click();
    await expect(method).toContainText('Heat');
    await app.button('Redo').click();
    await app.settled();

    await app.button('Stop comparing').click();
    await app.step('Model', 'Compare with another version');
    await expect(app.field('A saved version')).toHaveText(/^figure version 1 /);
    await app.button('Compare with the saved version').click();
    await app.button('Use this one').click();
    await expect(method).toContainText('Heat');
    await expect(labels).toHaveCount(0);
    await app.button('Undo').click();
    await expect(method).toContainText('Nearest');
    // A walk suits the weights that it is made for, and the next step's file has these.
    await app.button('Redo').click();
  });

  await test.step('a file with a shorter walk keeps step, and is lent the clips that it lacks', async () => {
    await choose('bare.glb', await figureGlb());
    await expect(page.getByRole('alert')).toContainText('bare.glb: It has no skinned mesh');
    app.work.report('rig figure.glb --edit speed=2 -o quick.glb');
    await choose('other.glb', app.work.read('quick.glb'));
    await expect(page.locator('.panes').getByRole('status')).toHaveText('At 0.50× to keep step.');
    await app.button('Side').click();
    const [early, late] = [await shapes(0), await shapes(0.8)];
    expect(Math.min(likeness(...early), likeness(...late))).toBeGreaterThan(0.85);
    expect(likeness(early[1], late[1])).toBeLessThan(0.7);

    await app.step('Motion');
    await app.addMotion('Kick');
    await expect(page.locator('.panes').getByRole('status')).toContainText('Generated: it has no kick.');
    expect(likeness(...(await shapes(0.5)))).toBeGreaterThan(0.85);
  });

  await test.step('a reviewer on a tall screen pastes a second link, and saves a strip of both', async () => {
    const link = await app.copyLink();
    const review = await stranger(link, { viewport: { width: 360, height: 1000 }, reducedMotion: 'reduce' });
    await review.shows('figure');
    const fold = (text) => review.page.locator('summary', { hasText: text }).click();
    await fold('Compare with another link');
    await review.type("The other version's link", link.slice(0, -100));
    await expect(review.page.getByRole('alert')).toContainText('That link cannot be compared. It is cut off');
    await review.type("The other version's link", link);
    await expect(review.page.locator('.panes strong')).toHaveCount(2);
    await expect(review.button('Use this one')).toHaveCount(0);
    await fold('Compare with another link');
    const { y: line } = await review.page.locator('.panes > div').last().boundingBox();
    const skin = (await review.pixels()).filter(isMagenta);
    const [above, below] = [skin.filter(({ y }) => y < line), skin.filter(({ y }) => y >= line)];
    expect(likeness(above, below)).toBeGreaterThan(0.85);
    expect(boundsOf(above).left).toBeCloseTo(boundsOf(below).left, -1);

    await fold('Video and frames');
    await review.field('Strip of').selectOption('4 frames');
    const { width, height } = PNG.sync.read((await review.saving(review.button('Save strip'))).bytes);
    expect([width, Math.floor(height / 480)]).toEqual([4 * 360, 2]);
  });
});

test('the voxel volume can be cut open, beside the report in words', async ({ app, page }) => {
  const isInside = ({ r, g, b }) => r > b + 90 && g > b;
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Weights', 'How it was bound');
  await expect(page.getByText(/Heat spread from each bone.* filled [\d,]+ voxels/)).toBeVisible();
  const skin = await app.pixels();
  await app.field('Show the voxel volume').check();
  expect((await app.pixels()).filter(isInside).length).toBeGreaterThan(3000);
  await app.field('Cut').fill('1');
  expect((await app.pixels()).filter(isInside)).toHaveLength(0);
  await app.field('Show the voxel volume').uncheck();
  expect(changed(skin, await app.pixels())).toHaveLength(0);
});
