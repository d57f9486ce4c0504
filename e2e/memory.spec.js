import { expect } from '@playwright/test';
import { figureGlb } from '../tests/web/support/models.js';
import { test } from './support/test.js';

/** Counts what the page holds on the graphics card, where no other measure reaches. */
function countGraphics() {
  window.onTheCard = 0;
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray']) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = WebGL2RenderingContext.prototype[verb + kind];
      WebGL2RenderingContext.prototype[verb + kind] = function (...parameters) {
        if (parameters[0] !== null) window.onTheCard += change;
        return original.apply(this, parameters);
      };
    }
  }
}

test.use({
  isolated: true,
  // Without this, the browser waits up to a minute for its next collection before it measures.
  launchOptions: [
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: [...launchOptions.args, '--enable-blink-features=ForceEagerMeasureMemory'] }),
    { scope: 'worker' },
  ],
});

test('rigging 50 models in a row does not grow the memory of the page or its worker', async ({
  unopened: app,
  page,
  site,
}) => {
  test.slow();
  await page.addInitScript(countGraphics);
  await page.goto(site.address);
  await app.shows('person');
  const glb = await figureGlb(2);
  const measures = [];
  for (let count = 1; count <= 50; count++) {
    await app.drop(`model ${count}.glb`, glb);
    await app.shows(`model ${count}`);
    if (count !== 10 && count !== 50) continue;
    await app.pixels();
    await expect(page.getByText('Saved in this browser')).toBeVisible();
    measures.push(
      await page.evaluate(async () => [(await performance.measureUserAgentSpecificMemory()).bytes, window.onTheCard]),
    );
  }
  const [[bytesAt10, graphicsAt10], [bytesAt50, graphicsAt50]] = measures;
  test.info().annotations.push({ type: 'bytes', description: `${bytesAt10} to ${bytesAt50}` });
  expect(graphicsAt50).toBe(graphicsAt10);
  // Keeping a quarter of each file, and nothing that was made of it, would take this much.
  expect(bytesAt50 - bytesAt10).toBeLessThan(10 * glb.length);
});
