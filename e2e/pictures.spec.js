import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { boundsOf, changed, isMagenta, pixelsOf } from './support/pixels.js';
import { test } from './support/test.js';
import { DECODED_SIDE, videoIn } from './support/video.js';

/** Runs in the page, as a browser that lacks those encoders. */
function withoutEncoders(pattern) {
  const isConfigSupported = VideoEncoder.isConfigSupported.bind(VideoEncoder);
  VideoEncoder.isConfigSupported = async (config) =>
    new RegExp(pattern).test(config.codec) ? { supported: false } : isConfigSupported(config);
}

test('a clip is saved as a video and as a strip, whole in every frame', async ({ app, page }) => {
  await app.dropFigure();
  await app.button('Bones').click();
  await app.step('Motion');
  await app.addMotion('Run');
  await app.field('Speed').selectOption('2×');
  const run = (await app.character()).clips[0].times.at(-1);
  await app.step('Export', 'Video and frames');

  await app.field('Video size').selectOption('480 × 480');
  await app.field('Loops').selectOption('2');
  const saved = await app.saving(app.button('Save video'));
  const { format, size, seconds, frames } = await videoIn(page, saved.bytes);
  const encodesH264 = await page.evaluate(
    async () => (await VideoEncoder.isConfigSupported({ codec: 'avc1.64001f', width: 480, height: 480 })).supported,
  );
  expect([saved.name, format]).toEqual(encodesH264 ? ['figure-run.mp4', 'MP4'] : ['figure-run.webm', 'WebM']);
  expect([size, frames.length]).toEqual([[480, 480], Math.round(30 * run)]);
  expect(seconds).toBeCloseTo(frames.length / 30, 2);
  frames.forEach((frame, i) => {
    expect(changed(frames.at(i - 1), frame).length).toBeGreaterThan(20);
    const { left, right, top, bottom } = boundsOf(frame.filter(isMagenta));
    expect(Math.min(left, top, DECODED_SIDE - right, DECODED_SIDE - bottom)).toBeGreaterThan(1);
    expect(bottom - top).toBeGreaterThan(0.6 * DECODED_SIDE);
  });

  await test.step('a turntable is stopped half way, and saves nothing', async () => {
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await app.field('Picture of').selectOption('A turntable');
    await app.button('Save video').click();
    await expect(page.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d/);
    await app.button('Cancel').click();
    await app.settled();
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(downloads).toEqual([]);
  });

  await test.step('its strip begins at the camera, and goes round', async () => {
    await app.button('Rest').click();
    await app.button('Front').click();
    await app.field('Strip of').selectOption('4 frames');
    const { name, bytes } = await app.saving(app.button('Save strip'));
    const { width, data } = PNG.sync.read(bytes);
    expect([name, width]).toEqual(['figure-turntable.png', 4 * 360]);
    expect(data.every((value, i) => i % 4 < 3 || value === 255)).toBe(true);
    const skin = pixelsOf(bytes, { x: 0, y: 0 }).filter(isMagenta);
    const cells = [0, 1, 2, 3].map((cell) => boundsOf(skin.filter(({ x }) => Math.floor(x / 360) === cell)));
    expect(cells.map(({ left, right }) => Math.round((right - left) / 100))).toEqual([3, 1, 3, 1]);
  });

  // Each at a size of its own, since what can be encoded is remembered.
  await test.step('without H.264 it is a WebM, and without any encoder the page says so', async () => {
    await app.field('Picture of').selectOption('This clip');
    await app.field('Loops').selectOption('1');
    await app.field('Video size').selectOption('720 × 720');
    await page.evaluate(withoutEncoders, 'avc');
    const { name, bytes } = await app.saving(app.button('Save video'));
    const webm = await videoIn(page, bytes);
    expect([name, webm.format, webm.frames.length]).toEqual(['figure-run.webm', 'WebM', Math.round(15 * run)]);

    await app.field('Video size').selectOption('1280 × 720');
    await page.evaluate(withoutEncoders, '.');
    await app.button('Save video').click();
    await expect(page.getByRole('alert')).toContainText('can encode none of H.264, VP9 and VP8 at 1280 × 720');
  });
});
