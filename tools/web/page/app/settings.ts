/** What the browser remembers. */
import { effect, type Signal, signal } from '@preact/signals';
import { SIDES } from '../board/position';

export function readStored<Value>(storage: Storage, key: string): Value | null {
  try {
    return JSON.parse(storage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** Full storage is no failure: the server has the games. */
export function writeStored(storage: Storage, key: string, value: unknown): void {
  try {
    storage.setItem(key, JSON.stringify(value));
  } catch {
    storage.removeItem(key);
  }
}

export function remembered<Value>(
  key: string,
  initial: Value,
  storage = localStorage,
): Signal<Value> {
  const value = signal(readStored<Value>(storage, `v1:${key}`) ?? initial);
  effect(() => writeStored(storage, `v1:${key}`, value.value));
  return value;
}

export function toggle(setting: Signal<boolean>): void {
  setting.value = !setting.value;
}

export const theme = remembered<'light' | 'dark' | ''>('theme', '');
export const flipped = remembered('flipped', false);
export const linesShown = remembered('lines', SIDES);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  theme.value = (theme.value || system) === 'dark' ? 'light' : 'dark';
}
