import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { figureGlb, io } from '../tests/web/support/models.js';
import { expectStoredEdits } from '../tests/web/support/stored.js';
import { jointAt, weightAt } from '../tests/web/support/weights.js';
import { App } from './support/app.js';
import { changed } from './support/pixels.js';
import { test } from './support/test.js';

async function moveElbow(app, x) {
  await app.step('Skeleton');
  await app.field('Joint').selectOption('LeftLowerArm');
  await app.type('X', String(x));
  await app.settled();
}

const elbowOf = async (app) => jointAt(await app.character(), 'LeftLowerArm')[0];
const saved = (page) => expect(page.getByText('Saved in this browser')).toBeVisible();

test('work is back after a reload, can be edited on, and outlasts opening another model', async ({ app, page }) => {
  await app.dropFigure();
  await moveElbow(app, 0.41);
  const { bytes } = await app.download('NXA');
  await app.field('Note for a reviewer').fill('Elbows next');
  await saved(page);
  await page.reload();
  await app.shows('figure');
  expect((await app.download('NXA')).bytes.equals(bytes)).toBe(true);
  await expect(app.field('Note for a reviewer')).toHaveValue('Elbows next');

  await moveElbow(app, 0.43);
  await app.step('Model');
  await app.button('Shark').click();
  await app.shows('shark');
  await saved(page);
  await page.reload();
  await app.shows('shark');
  await app.step('Model', 'Saved work');
  await page.getByRole('button', { name: /^figure/ }).click();
  await app.shows('figure');
  expect(await elbowOf(app)).toBe(0.43);
});

test('a note, export choices and painting stay with their model, through undo, a second tab and a reload', async ({
  app,
  page,
  context,
  site,
}) => {
  const [note, shin] = [app.field('Note for a reviewer'), [-0.1, 0.28, 0.06]];
  await app.step('Export');
  await app.copyLink();
  await note.pressSequentially('Hips');
  await expect(app.field('Link')).toBeHidden();
  expect(page.url()).toBe(site.address);
  await app.dropFigure();
  await app.button('Undo').click();
  await app.shows('person');
  await app.step('Export');
  await expect(note).toHaveValue('Hips');
  await app.button('Redo').click();
  await app.shows('figure');
  await saved(page);

  const other = new App(await context.newPage(), app.work);
  await other.page.goto(site.address);
  await other.shows('figure');
  await other.drop('second.glb', await figureGlb());
  await other.shows('second');
  await saved(other.page);
  await other.step('Model', 'Saved work');
  await expect(other.page.locator('details', { hasText: 'Saved work' }).last().locator('.listed > span')).toHaveText([
    'figure',
    'person',
  ]);
  await other.page.close();
  await page.reload();
  await app.shows('figure');

  const screen = await app.faceFigure();
  await app.step('Weights', 'Compare');
  await app.field('Skinning').selectOption('Dual quaternion');
  await expect(page.getByText('for the preview only')).toBeVisible();
  await app.field('Bone').selectOption('LeftHand');
  await app.button('Add').click();
  await app.button('Rest').click();
  await app.field('Strength').fill('1');
  await app.drag(screen([0.1, 0.4]), screen([0.1, 0.2]));
  await app.step('Skeleton');
  await app.field('Mirrored').uncheck();
  await app.field('Joint').selectOption('LeftHand');
  await app.button('Split bone').click();

  await app.step('Motion');
  await app.addMotion('Wave');
  await app.step('Export', 'Names, pose and clips');
  await expect(note).toHaveValue('');
  await app.field('Joint names').selectOption('Mixamo');
  await app.field('Re-pose to a T').check();
  for (const clip of ['wave', 'walk']) await app.field(clip).uncheck();
  await app.step('Motion');
  await app.button('Remove clip').click();
  await app.addMotion('Jump');
  await app.settled();
  await saved(page);
  await page.reload();
  await app.shows('figure');

  await app.step('Weights', 'Compare');
  await expect(app.field('Skinning').locator(':checked')).toHaveText('Dual quaternion');
  await app.step('Export', 'Names, pose and clips');
  await expect(app.field('Re-pose to a T')).toBeChecked();
  const glb = (await io.readBinary((await app.download('GLB')).bytes)).getRoot();
  expect(glb.listAnimations().map((clip) => clip.getName())).toEqual(['jump']);
  expect(glb.listNodes().map((node) => node.getName())).toContain('mixamorig:Hips');
  const character = await app.character();
  expect(character.labels.names.filter((name) => name.endsWith('HandBase'))).toEqual(['LeftHandBase']);
  expect(weightAt(character, 'RightHand', shin)).toBeGreaterThan(0.9);
});

