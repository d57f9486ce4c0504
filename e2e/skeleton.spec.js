import { expect } from '@playwright/test';
import { figureGlb } from '../tests/web/support/models.js';
import { jointAt, parentOf, weightAt } from '../tests/web/support/weights.js';
import { boundsOf, changed, isHot, isMagenta } from './support/pixels.js';
import { test } from './support/test.js';

const isDoubt = ({ r, g, b }) => r > 225 && g < 80 && b < 80;

test('a dragged joint is mirrored and centred, the weights follow live, and it is one step', async ({ app, page }) => {
  await app.dropFigure();
  const before = await app.download('NXA');
  const elbow = jointAt(await app.character(), 'LeftLowerArm');
  const screen = await app.faceFigure();
  await app.field('Joint').selectOption('LeftLowerArm');
  await app.type('Z', String(elbow[2] + 0.035));
  await app.field('Show weights').check();
  const hotBefore = boundsOf((await app.pixels()).filter(isHot));

  await app.drag(screen(elbow), screen([0.3, elbow[1]]), { hold: true });
  expect(boundsOf((await app.pixels()).filter(isHot)).left).toBeLessThan(hotBefore.left - 15);
  await page.mouse.up();
  const after = await app.character();
  for (const [name, x] of Object.entries({ LeftLowerArm: 0.3, RightLowerArm: -0.3 })) {
    jointAt(after, name).forEach((value, axis) => expect(Math.abs(value - elbow.with(0, x)[axis])).toBeLessThan(0.015));
    expect(weightAt(after, name, [1.3 * x, 1.455, 0])).toBeGreaterThan(0.7);
  }

  await app.button('Undo').click();
  await page.keyboard.press('Control+z');
  expect((await app.download('NXA')).bytes.equals(before.bytes)).toBe(true);
  await app.button('Redo').click();
  await page.keyboard.press('Control+Shift+z');
  expect(await app.character()).toEqual(after);
});

test('from the side a joint leaves the middle of its limb only if it is let, and Escape abandons a drag', async ({
  app,
  page,
}) => {
  await app.dropFigure();
  const knee = jointAt(await app.character(), 'LeftLowerLeg');
  await app.step('Skeleton');
  await app.button('Side').click();
  await app.field('Mirrored').uncheck();
  const shape = (await app.pixels()).filter(isMagenta);
  const { top, bottom } = boundsOf(shape);
  const y = bottom - (knee[1] * (bottom - top)) / 1.8;
  const leg = boundsOf(shape.filter((pixel) => Math.abs(pixel.y - y) < 2));
  const x = (leg.left + leg.right) / 2;

  await app.drag([x, y], [x, y - 60], { hold: true });
  await page.keyboard.press('Escape');
  await page.mouse.up();
  const pixelsPerMetre = (bottom - top) / 1.8;
  const forward = async (metres) => {
    await app.drag([x, y], [x - metres * pixelsPerMetre, y]);
    return app.character();
  };
  const centred = await forward(0.025);
  expect(jointAt(centred, 'LeftLowerLeg')[2]).toBeCloseTo(0, 2);

  // The trunk's middle is further than the 13 pixels within which a joint is under the pointer.
  await app.step('Skeleton');
  const [, height, depth] = jointAt(centred, 'Spine');
  const spine = [x - depth * pixelsPerMetre, bottom - height * pixelsPerMetre];
  await app.drag(spine, spine.with(0, x - 0.12 * pixelsPerMetre));
  expect((0.12 - jointAt(await app.character(), 'Spine')[2]) * pixelsPerMetre).toBeCloseTo(13, -0.5);

  await app.step('Skeleton');
  await app.field('Centred in limb').uncheck();
  const after = await forward(0.04);
  expect(jointAt(after, 'LeftLowerLeg')[2]).toBeCloseTo(0.04, 2);
  expect(jointAt(after, 'LeftLowerLeg')[1]).toBeCloseTo(knee[1], 2);
  expect(jointAt(after, 'RightLowerLeg')[2]).toBeCloseTo(knee[2], 2);
});

test('joints are added, renamed, reparented and deleted, and a taken name is refused', async ({ app, page }) => {
  await app.dropFigure();
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftHand');
  await app.button('Add a child').click();
  await expect(app.field('Name')).toHaveValue('LeftHandTip');
  await app.type('Name', 'Head');
  await expect(page.getByRole('alert')).toContainText('Another joint is already named "Head"');
  await expect(app.field('Name')).toHaveValue('LeftHandTip');
  await app.type('Name', '<b>Épée</b>');
  await app.settled();
  await app.field('Parent').selectOption('LeftLowerArm');
  await app.settled();
  await app.field('Joint').selectOption('LeftLowerLeg');
  await app.button('Split bone').click();
  await expect(app.field('Name')).toHaveValue('LeftLowerLegBase');
  await app.field('Joint').selectOption('Neck');
  await app.button('Delete').click();

  const character = await app.character();
  const parents = ['<b>Épée</b>', 'RightHandTip', 'RightLowerLeg', 'Neck'].map((name) => parentOf(character, name));
  expect(parents).toEqual(['LeftLowerArm', 'RightLowerArm', 'RightLowerLegBase', undefined]);
  expect(weightAt(character, 'RightLowerLegBase', [-0.1, 0.6, 0.06])).toBeGreaterThan(0.5);
  expect(changed(await app.pixels(0), await app.pixels(0.5)).length).toBeGreaterThan(2000);
});

test('the body type and axes refit as the command does, and doubtful joints are marked', async ({ app, page }) => {
  await app.pick({ 'figure.glb': await figureGlb() });
  await app.shows('figure');
  await app.step('Skeleton', 'Body, axes and unit');
  const marksBefore = (await app.pixels()).filter(isDoubt).length;
  await app.field('Body').selectOption('Quadruped');
  await expect(page.getByText('unsure of the joints in red')).toBeVisible();
  expect((await app.pixels()).filter(isDoubt).length).toBeGreaterThan(marksBefore + 300);
  await app.field('Forward').selectOption('-z');
  await app.expectAsCommand('rig figure.glb --body quadruped --forward -z');
});

test('markers are asked for in turn, and the skeleton is fitted to them in one step', async ({ app, page }) => {
  await app.dropFigure();
  const before = await app.character();
  const screen = await app.faceFigure();
  await app.button('Place markers').click();
  const places = {
    chin: [0, 1.58],
    'left wrist': [0.6, 1.41],
    'left elbow': [0.36, 1.41],
    'left knee': [0.1, 0.6],
    groin: [0, 0.88],
  };
  for (const [name, place] of Object.entries(places)) {
    await expect(page.getByRole('status').filter({ hasText: `Click its ${name}` })).toBeVisible();
    await page.mouse.click(...screen(place));
  }
  await app.settled();
  const after = await app.character();
  const near = (point) => point.map((value) => expect.closeTo(value, 1.5));
  expect(jointAt(after, 'RightHand')).toEqual(near([-0.6, 1.41, 0]));
  expect(jointAt(after, 'LeftLowerLeg')).toEqual(near([0.1, 0.6, 0]));
  expect(jointAt(before, 'RightHand')).not.toEqual(near([-0.6, 1.41, 0]));
  await app.button('Undo').click();
  expect(await app.character()).toEqual(before);
});
