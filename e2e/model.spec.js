import { expect } from '@playwright/test';
import { figureGlb, figureObj, io } from '../tests/web/support/models.js';
import { jointAt, weightsOn } from '../tests/web/support/weights.js';
import { test } from './support/test.js';

test('a rigged file offers to keep its rig, keep only its skeleton, or start over', async ({ app }) => {
  app.work.write('figure.glb', await figureGlb());
  app.work.report('rig figure.glb --method nearest --names unreal --motion wave -o rigged.glb');
  await app.drop('rigged.glb', app.work.read('rigged.glb'));
  await app.button('Open its model').click();
  await app.shows('rigged');
  const facts = async () => {
    const character = await app.character();
    const elbow = character.labels.names.find((name) => /^(lowerarm_l|LeftLowerArm)$/.test(name));
    const blended = weightsOn(character, elbow).some((weight) => weight > 0 && weight < 1);
    return { elbow, blended, clips: character.clips.map(({ name }) => name) };
  };
  await app.button('Keep its rig').click();
  expect(await facts()).toEqual({ elbow: 'lowerarm_l', blended: false, clips: ['wave'] });
  await app.step('Model');
  await app.field('Its own rig').selectOption('Keep only its skeleton');
  expect(await facts()).toEqual({ elbow: 'lowerarm_l', blended: true, clips: ['wave'] });
  await app.step('Weights');
  await app.field('Lock this bone').check();
  await app.step('Model');
  await expect(app.page.getByText('Starting over fits other joints')).toBeVisible();
  await app.field('Its own rig').selectOption('Start over');
  await expect(app.page.getByText('That discarded 1 locked bone.')).toBeVisible();
  expect(await facts()).toEqual({ elbow: 'LeftLowerArm', blended: true, clips: ['walk'] });
});

test('a revised mesh keeps the skeleton, clips and soft tissue', async ({ app, page }) => {
  await app.dropFigure();
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftLowerArm');
  await app.type('X', '0.41');
  await app.step('Motion');
  await app.addMotion('Wave');
  await app.step('Soft tissue');
  await app.button('Add an anchor…').click();
  const { x, y, width, height } = await page.locator('.clearing').boundingBox();
  await app.settled();
  await page.mouse.click(x + width / 2, y + 0.4 * height);
  const before = await app.character();

  await app.step('Model', 'Replace the mesh');
  await app.pick({ 'revised.obj': figureObj((x, y, z) => [x, y, 1.1 * z]) }, 'Choose the revised mesh…');
  await app.settled();
  const after = await app.character();
  expect(after.body.mesh.positions).not.toEqual(before.body.mesh.positions);
  expect(jointAt(after, 'LeftLowerArm')[0]).toBe(0.41);
  expect([after.body.skeleton, after.anchors, after.clips.map(({ name }) => name)]).toEqual([
    before.body.skeleton,
    before.anchors,
    ['wave', 'walk'],
  ]);
  expect(after.anchors.length).toBeGreaterThan(0);
});

test('each format downloads as the command writes it, with the chosen names, pose and clips', async ({ app }) => {
  await app.dropFigure();
  await app.step('Motion');
  await app.addMotion('Wave');
  await app.step('Export', 'Names, pose and clips');
  await app.field('Joint names').selectOption('Mixamo');
  await app.field('Re-pose to a T').check();
  await app.field('walk').uncheck();
  for (const format of ['glb', 'fbx', 'vrm']) {
    const { name, bytes } = await app.download(format.toUpperCase());
    expect(name).toBe(`figure.${format}`);
    app.work.write(`page.${format}`, bytes);
    app.work.report(`rig figure.glb --names mixamo --t-pose --motion wave -o command.${format}`);
    const [page, command] = ['page', 'command'].map((whose) => app.work.report(`inspect ${whose}.${format}`));
    expect([page.skeleton, page.clips, page.vertices]).toEqual([command.skeleton, command.clips, command.vertices]);
    expect(page.skeleton[1].name).toContain('mixamorig');
  }

  // A long list is searched, and taken all or none at a time.
  await app.step('Motion');
  await app.button('Add the game set').click();
  await app.settled();
  await app.step('Export', 'Names, pose and clips');
  const clips = app.page.getByRole('group', { name: /^Clips to include/ });
  await clips.getByRole('button', { name: 'None' }).click();
  await app.field('Search clips').fill('JUMP');
  await clips.getByRole('button', { name: 'All' }).click();
  const found = await clips.locator('label').allTextContents();
  expect(found.map((name) => name.includes('jump'))).toEqual([true, true, true, true]);
  const glb = (await io.readBinary((await app.download('GLB')).bytes)).getRoot();
  expect(glb.listAnimations().map((clip) => clip.getName())).toEqual(found);
});
