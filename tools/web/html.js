// Bundles a page with its script and styles.
import { createHash } from 'node:crypto';
import { buildSync } from 'esbuild';

export const TARGETS = ['chrome123', 'firefox120', 'safari17.5'];

/**
 * One HTML file, whose policy lets no script run but its own.
 * @param {string} entry
 * @param {object} [site] for the static site: what site/carrier.ts has to know
 */
export function bundlePage(entry, site) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'esm',
    target: TARGETS,
    conditions: site ? ['site'] : [],
    define: { SITE: JSON.stringify(site ?? null) },
    loader: { '.svg': 'text' },
    outdir: '.',
    write: false,
  });
  const [script = '', style = ''] = ['.js', '.css'].map((extension) =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text.trim(),
  );

  const hash = createHash('sha256').update(script).digest('base64');
  const workers = site ? " 'wasm-unsafe-eval'; worker-src 'self' blob:" : '';
  const policy =
    `default-src 'none'; script-src 'sha256-${hash}'${workers}; style-src 'unsafe-inline'; img-src data:; ` +
    "connect-src 'self'; base-uri 'none'; form-action 'none'";
  const icon =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>" +
    "<rect width='10' height='10' rx='2' fill='#27599a'/>" +
    "<circle cx='10.5' cy='10.5' r='5.5' fill='#b3382c'/></svg>";

  return `<!DOCTYPE html>
<!-- Generated from Marengo's tools/web/page. It includes Preact: MIT licence, (c) Jason Miller. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Marengo</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
<script type="module">${script}</script>
<body>
<noscript>This page needs JavaScript.</noscript>
`;
}
