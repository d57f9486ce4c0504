import { type Connect, defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { ISOLATION_HEADERS } from './web/offline/isolation.ts';

/** Vite's own `headers` are left off a 304, and WebKit then refuses to start a worker from its cache. */
function isolate({ middlewares }: { middlewares: Connect.Server }): void {
  middlewares.use((_request, response, next) => {
    response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
    next();
  });
}

export default defineConfig({
  root: 'web',
  base: './',
  publicDir: '../public',
  assetsInclude: ['**/*.wasm', '**/*.bin'],
  worker: { format: 'es' },
  build: { outDir: '../dist/web', emptyOutDir: true, chunkSizeWarningLimit: 900 },
  plugins: [
    { name: 'isolate', configureServer: isolate, configurePreviewServer: isolate },
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'offline',
      filename: 'service-worker.ts',
      injectRegister: false,
      manifest: false,
      injectManifest: { globPatterns: ['**/*'], maximumFileSizeToCacheInBytes: 10_000_000, rollupFormat: 'iife' },
    }),
  ],
});
