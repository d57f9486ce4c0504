import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { Workspace } from '../tests/web/support/command.js';

const SUB_PATH = '/tools/sinew';

/** Serves the production build as plain files under a sub-path, with isolation headers only if asked. */
async function serve(isolated) {
  const files = sirv('dist/web');
  const server = createServer((request, response) => {
    if (isolated)
      response
        .setHeader('Cross-Origin-Opener-Policy', 'same-origin')
        .setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    request.url = request.url.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : '/outside-the-site';
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** The page as a user works it. */
class App {
  constructor(page, work) {
    Object.assign(this, { page, work });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async shows(name) {
    await expect(this.page.getByRole('img', { name: `Preview of ${name}`, exact: true })).toHaveAttribute(
      'aria-busy',
      'false',
    );
  }

  /** `files` maps names to contents. */
  async pick(files) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Open a file…').click();
    await (await chooser).setFiles(Object.entries(files).map(([name, contents]) => this.onDisk(name, contents)));
  }

  /** Drags a file in from outside the browser, and lets go of it over the element. */
  async drop(name, contents, selector = 'canvas') {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    const data = { items: [], files: [this.onDisk(name, contents)], dragOperationsMask: 1 };
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type) => session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
    await send('dragEnter');
    await send('dragOver');
    await expect(this.page.getByText('Drop to rig it')).toBeVisible();
    await send('drop');
  }

  async download(format) {
    const started = this.page.waitForEvent('download');
    await this.button(`Download ${format}`).click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The viewport's pixels, at that time in the clip if one is given. */
  async pixels(seconds) {
    if (seconds !== undefined) await this.page.getByLabel('Time').fill(String(seconds));
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const { data, width } = PNG.sync.read(
      await this.page.screenshot({ clip: await this.page.locator('canvas').boundingBox() }),
    );
    return Array.from({ length: data.length / 4 }, (_, i) => ({
      r: data[4 * i],
      g: data[4 * i + 1],
      b: data[4 * i + 2],
      y: Math.floor(i / width),
    }));
  }

  onDisk(name, contents) {
    this.work.write(name, contents);
    return `${this.work.folder}/${name}`;
  }
}

/** The pixels of `after` that plainly differ from `before`. */
export function changed(before, after) {
  return after.filter(
    ({ r, g, b }, i) => Math.abs(r - before[i].r) + Math.abs(g - before[i].g) + Math.abs(b - before[i].b) > 24,
  );
}

/** `app` has the sample open. Every test also fails on a page error, or on anything but a fetch of the site's own files. */
export const test = base.extend({
  isolated: [false, { option: true }],
  // The page starts paused under this preference, which spares a software renderer.
  reducedMotion: 'reduce',
  app: async ({ page, context, isolated }, use) => {
    const server = await serve(isolated);
    const site = `http://127.0.0.1:${server.address().port}${SUB_PATH}/`;
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('request', (request) => {
      const own = request.url().startsWith(site) || /^(blob|data):/.test(request.url());
      if (!own || request.method() !== 'GET') faults.push(`${request.method()} ${request.url()}`);
    });

    const app = new App(page, new Workspace());
    await page.goto(site);
    await app.shows('person');
    await use(app);
    app.work.remove();
    server.close().closeAllConnections();
    expect(faults).toEqual([]);
  },
});
