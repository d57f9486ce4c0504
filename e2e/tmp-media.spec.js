import { readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/test.js';
const O = '/tmp/media-out/';
const F = (n) => readFileSync('/work/shared/files/' + n);
test.use({ viewport: { width: 900, height: 600 } });
test('look', async ({ app, page, stranger }) => {
  test.setTimeout(600000);
  page.setDefaultTimeout(150000);
  const shot = async (n, p = app) => {
    await p.settled();
    await p.page.waitForTimeout(400);
    await p.page.screenshot({ path: O + n + '.png' });
  };
  const keep = async (b, n) => {
    const t = Date.now();
    const { name, bytes } = await app.saving(app.button(b));
    writeFileSync(O + n + name.slice(name.lastIndexOf('.')), bytes);
    console.log(name, bytes.length, Date.now() - t);
    return bytes;
  };
  await app.pick({ 'astro.glb': F('quaternius-astronaut.glb') });
  await app.shows('astro');
  const link = await app.copyLink();
  await app.drop('cmu-walk.bvh', F('cmu-walk.bvh'));
  await app.settled();
  await app.step('Export', 'Video and frames');
  await keep('Save strip', 'cmu');
  await app.pick({ 'horse.glb': F('quadruped-horse-clips.glb') });
  await app.shows('horse');
  await app.step('Export', 'Video and frames');
  await app.field('Picture of').selectOption('A turntable');
  await app.field('Video size').selectOption('480 × 480');
  await app.button('Play').click();
  const bytes = await keep('Save video', 'turn');
  await app.button('Pause').click();
  const png = await page.evaluate(async (b) => {
    const v = document.createElement('video');
    v.src = URL.createObjectURL(new Blob([b]));
    await new Promise((r) => (v.onloadeddata = r));
    const c = document.createElement('canvas');
    c.width = 2880;
    c.height = 480;
    for (let i = 0; i < 6; i++) {
      v.currentTime = (v.duration * (i + 0.01)) / 6;
      await new Promise((r) => (v.onseeked = r));
      c.getContext('2d').drawImage(v, 480 * i, 0);
    }
    return [v.duration, c.toDataURL()];
  }, new Uint8Array(bytes));
  console.log(png[0]);
  writeFileSync(O + 'turnframes.png', Buffer.from(png[1].split(',')[1], 'base64'));
  await app.pick({ 'w.fbx': F('quaternius-woman-dress.fbx') });
  await app.shows('w');
  const second = await app.copyLink();
  await app.step('Model', 'Compare with another version');
  await app.type("The other version's link", link);
  await expect(page.locator('.panes')).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });
  await shot('p0');
  console.log(
    (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.map((v) =>
      [v.id, v.impact, v.nodes[0].html].join(' '),
    ),
  );
  const r = await stranger(link, {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
    reducedMotion: 'reduce',
    colorScheme: 'dark',
  });
  await r.shows('astro');
  await r.page.locator('summary', { hasText: 'Compare' }).click();
  await r.type("The other version's link", second);
  await expect(r.page.locator('.panes')).toBeVisible();
  await shot('p1', r);
  await r.page.locator('summary', { hasText: 'Compare' }).click();
  await shot('p2', r);
  await r.page.locator('summary', { hasText: 'Video' }).click();
  await shot('p3', r);
  console.log(
    (await new AxeBuilder({ page: r.page }).setLegacyMode().analyze()).violations.map((v) =>
      [v.id, v.impact, v.nodes[0].html].join(' '),
    ),
  );
});
