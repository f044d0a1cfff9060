/** Work that a component starts, and that ends with it. */
import { signal } from '@preact/signals';
import { type Inputs, useEffect, useState } from 'preact/hooks';
import { report } from './notices';

/** A hidden tab leaves the processor to the one in use. */
export const visible = signal(!document.hidden);
document.addEventListener('visibilitychange', () => {
  visible.value = !document.hidden;
});

export function useTask(task: (abort: AbortSignal) => Promise<unknown>, inputs: Inputs): void {
  useEffect(() => {
    const controller = new AbortController();
    task(controller.signal).catch(report);
    return () => controller.abort();
  }, inputs);
}

/** The task's result for these inputs; undefined until it has one. */
export function useResult<Value>(
  task: (abort: AbortSignal) => Promise<Value>,
  inputs: Inputs,
): Value | undefined {
  const [done, setDone] = useState<{ inputs: Inputs; value: Value } | null>(null);
  useTask(async (abort) => {
    const value = await task(abort);
    if (!abort.aborted) setDone({ inputs, value });
  }, inputs);
  return done?.inputs.every((input, index) => input === inputs[index]) ? done.value : undefined;
}

/** Lets a player step on through a game without starting work in every position. */
export async function settle(abort: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 120));
  abort.throwIfAborted();
}
