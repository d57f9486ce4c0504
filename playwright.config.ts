import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  outputDir: 'build/e2e',
  workers: '100%',
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 800, height: 740 },
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      // Without a UTF-8 locale, Chromium cannot open a file whose name is not ASCII.
      env: { ...process.env, LC_ALL: 'C.UTF-8' },
      args: ['--disable-background-networking', '--disable-component-update'],
    },
  },
});
