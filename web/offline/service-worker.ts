// Keeps the whole site for use offline. A new version takes over once every tab of the old one has closed.
import { type PrecacheEntry, addPlugins, precacheAndRoute } from 'workbox-precaching';
import { ISOLATION_HEADERS } from './isolation.ts';

/** The little that is used of a service worker's scope, whose own types cannot be loaded beside the page's. */
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  clients: { claim(): Promise<void> };
  addEventListener(type: 'activate', listener: (event: { waitUntil(work: Promise<void>): void }) => void): void;
};

/** A static host cannot set these, so they are added here, and a second visit has threads. */
function isolated({ response }: { response: Response }): Promise<Response> {
  const headers = { ...Object.fromEntries(response.headers), ...ISOLATION_HEADERS };
  return Promise.resolve(new Response(response.body, { status: response.status, headers }));
}

addPlugins([{ handlerWillRespond: isolated }]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
