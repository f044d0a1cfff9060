/** The npm package as a user gets it. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, ROOT } from '../web/fixtures';
import { Host } from '../web/host';

interface Installed {
  folder: string;
  command: string;
  /** Of the example in docs/frontends.md. */
  address: string;
}

export const test = base.extend<object, { installed: Installed }>({
  installed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'marengo npm '));
      const tarball = join(ROOT, 'build/npm', readdirSync(join(ROOT, 'build/npm'))[0]);
      execFileSync('npm', ['install', '--offline', '--no-audit', '--prefix', folder, tarball]);
      const manual = readFileSync(join(ROOT, 'docs/frontends.md'), 'utf8');
      writeFileSync(join(folder, 'index.html'), /```html\n(.*?)```/s.exec(manual)?.[1] ?? '');
      const host = await new Host(folder).start();
      await use({
        folder,
        command: join(folder, 'node_modules/.bin/marengo'),
        address: host.address,
      });
      host.stop();
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
});
