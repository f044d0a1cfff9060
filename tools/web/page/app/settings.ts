/** What the browser remembers. */
import { effect, type Signal, signal } from '@preact/signals';
import { SIDES } from '../board/position';
import { browserStore, tabStore } from './storage';

/** Work in hand is each tab's own, and a new tab takes up the latest. */
export const WORK_IN_HAND = [tabStore, browserStore];

export function remembered<Value>(
  key: string,
  initial: Value,
  stores = [browserStore],
): Signal<Value> {
  const stored = stores.map((store) => store.read<Value>(key)).find((value) => value !== null);
  let last = stored ?? initial;
  const value = signal(last);
  effect(() => {
    if (value.value === last) return;
    last = value.value;
    for (const store of stores) store.write(key, last);
  });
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
