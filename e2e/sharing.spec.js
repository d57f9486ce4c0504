import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { figureGlb } from '../tests/web/support/models.js';
import { shatteredGlb } from '../tests/web/support/textured.js';
import { jointAt } from '../tests/web/support/weights.js';
import { changed, isHot, isMagenta, isShirt, likeness } from './support/pixels.js';
import { serve, test } from './support/test.js';

const MARKUP = '</script><img src=x onerror="throw 1"> & <b>bold</b>';

async function writeNote(app, note) {
  await app.step('Export');
  await app.field('Note for a reviewer').fill(note);
}

test('a short link to a sample opens as a review of the same thing, and leads into the editor', async ({
  app,
  stranger,
}) => {
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftUpperLeg');
  await app.type('Name', MARKUP);
  await app.step('Motion');
  await app.addMotion('Sit');
  await app.step('Weights');
  await app.drag([30, 100], [120, 130]);
  const seen = await app.pixels(1.2);
  await writeNote(app, MARKUP);
  const link = await app.copyLink();
  expect(link.length).toBeLessThan(2000);

  const review = await stranger(link);
  await review.shows('person');
  await expect(review.page.locator('.note')).toHaveText(MARKUP);
  await expect(review.page.getByRole('figure')).toContainText(`Weight of ${MARKUP}`);
  await expect(review.page.locator('img, b')).toHaveCount(0);
  await expect(review.field('Time')).toHaveValue('1.2');
  await expect(review.button('Download GLB')).toBeHidden();
  expect(likeness(seen.filter(isHot), (await review.pixels()).filter(isHot))).toBeGreaterThan(0.85);

  await review.button('Open in the editor').click();
  await review.shows('person');
  await expect(review.page.getByRole('button', { name: /^Weights/ })).toBeFocused();
  expect((await review.download('NXA')).bytes.equals((await app.download('NXA')).bytes)).toBe(true);
  // A link rounds the camera to six digits, which can tip a pixel on an edge.
  expect(changed(seen, await review.pixels()).length).toBeLessThan(10);
});

test('a link to a dropped model whose UV seams do not fit holds a coloured copy, and says so', async ({
  app,
  page,
  stranger,
}) => {
  await app.drop('figure.glb', await shatteredGlb());
  await app.shows('figure');
  await app.button('Bones').click();
  const seen = (await app.pixels(0.3)).filter(isMagenta);
  const link = await app.copyLink();
  expect(link.length).toBeLessThanOrEqual(60_000);
  await expect(page.getByRole('status')).toContainText(
    /contains your model, reduced to [\d,]+ coloured triangles.*some chat programs cut long links/,
  );

  const review = await stranger(link);
  await review.shows('figure');
  await expect(review.page.getByText('reduced copy')).toBeVisible();
  expect(likeness(seen, (await review.pixels()).filter(isMagenta))).toBeGreaterThan(0.85);

  await page.reload();
  await app.shows('figure');
  await app.expectAsCommand('rig figure.glb');
});

test('a model from a URL is fetched only once its host has been named, and a CORS refusal is explained', async ({
  app,
  stranger,
  faults,
}) => {
  const glb = await figureGlb();
  let headers = { 'Access-Control-Allow-Origin': '*', 'Cache-Control': 'no-store' };
  const other = await serve((_, response) => response.writeHead(200, headers).end(glb));
  await app.step('Model', 'Open from a URL');
  await app.type("The model's URL", `${other.origin}/cast/my%20hero.glb`);
  await app.shows('my hero');
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftLowerArm');
  await app.type('X', '0.41');
  const link = await app.copyLink();
  expect(link.length).toBeLessThan(2000);

  const review = await stranger(link);
  await expect(review.page.getByRole('status')).toContainText(`This link's model is at ${other.host}`);
  expect(other.asked).toHaveLength(1);
  await review.button('Fetch the model').click();
  await review.shows('my hero');
  expect((await review.pixels(0)).filter(isMagenta).length).toBeGreaterThan(5000);

  headers = {};
  await review.page.reload();
  await review.button('Fetch the model').click();
  await expect(review.page.getByRole('alert')).toContainText(
    `${other.host} could not be reached, or does not let other sites read its files (CORS)`,
  );
  other.close();
  faults.list.splice(0, Infinity, ...faults.list.filter((fault) => !/my%20hero|net::ERR_FAILED/.test(fault)));
});

