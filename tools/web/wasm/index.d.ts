/** Marengo in a Worker. It takes and gives the protocol's lines, one a message, without newlines. */
export interface Engine extends Worker {
  /** Lines may be sent at once: they wait until the engine has loaded. */
  postMessage(line: string): void;
  onmessage: ((this: Worker, event: MessageEvent<string>) => unknown) | null;
}

/** It runs until `quit` or `terminate()`. If it cannot load, it fires an `error` event. */
export function createEngine(): Engine;
