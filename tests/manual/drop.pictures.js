// The moving picture at the top of the README. The page's clock is moved on by hand between screenshots, so that the
// picture is smooth however slowly it is drawn. The wait for the rig is shown in a fixed time.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../../e2e/support/test.js';
import { bareGlb } from './figures.js';

const PICTURE = 'docs/images/drop.webp';
const MOST_BYTES = 1_500_000;
const FRAME_MS = 50;
const WAIT_MS = 1000;
/** Of WebP's 100. At the lower, a faint change is not stored, so what was there before would leave a ghost. */
const QUALITIES = { changing: 92, moving: 50 };

test.use({ viewport: { width: 900, height: 560 }, reducedMotion: 'no-preference' });

/** Runs in the page. */
function withClockByHand() {
  const request = requestAnimationFrame;
  window.clock = 0;
  window.requestAnimationFrame = (callback) => request(() => callback(window.clock));
}

/** Runs in the page. A screenshot has no pointer, and no file under it. */
function drawPointer({ x, y, file = '' }) {
  document.getElementById('pointer')?.remove();
  const card = 'margin: -4px 14px; padding: 8px 12px; white-space: nowrap; font-size: 15px';
  const html = `<div id="pointer" style="position: fixed; z-index: 9; left: ${x}px; top: ${y}px; pointer-events: none">
    <svg width="18" height="24"><path d="M1 1v18l5-4 3 7 3-1-3-7h6z" fill="#111" stroke="#fff"/></svg>
    ${file && `<p class="card" style="${card}"><strong>${file}</strong><br><small>A mesh with no skeleton</small></p>`}
  </div>`;
  document.body.insertAdjacentHTML('beforeend', html);
}

/** Screenshots, each with the milliseconds that it is shown for. */
class Reel {
  frames = [];
  quality = QUALITIES.changing;
  at = { x: -30, y: 90 };

  constructor(app) {
    this.app = app;
  }

  async shoot(milliseconds = FRAME_MS) {
    const { page, work } = this.app;
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const path = `${work.folder}/${this.frames.length}.png`;
    await page.screenshot({ path, animations: 'disabled' });
    this.frames.push({ path, milliseconds, quality: this.quality });
  }

  /** `each` is given the share of that time which has passed. */
  async roll(seconds, each) {
    const count = Math.round((1000 * seconds) / FRAME_MS);
    for (let frame = 1; frame <= count; frame++) {
      await this.app.page.evaluate((step) => (window.clock += step), FRAME_MS);
      await each?.(frame / count);
      await this.shoot();
    }
  }

  async moveTo(to, seconds, file, each) {
    const from = this.at;
    await this.roll(seconds, async (share) => {
      const eased = share * share * (3 - 2 * share);
      this.at = { x: from.x + eased * (to.x - from.x), y: from.y + eased * (to.y - from.y) };
      await this.app.page.evaluate(drawPointer, { ...this.at, file });
      await each?.(this.at);
    });
  }

  async press(locator, seconds) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    await this.moveTo({ x: x + width / 2, y: y + height / 2 }, seconds);
    await locator.click();
    await this.app.settled();
  }

  save(path) {
    const frames = this.frames.flatMap((frame) => [
      '-d',
      Math.round(frame.milliseconds),
      '-q',
      frame.quality,
      frame.path,
    ]);
    execFileSync('img2webp', ['-min_size', '-sharp_yuv', '-lossy', '-m', '5', ...frames, '-o', path]);
  }
}

test('drop', async ({ unopened: app, page, context, site }) => {
  await page.addInitScript(withClockByHand);
  await page.goto(site.address);
  await app.shows('person');
  await app.button('Rest').click();
  const reel = new Reel(app);
  await reel.shoot(400);

  const data = { items: [], files: [app.onDisk('dog.glb', await bareGlb(app.work, 'dog'))], dragOperationsMask: 1 };
  const devtools = await context.newCDPSession(page);
  const drag = (type, at) => devtools.send('Input.dispatchDragEvent', { type, ...at, data });
  await drag('dragEnter', { x: 1, y: reel.at.y });
  await reel.moveTo({ x: 330, y: 360 }, 0.8, 'dog.glb', (at) => at.x > 0 && drag('dragOver', at));
  await reel.shoot(700);
  await drag('drop', reel.at);
  await page.evaluate(drawPointer, reel.at);

  const begun = reel.frames.length;
  await expect(page.getByRole('progressbar')).toBeVisible();
  while (await page.getByRole('progressbar').isVisible()) await reel.shoot();
  // The last may be of the page half changed.
  reel.frames.pop();
  for (const frame of reel.frames.slice(begun)) frame.milliseconds = WAIT_MS / (reel.frames.length - begun);
  await app.shows('dog');

  await reel.shoot();
  reel.quality = QUALITIES.moving;
  await reel.roll(0.85);
  await reel.press(page.getByRole('heading', { name: /^Motion/ }), 0.7);
  await reel.press(page.locator('.gallery').getByRole('button', { name: 'Gallop', exact: true }), 0.9);
  await reel.roll(2.2);
  reel.save(PICTURE);
  expect(statSync(PICTURE).size).toBeLessThan(MOST_BYTES);
});
