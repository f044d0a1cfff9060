/** What the page and the workers of the site say to each other. */

export type ToWorker =
  | { kind: 'board'; module: ArrayBuffer }
  | { kind: 'net'; net: ArrayBuffer }
  | { kind: 'request'; id: number; name: string; body: string | ArrayBuffer }
  | { kind: 'abort'; id: number }
  /** After this the worker is an engine, and both sides send lines. Null is its last message. */
  | { kind: 'engine'; module: WebAssembly.Module; net: ArrayBuffer };

export type ToPage =
  | { kind: 'answer' | 'events'; id: number; text: string }
  | { kind: 'end'; id: number }
  /** The browser gives no database. */
  | { kind: 'unkept' };
