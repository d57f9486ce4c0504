import { once } from 'node:events';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { Workspace } from '../../tests/web/support/command.js';
import { ISOLATION_HEADERS } from '../../web/offline/isolation.ts';
import { App } from './app.js';

const SUB_PATH = '/tools/sinew';

/** A server on this machine. `asked` lists the paths of its requests. */
export async function serve(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return { host, origin: `http://${host}`, asked, close: () => server.close().closeAllConnections() };
}

/** It takes a software renderer a quarter of each frame. */
function withoutAntialiasing() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

export const test = base.extend({
  isolated: [false, { option: true }],
  antialiased: [false, { option: true }],
  // The page starts paused under this preference, which spares a software renderer.
  reducedMotion: 'reduce',
  serviceWorkers: 'block',
  permissions: [['clipboard-read', 'clipboard-write'], { option: true }],

  /** The production build as plain files under a sub-path, with isolation headers only if asked. */
  site: async ({ isolated }, use) => {
    let files = sirv('dist/web');
    const server = await serve((request, response) => {
      if (isolated) response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
      request.url = request.url.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : '/outside-the-site';
      files(request, response);
    });
    const publish = (folder) => (files = sirv(folder));
    await use({ ...server, address: `${server.origin}${SUB_PATH}/`, publish });
    server.close();
  },

  /** The test fails if any is left at its end: a page's error, or anything but a fetch of the site's own files. */
  faults: async ({ site }, use) => {
    const list = [];
    const watch = (context) => {
      context.on('weberror', (fault) => list.push(fault.error().message));
      context.on('console', (message) => message.type() === 'error' && list.push(message.text()));
      context.on('request', (request) => {
        const own = request.url().startsWith(site.address) || /^(blob|data|file):/.test(request.url());
        if (!own || request.method() !== 'GET') list.push(`${request.method()} ${request.url()}`);
      });
    };
    await use({ list, watch });
    expect(list).toEqual([]);
  },

  /** The page, not yet visited. */
  unopened: async ({ page, context, faults, antialiased }, use) => {
    if (!antialiased) await context.addInitScript(withoutAntialiasing);
    faults.watch(context);
    const app = new App(page, new Workspace());
    await use(app);
    app.work.remove();
  },

  /** The page, with the sample open. */
  app: async ({ unopened, page, site }, use) => {
    await page.goto(site.address);
    await unopened.shows('person');
    await use(unopened);
  },

  /** Opens an address in a browser that has never seen the site. */
  stranger: async ({ browser, faults, unopened }, use) => {
    const contexts = [];
    await use(async (address, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await context.addInitScript(withoutAntialiasing);
      faults.watch(context);
      const page = await context.newPage();
      await page.goto(address);
      return new App(page, unopened.work);
    });
    for (const context of contexts) await context.close();
  },
});
