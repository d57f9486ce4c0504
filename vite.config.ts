import { defineConfig } from 'vite';

/** With these a page is cross-origin isolated, and the core can use threads. */
const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  root: 'web',
  base: './',
  publicDir: '../public',
  assetsInclude: ['**/*.wasm'],
  worker: { format: 'es' },
  build: { outDir: '../dist/web', emptyOutDir: true, chunkSizeWarningLimit: 900 },
  server: { headers: isolation },
  preview: { headers: isolation },
});
