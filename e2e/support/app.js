import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { loadCore } from '../../web/engine/core.ts';
import { figureGlb } from '../../tests/web/support/models.js';
import { boundsOf, isMagenta, pixelsOf } from './pixels.js';

export const core = await loadCore(1);

/** The page as a user works it. */
export class App {
  constructor(page, work) {
    Object.assign(this, { page, work });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Opens a step of the panel, and any of its folded details. */
  async step(name, ...details) {
    const fold = this.page.getByRole('heading', { name: new RegExp(`^${name}`) }).getByRole('button');
    if ((await fold.getAttribute('aria-expanded')) === 'false') await fold.click();
    for (const text of details) await this.page.locator('summary', { hasText: text }).click();
  }

  /** From the gallery of the Motion step. */
  async addMotion(name) {
    await this.page.locator('.gallery').getByRole('button', { name, exact: true }).click();
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async shows(name) {
    await expect(this.page.getByRole('img', { name: `Preview of ${name}`, exact: true })).toHaveAttribute(
      'aria-busy',
      'false',
    );
  }

  async settled() {
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
    await expect(this.page.locator('canvas')).toHaveAttribute('aria-busy', 'false');
  }

  /** `files` maps names to contents. */
  async pick(files, button = 'Open a file…') {
    await this.step('Model');
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    await (await chooser).setFiles(Object.entries(files).map(([name, contents]) => this.onDisk(name, contents)));
  }

  /** Drags a file in from outside the browser, and lets go of it over the element. */
  drop(name, contents, selector) {
    return this.dropAll({ [name]: contents }, selector);
  }

  async dropAll(named, selector = '.clearing') {
    const files = Object.entries(named).map(([name, contents]) => this.onDisk(name, contents));
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    const data = { items: [], files, dragOperationsMask: 1 };
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type) => session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
    await send('dragEnter');
    await send('dragOver');
    await expect(this.page.getByText('Drop to rig it')).toBeVisible();
    await send('drop');
    await session.detach();
  }

  async dropFigure() {
    await this.drop('figure.glb', await figureGlb());
    await this.shows('figure');
  }

  /**
   * Turns to the front of the figure at rest, and gives what finds a place of it on the screen. It goes by the
   * figure's outline, which is 1.79 m wide and 1.8 m tall.
   */
  async faceFigure() {
    await this.step('Skeleton');
    await this.button('Front').click();
    const { left, right, top, bottom } = boundsOf((await this.pixels()).filter(isMagenta));
    return ([x, y]) => [(left + right) / 2 + (x * (right - left)) / 1.79, bottom - (y * (bottom - top)) / 1.8];
  }

  /** With `hold`, the button stays down. */
  async drag(from, to, { hold = false } = {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    if (!hold) await this.page.mouse.up();
    await this.settled();
  }

  async saving(button) {
    const started = this.page.waitForEvent('download');
    await button.click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** This leaves the Export step open. */
  async download(format) {
    await this.step('Export');
    return this.saving(
      this.page.getByRole('group', { name: 'Download' }).getByRole('button', { name: new RegExp(`^${format}\\b`) }),
    );
  }

  /** As it is in a downloaded NXA. */
  async character() {
    return core.readNxa((await this.download('NXA')).bytes).character;
  }

  async expectAsCommand(line) {
    const { bytes } = await this.download('NXA');
    this.work.report(`${line} -o command.nxa`);
    expect(bytes.equals(this.work.read('command.nxa'))).toBe(true);
  }

  async copyLink() {
    await this.button('Copy link').click();
    await expect(this.page.getByText('Link copied.')).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Those of the viewport that no control covers, at that time in the clip if one is given. */
  async pixels(seconds) {
    if (seconds !== undefined) await this.field('Time').fill(String(seconds));
    await this.settled();
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const clip = await this.page.locator('.clearing').boundingBox();
    const style = '.floating, .panes, .bar { visibility: hidden }';
    return pixelsOf(await this.page.screenshot({ clip, style, scale: 'css' }), clip);
  }

  onDisk(name, contents) {
    this.work.write(name, contents);
    return `${this.work.folder}/${name}`;
  }
}
