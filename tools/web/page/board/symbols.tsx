/** The drawings of units and terrain. Each is centred on the origin of a 32-unit square. */
import type { ComponentChildren, JSX } from 'preact';
import { type Ground, kindOf, type Side, sideOf, type Unit } from './position';

const SOLDIER =
  'M-3.9-9.4h7.4l-.6 5h2.8v1.3h-8.8zM-3-2.4h6a3 3.6 0 0 1-6 0z' +
  'M-7.2 8.4c0-4.4 3-6 7.2-6s7.2 1.6 7.2 6z';
const HORSE =
  'M-4.8 8.4c0-4.4 3.4-5.4 4.4-9c-1.4 1-2.8 1.1-4 2.3c-1.1 1-3.7 0-3.5-1.8' +
  'c1.5-2 2.7-4.5 5-6.2l.2-3l2.4 2c5.4.3 7.8 5.5 7.3 15.7z';
const GUN =
  'M-7-1.2a2.5 2.5 0 0 1 1.3-2.4L8-7.6l1 3.2L-3.6 1.4A2.5 2.5 0 0 1-7-1.2z' +
  'M-4 2.8l1 2l-6 3l-.8-1.6z';
const WHEEL = 'M.5-.8a4.4 4.4 0 1 0 .01 0zM.5 2.2a1.4 1.4 0 1 1-.01 0z';
const MAST = 'M0-5.6a2.3 2.3 0 1 0 .01 0zM0-2.5l4 11h-2.3L0 3.6l-1.7 4.9H-4z';
const WAVES = 'M-4.4-6.6a4.8 4.8 0 0 0 0 6.6M4.4-6.6a4.8 4.8 0 0 1 0 6.6';
const CHEVRONS = 'M-5.5 5l2.4 2.3l-2.4 2.3M-1 5l2.4 2.3L-1 9.6M3.5 5l2.4 2.3L3.5 9.6';

const cannon = (): JSX.Element => (
  <>
    <path d={GUN} />
    <path class="wheel" d={WHEEL} />
  </>
);

const relay = (): JSX.Element => (
  <>
    <path d={MAST} />
    <path class="stroke" d={WAVES} />
  </>
);

const swift = (sign: JSX.Element): JSX.Element => (
  <>
    <g transform="translate(0 -3.4) scale(.8)">{sign}</g>
    <path class="stroke" d={CHEVRONS} />
  </>
);

const SIGNS: Record<Unit, () => JSX.Element> = {
  I: () => <path d={SOLDIER} />,
  C: () => <path d={HORSE} />,
  K: cannon,
  W: () => swift(cannon()),
  R: relay,
  X: () => swift(relay()),
};

/** The sides differ in shape and an offline unit is hollow, so that nothing rests on colour. */
export function UnitSymbol({ unit, offline }: { unit: Unit; offline?: boolean }): JSX.Element {
  const side = sideOf(unit);
  return (
    <g class={`unit ${side}${offline ? ' offline' : ''}`}>
      {side === 'north' ? (
        <rect class="counter" x="-13" y="-13" width="26" height="26" rx="4" />
      ) : (
        <circle class="counter" r="14" />
      )}
      <g class="sign">{SIGNS[kindOf(unit)]?.()}</g>
    </g>
  );
}

const tile = (name: string): JSX.Element => (
  <rect class={name} x="-16" y="-16" width="32" height="32" />
);

export function GroundSymbol({ ground }: { ground: Ground }): JSX.Element {
  if (ground === 'fortress')
    return (
      <path
        class="fortress"
        d="M-16-16l10 1.5v1.5h12v-1.5L16-16l-1.5 10H13v12h1.5L16 16l-10-1.5V13H-6v1.5L-16 16l1.5-10H-13V-6h-1.5z"
      />
    );
  if (ground === 'pass')
    return (
      <>
        {tile('valley')}
        <path class="cliff" d="M-16-16h32Q0-6-16-16zM-16 16h32Q0 6-16 16z" />
        <path class="road" d="M-12-4Q0 0 12-4M-12 4Q0 0 12 4" />
      </>
    );
  return (
    <>
      {tile('highland')}
      <path class="slope" d="M1 12L8-3l7.5 15z" />
      <path class="cliff" d="M8-3l7.5 15H9.5zM-3-12.5L9.5 12h-25z" />
      <path class="slope" d="M-3-12.5L-15.5 12H-4l2.5-8L-5-2z" />
      <path class="snow" d="M-3-12.5l-4 7.8l2.8-1.3l1.7 2.4l1.3-2.6l2 1.2z" />
    </>
  );
}

export function ArsenalSymbol({ side, ruined }: { side: Side; ruined?: boolean }): JSX.Element {
  return (
    <g class={`arsenal ${side}${ruined ? ' ruined' : ''}`}>
      <rect x="-15.5" y="-15.5" width="31" height="31" rx="2" />
      {ruined ? (
        <path d="M-10 10V-3l4 3l2-5l3 8l4-3l2 4l5-2v8z" />
      ) : (
        <path d="M-10 10V-1l9-5v-7l8 2.5L1-8v2l9 5v11H3.5V5a3.5 3.5 0 0 0-7 0v5z" />
      )}
    </g>
  );
}

/** A symbol among text. */
export function Inline({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg class="symbol" viewBox="-16 -16 32 32" aria-hidden="true">
      {children}
    </svg>
  );
}
