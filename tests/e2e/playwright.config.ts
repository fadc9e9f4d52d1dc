import { defineConfig } from '@playwright/test';
import { availableParallelism } from 'node:os';
import { VIEWPORT } from '../support/browser.ts';
import { launchOptions } from '../support/chromium.js';

// Playwright forces colour in its workers. With both set, Node warns on stderr, which tests of commands read.
delete process.env.NO_COLOR;

// The limits are generous because they only end a test that has already failed.
export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: Math.min(availableParallelism(), 4),
  forbidOnly: true,
  reporter: 'list',
  use: {
    // Chromium crashes when a watch begins after its private window or its file has gone. Workstations do watch.
    launchOptions: launchOptions('--disable-blink-features=FileSystemObserver'),
    viewport: VIEWPORT,
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
