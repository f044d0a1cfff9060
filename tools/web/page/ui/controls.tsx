/** Icons and buttons. */
import type { ComponentChildren, JSX } from 'preact';

const ICONS = {
  first: 'M6 6v12M18 6l-7 6l7 6',
  back: 'M15 6l-7 6l7 6',
  forward: 'M9 6l7 6l-7 6',
  down: 'M7 10l5 5l5-5',
  last: 'M18 6v12M6 6l7 6l-7 6',
  run: 'M8 5.5v13l10-6.5z',
  pause: 'M9 6v12M15 6v12',
  lines: 'M12 3v18M3 12h18M5.5 5.5l13 13M18.5 5.5l-13 13',
  flip: 'M8 19V5L4.5 8.5M16 5v14l3.5-3.5',
  play: 'M4 4h3l11 11M4 4v3l11 11M13 19.5l6.5-6.5M17 17l3.5 3.5M20 4h-3l-3.5 3.5M20 4v3l-3.5 3.5M4.5 13L11 19.5M7 17l-3.5 3.5',
  analyse: 'M10.5 4a6.5 6.5 0 1 0 .01 0M15.3 15.3L20 20M7.5 12l2-3l2 2.5l2-3',
  review: 'M4 4v16h16M7.5 14l3.5-5l3.5 4L19 6.5',
  edit: 'M4 20l1-4.5L16 4.5l3.5 3.5l-11 11zM13.5 7l3.5 3.5',
  learn: 'M12 7C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 2c2-2 5-2.5 8.5-2V5C17 4.5 14 5 12 7v13',
  puzzles: 'M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6',
  games: 'M3.5 6.5a1 1 0 0 1 1-1H9l2 2.5h8.5a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-15a1 1 0 0 1-1-1z',
  theme: 'M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10z',
  help: 'M12 3.5a8.5 8.5 0 1 0 .01 0M9.6 9.7c.3-2.8 4.8-2.7 4.8 0c0 1.9-2.4 1.8-2.4 3.8M12 16.5v.1',
  undo: 'M9 5L4.5 9.5L9 14M5 9.5h9.5a4.8 4.8 0 0 1 0 9.5H10',
  redo: 'M15 5l4.5 4.5L15 14M19 9.5H9.5a4.8 4.8 0 0 0 0 9.5H14',
  takeBack: 'M7.5 5L3 9.5L7.5 14M12.5 5L8 9.5l4.5 4.5M8.5 9.5H16a4.8 4.8 0 0 1 0 9.5h-4',
  hint: 'M9.5 17v-1.5C8 14.2 6.5 12.5 6.5 9.5a5.5 5.5 0 0 1 11 0c0 3-1.5 4.7-3 6V17zM10.5 20.5h3',
  flag: 'M6 21V4M6 5c4-2.5 8 2.5 13 0v9c-5 2.5-9-2.5-13 0',
  plus: 'M12 5v14M5 12h14',
  share: 'M12 15V4M8 7.5L12 4l4 3.5M5 12v7.5h14V12',
  close: 'M6 6l12 12M18 6L6 18',
  trash: 'M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 12.5h9l1-12.5',
  promote: 'M12 20V8M7 12.5L12 8l5 4.5M5 4.5h14',
  comment: 'M4.5 5.5h15V16H11l-4 3.5V16H4.5z',
  warning: 'M12 4l9 15.5H3zM12 10v4.5M12 17v.1',
  check: 'M5 12.5l4.5 4.5L19 7',
  move: 'M6 3.5l12 9l-5.5 1l-3 5.5z',
  erase: 'M9 19.5l-5-5L14 4.5l6.5 6.5l-8.5 8.5zM8.5 10l6.5 6.5M12 19.5h8',
  zoomOut: 'M10.5 4a6.5 6.5 0 1 0 .01 0M15.3 15.3L20 20M7.5 10.5h6',
  keyboard: 'M3 6.5h18v11H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14h8',
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  onClick: () => unknown;
  icon?: IconName;
  disabled?: boolean;
  pressed?: boolean;
  primary?: boolean;
  title?: string;
  /** A double click on it counts twice. */
  repeats?: boolean;
  children: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={props.primary ? 'primary' : undefined}
      title={props.title}
      data-repeats={props.repeats || undefined}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

type IconButtonProps = Pick<ButtonProps, 'onClick' | 'disabled' | 'pressed' | 'repeats'> & {
  icon: IconName;
  label: string;
  keys?: string;
};

export function IconButton(props: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="plain"
      title={props.keys ? `${props.label} (${props.keys})` : props.label}
      data-repeats={props.repeats || undefined}
      aria-label={props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      <Icon name={props.icon} />
    </button>
  );
}
