/** The browser's storage. What it refuses, being denied or full, lasts as long as the page. */
import { signal } from '@preact/signals';

const PREFIX = 'v1:';
const refused = new Map<string, string>();

export const storageFails = signal(false);

/** False on the static site, if the browser gives it no database. */
export const gamesAreKept = signal(true);

/** Even naming a storage throws where it is denied. */
function attempt<Value>(job: () => Value): Value | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

class Store {
  constructor(private readonly name: 'localStorage' | 'sessionStorage') {}

  read<Value>(key: string): Value | null {
    const text = (): string | null =>
      refused.get(this.name + key) ?? window[this.name].getItem(PREFIX + key);
    return attempt(() => JSON.parse(text() ?? 'null')) ?? null;
  }

  /** False if the value will not outlast the page. An older one then stays stored. */
  write(key: string, value: unknown): boolean {
    const text = JSON.stringify(value);
    refused.set(this.name + key, text);
    const stored = attempt(() => {
      window[this.name].setItem(PREFIX + key, text);
      return refused.delete(this.name + key);
    });
    if (!stored) storageFails.value = true;
    return !!stored;
  }

  remove(key: string): void {
    refused.delete(this.name + key);
    attempt(() => window[this.name].removeItem(PREFIX + key));
  }

  /** What follows `start` in each key that begins with it. */
  namesAfter(start: string): string[] {
    return (attempt(() => Object.keys(window[this.name])) ?? [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice((PREFIX + start).length));
  }
}

export const browserStore = new Store('localStorage');
export const tabStore = new Store('sessionStorage');

/** Tells the browser's other tabs. A browser that denies storage may deny this too. */
export function channel(name: string, hear: (text: string) => void): (text: string) => void {
  const tabs = attempt(() => new BroadcastChannel(name));
  tabs?.addEventListener('message', ({ data }) => hear(data));
  return (text) => tabs?.postMessage(text);
}