test('work, and what was undone of it, outlasts a restart of the browser', async ({
  unopened: { work },
  playwright,
  launchOptions,
  viewport,
  site,
  faults,
}) => {
  const visit = async (act) => {
    const options = { ...launchOptions, viewport, reducedMotion: 'reduce', serviceWorkers: 'block' };
    const context = await playwright.chromium.launchPersistentContext(`${work.folder}/profile`, options);
    try {
      faults.watch(context);
      const app = new App(context.pages()[0], work);
      await app.page.goto(site.address);
      await act(app);
      await saved(app.page);
    } finally {
      await context.close();
    }
  };
  await visit(async (app) => {
    await app.shows('person');
    await app.dropFigure();
    await app.step('Export');
    await app.field('Note for a reviewer').fill('Elbows next');
    await moveElbow(app, 0.41);
    await moveElbow(app, 0.43);
    await app.button('Undo').click();
    await app.settled();
  });
  await visit(async (app) => {
    await app.shows('figure');
    expect(await elbowOf(app)).toBe(0.41);
    await expect(app.field('Note for a reviewer')).toHaveValue('Elbows next');
    await app.button('Redo').click();
    expect(await elbowOf(app)).toBe(0.43);
    await saved(app.page);
    await app.step('Model');
    await expect(app.page.getByText('Saved work')).toBeHidden();
  });
});

test('a worker that dies, idle or at work, loses nothing', async ({ app, page }) => {
  await app.dropFigure();
  await moveElbow(app, 0.41);
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => self.close();
  });
  await moveElbow(app, 0.45);
  await expect(page.getByRole('alert')).toContainText('Your work is as it was');
  expect(await elbowOf(app)).toBe(0.41);

  const closed = page.workers()[0].waitForEvent('close');
  await page.workers()[0].evaluate(() => setTimeout(() => self.close()));
  await closed;
  await moveElbow(app, 0.47);
  expect(await elbowOf(app)).toBe(0.47);
  await app.button('Undo').click();
  expect(await elbowOf(app)).toBe(0.41);
});

test('full storage is reported, and the work can be downloaded, and is saved once there is room', async ({
  app,
  page,
  context,
  site,
}) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 1000 });
  await app.dropFigure();
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await expect(page.getByText('Not saved')).toBeVisible();
  expect((await app.saving(app.button('Download NXA'))).name).toBe('figure.nxa');

  await app.step('Export');
  await app.field('Note for a reviewer').fill('Only here');
  await app.drop('second.glb', await figureGlb());
  await expect(page.getByRole('alert')).toContainText('Your work on figure will be lost when this tab closes.');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await app.button('Back to figure').click();
  await saved(page);
  await page.reload();
  await app.shows('figure');
  await app.step('Export');
  await expect(app.field('Note for a reviewer')).toHaveValue('Only here');
});

test('refused storage is reported, and rigging goes on', async ({ unopened: app, page, site }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied.', 'SecurityError');
    };
  });
  await page.goto(site.address);
  await app.shows('person');
  await expect(page.getByRole('alert')).toContainText('refuses to store');
  await app.dropFigure();
  await app.expectAsCommand('rig figure.glb');
});

/** Visits the page in a browser whose storage holds the records of that fixture. */
async function visitWithSave(page, site, fixture) {
  await page.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  );
  await page.goto(`${site.address}blank`);
  await page.evaluate(
    async (json) => {
      const records = JSON.parse(json, (_, value) =>
        value?.arrayType ? new window[value.arrayType](value.items) : value,
      );
      const opening = indexedDB.open('sinew');
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('work');
        for (const [key, value] of records) store.put(value, key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    gunzipSync(readFileSync(`tests/fixtures/${fixture}`)).toString(),
  );
  await page.goto(site.address);
}

test('work saved in version 1 opens whole', async ({ unopened: app, page, site }) => {
  await visitWithSave(page, site, 'save-1.json.gz');
  await app.shows('figure');
  const character = await app.character();
  expect([jointAt(character, 'LeftLowerArm')[0], character.anchors.length, character.appearance.images.length]).toEqual(
    [0.41, 3, 1],
  );
  expect(changed(await app.pixels(0), await app.pixels(0.8)).length).toBeGreaterThan(500);
  await expect(app.field('Note for a reviewer')).toHaveValue('Elbows next');

  await moveElbow(app, 0.43);
  const remade = await app.character();
  expect(weightAt(remade, 'Head', [0.1, 0.28, 0.06])).toBeGreaterThan(0.4);
  expect(remade.clips.map(({ name }) => name)).toEqual(['wave', 'jump', 'walk']);
});

for (const sample of ['person', 'dog', 'shark']) {
  test(`a ${sample} saved in version 1 has every edit, also once it is rebound`, async ({
    unopened: app,
    page,
    site,
  }) => {
    const fixture = `save-1-${sample}.json.gz`;
    await visitWithSave(page, site, fixture);
    await app.shows(`small-${sample}`);
    expectStoredEdits(expect, await app.character(), fixture);

    await app.step('Skeleton');
    await app.field('Joint').selectOption({ index: 2 });
    await app.type('Name', 'Renamed');
    await app.settled();
    const remade = await app.character();
    expect(remade.labels.names).toContain('Renamed');
    expectStoredEdits(expect, remade, fixture);
  });
}
