import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

/** The headless shell opens a page for much less than the whole browser does. */
const findChromium = () =>
  execSync('command -v chromium-headless-shell || command -v chromium || :').toString().trim();

export default defineConfig({
  testDir: process.env.SPECS ?? '.',
  outputDir: '../../build/web/test-results',
  reporter: [['list'], ['./count_reporter.ts']],
  // Some tests are about marengo-web's process, folder or requests, and some about the site's host.
  grepInvert: process.env.SITE ? /@server/ : /@site/,
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1366, height: 700 },
    actionTimeout: 30_000,
    contextOptions: { reducedMotion: 'reduce' },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
