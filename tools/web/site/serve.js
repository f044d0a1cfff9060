// usage: node serve.js PORT
// For `scripts/run site`. The browser keeps games by port, so a busy one is an error.
import { context } from 'esbuild';
import { ROOT } from '../wasm/files.js';

const server = await context({});
try {
  const options = { servedir: `${ROOT}build/site`, host: '127.0.0.1' };
  const { port } = await server.serve({ ...options, port: Number(process.argv[2]) });
  console.log(`http://127.0.0.1:${port}/`);
  console.error('Open that address in a browser. Press Ctrl-C to stop.');
} catch (error) {
  console.error(`The site cannot be served: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
