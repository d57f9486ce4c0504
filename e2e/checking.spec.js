import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { withStrayWeight } from '../tests/web/support/faulty.js';
import { figureGlb } from '../tests/web/support/models.js';
import { core } from './support/app.js';
import { test } from './support/test.js';

test('a check lists what the command does, shows each finding, and is redone once one is mended', async ({
  app,
  page,
}) => {
  app.work.write('figure.glb', await figureGlb());
  app.work.report('rig figure.glb -o sound.nxa --edit offset=Root,0,0,0,0,-0.09,0');
  const { character } = core.readNxa(app.work.read('sound.nxa'));
  await app.pick({ 'faulty.nxa': core.writeNxa(withStrayWeight(character, 0.3)) });
  await app.shows('faulty');
  const { findings } = app.work.report('inspect faulty.nxa');
  expect(findings.map(({ kind }) => kind)).toEqual(['stray-weights', 'foot-under-floor']);

  const check = page.getByRole('region', { name: 'Check' });
  await app.button('Check my rig').click();
  await expect(check.getByRole('listitem')).toContainText(findings.map(({ message }) => message));
  await expect(page.locator('.skin-marks > .mark')).toHaveCount(2);

  await check.getByRole('button', { name: 'Foot under the floor' }).click();
  await expect(app.field('Time')).toHaveAttribute('max', String(character.clips[0].times.at(-1)));
  expect((await new AxeBuilder({ page }).include('aside').setLegacyMode().analyze()).violations).toEqual([]);
  await app.button('Raise the clip').click();
  await expect(check.getByRole('status')).toHaveText('1 error');

  await check.getByRole('button', { name: 'Stray weights' }).click();
  await expect(page.getByRole('group', { name: 'Playback' })).toContainText(`${findings[0].pose.seconds.toFixed(2)} s`);
  await app.button('Paint it out').click();
  await expect(app.button('Subtract')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('figure', { name: 'Weight of LeftHand' })).toBeVisible();
  await app.field('Strength').fill('1');
  await app.pixels();
  const { x, y } = await page.locator('.skin-marks > .mark').evaluate((mark) => mark.getBoundingClientRect().toJSON());
  await app.drag([x - 4, y + 2], [x + 4, y - 2]);
  await expect(check.getByRole('status')).toHaveText('Out of date');
  await app.button('Check again').click();
  await expect(check.getByRole('status')).toHaveText('Nothing found');

  expect((await app.character()).clips.map(({ name }) => name)).toEqual(['walk']);
  await expect(app.field('Time')).toHaveAttribute('max', String(character.clips[0].times.at(-1)));
});
