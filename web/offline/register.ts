/** Without a service worker, the page works all the same while it is online, on one thread if its host sets no headers. */
export async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register('./service-worker.js');
  } catch {
    // The browser has none, or refuses this site one.
  }
}