test('a cut-off, altered or oversized link gets a clear message, and a way on', async ({
  unopened: app,
  page,
  site,
}) => {
  const fragment = readFileSync('tests/fixtures/link-1-sample.txt', 'utf8').trim().split('#')[1];
  for (const [damaged, words] of [
    [fragment.slice(0, 400), 'It is cut off'],
    [`${fragment.slice(0, 300)}AAAA${fragment.slice(304)}`, 'It has been altered'],
    [fragment + 'A'.repeat(250_000), 'a link has at most 250,000 characters'],
  ]) {
    await page.goto(`${site.address}#${damaged}`);
    await expect(page.getByRole('alert')).toContainText(words);
  }
  await app.button('Go to the editor').click();
  await app.shows('person');
});

test("reviewing a link leaves the reviewer's own work alone", async ({ app, page, site }) => {
  await app.dropFigure();
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftLowerArm');
  await app.type('X', '0.41');
  await app.settled();
  await expect(page.getByText('Saved in this browser')).toBeVisible();
  await page.goto(`${site.address}#${readFileSync('tests/fixtures/link-1-sample.txt', 'utf8').trim().split('#')[1]}`);
  await app.shows('person');
  expect((await app.pixels()).filter(isShirt).length).toBeGreaterThan(1000);
  await page.goto(site.address);
  await app.shows('figure');
  expect(jointAt(await app.character(), 'LeftLowerArm')[0]).toBe(0.41);
});

test('a review page plays every clip from disk with no network, keeps names and notes as text, and replies', async ({
  app,
  page,
  stranger,
}) => {
  await app.drop('<i>figure.glb', await figureGlb());
  await app.shows('<i>figure');
  await app.step('Motion');
  await app.addMotion('Wave');
  await app.settled();
  await app.button('Bones').click();
  const seen = (await app.pixels(0.8)).filter(isMagenta);
  await writeNote(app, MARKUP);
  const { bytes } = await app.saving(app.button('Save review page'));

  const review = await stranger(pathToFileURL(app.onDisk('review.html', bytes)).href, { offline: true });
  await review.shows('<i>figure');
  await expect(review.page.getByRole('heading', { level: 1 })).toHaveText('<i>figure');
  await expect(review.page.locator('.note')).toHaveText(MARKUP);
  const waving = await review.pixels();
  expect(likeness(seen, waving.filter(isMagenta))).toBeGreaterThan(0.85);
  await review.field('Clip').selectOption('walk');
  const standing = await review.pixels();
  expect(likeness(seen, standing.filter(isMagenta))).toBeLessThan(0.7);
  await review.button('Play').click();
  await expect.poll(async () => changed(standing, await review.pixels()).length).toBeGreaterThan(2000);

  for (const key of ['n', 'Enter']) await review.page.keyboard.press(key);
  await review.type('Your note', MARKUP);
  await review.page.reload();
  await expect(review.page.locator('.words')).toHaveText(MARKUP);
  await review.button('Copy reply link').click();
  await page.goto(await review.field('Reply link').inputValue());
  await expect(page.getByText('This reply added 1 note.')).toBeVisible();
  await page.getByRole('button', { name: /^1 walk, frame/ }).click();
  await expect(page.getByRole('heading', { name: /^Motion/ })).toContainText('walk');
  await expect(page.locator('.timeline .mark')).toHaveAttribute('title', MARKUP);
  for (const one of [page, review.page]) await expect(one.locator('img, b, i')).toHaveCount(0);
});
