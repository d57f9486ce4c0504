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

test('rigging model after model, singly or as a cast, does not grow the memory of the page or its worker', async ({
  unopened: app,
  page,
  site,
}) => {
  test.slow();
  await page.addInitScript(countGraphics);
  await page.goto(site.address);
  await app.shows('person');
  const glb = await figureGlb(2);
  let rigged = 0;

  /** `rig` takes the names of some models. The first few are for the caches to fill. */
  const expectNoGrowth = async (first, more, rig) => {
    const measures = [];
    for (const length of [first, more]) {
      await rig(Array.from({ length }, () => `model ${++rigged}`));
      measures.push(
        await page.evaluate(async () => [(await performance.measureUserAgentSpecificMemory()).bytes, window.onTheCard]),
      );
    }
    const [[bytesBefore, graphicsBefore], [bytesAfter, graphicsAfter]] = measures;
    test.info().annotations.push({ type: 'bytes', description: `${bytesBefore} to ${bytesAfter}` });
    expect(graphicsAfter).toBe(graphicsBefore);
    // Keeping a quarter of each file, and nothing that was made of it, would take this much.
    expect(bytesAfter - bytesBefore).toBeLessThan((more * glb.length) / 4);
  };

  await expectNoGrowth(8, 16, async (names) => {
    for (const name of names) {
      await app.drop(`${name}.glb`, glb);
      await app.shows(name);
    }
    await app.pixels();
    await expect(page.getByText('Saved in this browser')).toBeVisible();
  });

  const editorsWorkers = page.workers().length;
  let inCast = 0;
  await expectNoGrowth(2, 12, async (names) => {
    await app.dropAll(Object.fromEntries(names.map((name) => [`${name}.glb`, glb])), 'body');
    await app.saving(app.button(`Download ZIP of ${(inCast += names.length)}`));
    await expect.poll(() => page.workers().length).toBe(editorsWorkers);
  });
});
