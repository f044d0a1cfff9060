/** The npm package's entry; index.d.ts has its types. */
export const createEngine = () =>
  new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
