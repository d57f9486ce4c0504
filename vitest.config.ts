import { defineConfig } from 'vitest/config';

export default defineConfig({
  assetsInclude: ['**/*.wasm', '**/*.bin'],
  test: {
    include: ['tests/web/**/*.test.js', ...(process.env.SINEW_SLOW === '1' ? ['tests/web/**/*.slow.js'] : [])],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/dist\/wasm\//] } },
  },
});
