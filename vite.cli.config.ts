import { defineConfig } from 'vite';

// The command is bundled so that it starts quickly. It loads the same WebAssembly files that the page is built from.
export default defineConfig({
  publicDir: false,
  assetsInclude: ['**/*.wasm', '**/*.bin'],
  ssr: { noExternal: true, external: ['draco3dgltf'] },
  build: {
    ssr: 'web/cli/sinew.ts',
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    rolldownOptions: { external: [/^#wasm\//] },
  },
});
