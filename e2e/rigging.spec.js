import { expect } from '@playwright/test';
import { figureGlb, figureObj } from '../tests/web/support/models.js';
import { gltfIssues } from '../tests/web/support/validator.js';
import { changed, isMagenta } from './support/pixels.js';
import { test } from './support/test.js';

/** Keeps the worker busy for ever once it has reported half of a bind, as a vast mesh would for a while. */
function stallDuringBinding(worker) {
  return worker.evaluate(() => {
    const post = self.postMessage;
    self.postMessage = (message, ...rest) => {
      post(message, ...rest);
      const { stage, fraction } = message;
      while (stage === 'binding' && fraction > 0.5);
    };
  });
}

for (const isolated of [false, true]) {
  test.describe(isolated ? 'on an isolated page' : 'on a plain static host', () => {
    test.use({ isolated });

    test('a dropped GLB walks in its own texture, and downloads as the command writes it', async ({ app, page }) => {
      await app.drop('Héroïne.v2.glb', await figureGlb(), 'h1');
      await app.shows('Héroïne.v2');
      const [before, after] = [await app.pixels(0), await app.pixels(0.5)];
      expect(changed(before, after).filter(isMagenta).length).toBeGreaterThan(2000);

      await app.step('Weights', 'How it was bound');
      const threads = isolated ? await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 8)) : 1;
      await expect(page.getByText(`on ${threads} thread`)).toBeVisible();

      const nxa = await app.download('NXA');
      app.work.report('rig Héroïne.v2.glb -o command.nxa');
      expect(nxa.name).toBe('Héroïne.v2.nxa');
      expect(nxa.bytes.equals(app.work.read('command.nxa'))).toBe(true);
      expect(await gltfIssues((await app.download('GLB')).bytes)).toEqual([]);
    });

    test('a long rig shows progress, leaves the page responsive, and can be cancelled', async ({ app, page }) => {
      const before = await app.pixels();
      await stallDuringBinding(page.workers()[0]);
      await app.pick({ 'figure.glb': await figureGlb() });
      await expect(page.getByRole('status')).toContainText('Computing skin weights');
      await expect.poll(() => page.getByRole('progressbar').evaluate((bar) => bar.value)).toBeGreaterThan(0.3);
      await app.button('Play').click();
      await app.button('Pause').click();
      await app.button('Cancel').click();

      await expect(page.getByRole('progressbar')).toBeHidden();
      await expect(page.getByRole('alert')).toBeHidden();
      expect(changed(before, await app.pixels(0))).toHaveLength(0);
      // The character is still whole, and a new worker takes over.
      await app.expectAsCommand('sample person');
    });
  });
}

test.describe('on an isolated page with no shared memory', () => {
  test.use({ isolated: true });

  test('it rigs on one thread', async ({ unopened: app, page, site }) => {
    await page.route('**/assets/worker-*.js', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `delete globalThis.SharedArrayBuffer;${await response.text()}` });
    });
    await page.goto(site.address);
    await app.shows('person');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await app.step('Weights', 'How it was bound');
    await expect(page.getByText('on 1 thread')).toBeVisible();
  });
});

test('a core that cannot be fetched is reported, and fetched again for the next model', async ({
  unopened: app,
  page,
  site,
  faults,
}) => {
  await page.route('**/*.wasm', (route) => route.abort());
  await page.goto(site.address);
  await expect(page.getByRole('alert')).toContainText("Sinew's core could not be loaded");
  await page.unroute('**/*.wasm');
  await app.dropFigure();
  faults.list.length = 0;
});

test('a picked OBJ wears its MTL, and is rigged as the command rigs it', async ({ app }) => {
  await app.pick({
    'figure.mtl': 'newmtl Paint\nKd 1 0 1\n',
    'figure.obj': `mtllib figure.mtl\nusemtl Paint\n${figureObj()}`,
  });
  await app.shows('figure');
  expect((await app.pixels()).filter(isMagenta).length).toBeGreaterThan(5000);
  await app.expectAsCommand('rig figure.obj');
});

test('a downloaded NXA opens again, looking and moving the same', async ({ app }) => {
  const saveAndLook = async () => ({
    frames: [await app.pixels(0.1), await app.pixels(0.7)],
    bytes: (await app.download('NXA')).bytes,
  });
  const person = await saveAndLook();
  await app.dropFigure();
  const figure = await saveAndLook();

  for (const [name, saved] of Object.entries({ first: person, second: figure })) {
    await app.drop(`${name}.nxa`, saved.bytes);
    await app.shows(name);
    const reopened = await saveAndLook();
    reopened.frames.forEach((frame, i) => expect(changed(saved.frames[i], frame)).toHaveLength(0));
    expect(reopened.bytes.equals(saved.bytes)).toBe(true);
  }
});

test('a bad file gets a plain sentence, and the open character stays', async ({ app, page }) => {
  const before = await app.pixels();
  const { bytes } = await app.download('NXA');
  for (const [name, contents, sentence] of [
    [
      'cut.glb',
      (await figureGlb()).subarray(0, 900),
      /^cut\.glb: The GLB file is truncated: it has 900 of its \d+ bytes\.$/,
    ],
    [
      'worn.nxa',
      Buffer.from(bytes).fill(7, 2000, 2004),
      'worn.nxa: The NXA file is corrupted: its VERT section fails its checksum.',
    ],
    [
      '<img src=x>.png',
      'hello',
      '<img src=x>.png: Sinew opens GLB, GLTF, VRM, FBX, OBJ, STL, PLY, DAE, NXA, BVH, VRMA and ZIP files, and this is none of them.',
    ],
  ]) {
    await app.drop(name, contents);
    await expect(page.getByRole('alert')).toHaveText(sentence);
  }
  await app.button('Dismiss').click();
  expect(changed(before, await app.pixels())).toHaveLength(0);
  expect((await app.download('NXA')).bytes.equals(bytes)).toBe(true);
});
