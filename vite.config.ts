import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { ISOLATION_HEADERS } from './web/offline/isolation.ts';

export default defineConfig({
  root: 'web',
  base: './',
  publicDir: '../public',
  assetsInclude: ['**/*.wasm'],
  worker: { format: 'es' },
  build: { outDir: '../dist/web', emptyOutDir: true, chunkSizeWarningLimit: 900 },
  server: { headers: ISOLATION_HEADERS },
  preview: { headers: ISOLATION_HEADERS },
  plugins: [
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
