export const hasMouse = (): boolean => !matchMedia('(hover: none), (pointer: coarse)').matches;

/** Of each pair such as `[Click|Tap]`, the words for a mouse or those for a finger. */
export const forDevice = (text: string): string =>
  text.replace(/\[(.*?)\|(.*?)\]/g, hasMouse() ? '$1' : '$2');
