import { readFileSync } from 'node:fs';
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
});
