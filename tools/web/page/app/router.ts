/** Every view has an address, such as #/analyse/GAME/PLACE. */
import { signal } from '@preact/signals';

const read = (): string[] => location.hash.split('/').slice(1);

export const route = signal(read());

addEventListener('hashchange', () => {
  route.value = read();
});

export function go(...parts: (string | number)[]): void {
  history.pushState(null, '', `#/${parts.join('/')}`);
  route.value = read();
}

/** Goes there in place of the present address. */
export function redirect(...parts: (string | number)[]): void {
  keepAddress(...parts);
  route.value = read();
}

/** Changes the address alone, for a view that already shows it. */
export function keepAddress(...parts: (string | number)[]): void {
  history.replaceState(null, '', `#/${parts.join('/')}`);
}
