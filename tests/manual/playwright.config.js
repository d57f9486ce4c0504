// `./run pictures`: works the built page as a user would, and remakes the pictures in docs/images.
import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.ts';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: '*.pictures.js',
  outputDir: '../../build/pictures',
  projects: undefined,
  timeout: 1_800_000,
  expect: { timeout: 180_000 },
  use: { ...tests.use, viewport: { width: 1200, height: 750 }, actionTimeout: 180_000, antialiased: true },
});
