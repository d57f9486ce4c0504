// The page's own state, in this process: tabs of one browser, which share its storage and its locks.
// A test that uses it puts in-process-client.js in the place of the worker's client.
import 'fake-indexeddb/auto';
import { resolveObjectURL } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import { IDBFactory } from 'fake-indexeddb';
import { vi } from 'vitest';
import { createStudio } from '../../../web/project/studio.ts';
import { Storage } from '../../../web/project/storage.ts';

export class Browser {
  /** The page's globals are this tab's. */
  front;
  locks = new Set();
  downloads = [];
  prefersStillness = false;

  constructor() {
    const request = (name, _, hold) => {
      const lock = { name, tab: this.front };
      this.locks.add(lock);
      return hold().then(() => this.locks.delete(lock));
    };
    const tab = () => this.front;
    const { downloads } = this;
    const globals = {
      indexedDB: new IDBFactory(),
      isSecureContext: true,
      navigator: { locks: { request, query: async () => ({ held: [...this.locks] }) } },
      location: { origin: 'https://sinew.test', pathname: '/', hash: '' },
      history: {
        get state() {
          return tab().state;
        },
        replaceState: (state, _, address = tab().address) => Object.assign(tab(), { state, address }),
      },
      addEventListener: (type, listener) => tab().events.addEventListener(type, listener),
      matchMedia: () => ({ matches: this.prefersStillness }),
      requestAnimationFrame: () => 0,
      cancelAnimationFrame: () => undefined,
      document: {
        createElement: () => ({
          click() {
            downloads.push(resolveObjectURL(this.href));
          },
        }),
      },
    };
    for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  }

  async newTab() {
    await this.switchTo({ state: null });
    return this.load();
  }

  async switchTo(tab) {
    await this.settle();
    this.front = tab;
  }

  async reload() {
    await this.close();
    return this.load();
  }

  async close() {
    await this.settle();
    for (const lock of this.locks) if (lock.tab === this.front) this.locks.delete(lock);
  }

  /** Until the tab in front has done all that it was asked to, and saved what it can. */
  async settle() {
    const { jobs, autosave } = this.front ?? {};
    while (jobs?.waiting.value > 0 || autosave?.writing) await setImmediate();
  }

  /** Whether the browser would ask before letting the tab in front go. */
  asksBeforeLeaving() {
    return !this.front.events.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  }

  /** All that is in storage, the latest first. */
  async stored() {
    await this.settle();
    const storage = new Storage();
    return Promise.all((await storage.list()).map(({ slot }) => storage.load(slot)));
  }

  async load() {
    const tab = this.front;
    tab.events = new EventTarget();
    Object.assign(tab, createStudio(''));
    await tab.visit.begin();
    await this.settle();
    return tab;
  }
}
