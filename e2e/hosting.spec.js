import { cpSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { test } from './support/test.js';

test('under 1.5 MB, compressed, is fetched before the first character is up', async ({ app, site }) => {
  const paths = [...new Set(site.asked)].map((path) => path.replace('/tools/sinew/', '') || 'index.html');
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/web/${path}`)).length, 0);
  test.info().annotations.push({ type: 'bytes', description: String(bytes) });
  expect(paths.filter((path) => path.endsWith('.wasm'))).toHaveLength(1);
  expect(bytes).toBeLessThan(1_500_000);

  const onDemand = (path) => /draco|meshopt|fbx|dae|zip|pixels|write-|review-file|recogniser/.test(path);
  expect(paths.filter(onDemand)).toEqual([]);
  await app.download('FBX');
  expect(site.asked.filter(onDemand)).not.toEqual([]);
});

test('rigging a dropped file asks nothing of another origin, and sends nothing to this one', async ({
  app,
  context,
  site,
}) => {
  const requests = [];
  context.on('request', (request) => /^https?:/.test(request.url()) && requests.push(request));
  await app.dropFigure();
  await app.saving(app.button('Download GLB'));
  await app.copyLink();
  expect(requests.length).toBeGreaterThan(0);
  for (const request of requests) {
    expect([request.method(), request.postData()]).toEqual(['GET', null]);
    expect(request.url().replace(site.address, '')).toMatch(/^(assets\/[\w.-]+|icon\.svg)$/);
  }
});

/** A copy of the site with another title, in which the FBX writer's file has another name, as after a change to it. */
function nextVersionIn(work) {
  const folder = `${work.folder}/next`;
  cpSync('dist/web', folder, { recursive: true });
  const assets = readdirSync(`${folder}/assets`).filter((name) => name.endsWith('.js'));
  const writer = assets.find((name) => name.startsWith('write-fbx'));
  for (const path of ['index.html', 'service-worker.js', ...assets.map((name) => `assets/${name}`)]) {
    const text = work.read(`next/${path}`).toString().replaceAll(writer, `next-${writer}`);
    work.write(
      `next/${path}`,
      text.replace('<title>', '<title>Next ').replaceAll(/"revision":("\w+"|null)/g, '"revision":"next"'),
    );
  }
  renameSync(`${folder}/assets/${writer}`, `${folder}/assets/next-${writer}`);
  return folder;
}

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit it rigs and exports with its host gone, and has threads', async ({ app, page, site }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.close();
    await page.reload();
    await app.shows('person');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await app.dropFigure();
    await app.expectAsCommand('rig figure.glb');
    expect((await app.download('FBX')).bytes.toString('latin1', 0, 18)).toBe('Kaydara FBX Binary');
    expect((await app.saving(app.button('Save review page'))).bytes.length).toBeGreaterThan(500_000);
  });

  test('an update waits for the open tab, which still exports, and then opens its work', async ({
    app,
    page,
    site,
  }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await app.dropFigure();
    await expect(page.getByText('Saved in this browser')).toBeVisible();
    site.publish(nextVersionIn(app.work));
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect.poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)).toBe(true);
    const before = await app.download('FBX');

    await expect(async () => {
      await page.goto('about:blank');
      await page.goto(site.address);
      expect(await page.title()).toMatch(/^Next /);
    }).toPass();
    site.close();
    await app.shows('figure');
    expect((await app.download('FBX')).bytes.length).toBe(before.bytes.length);
  });
});
