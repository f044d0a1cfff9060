/** The drawings of units and terrain. Each is centred on the origin of a 32-unit square. */
import type { ComponentChildren, JSX } from 'preact';
import drawings from '../../../../src/record/picture/symbols.svg';
import { type Ground, kindOf, type Side, sideOf, type Unit } from './position';

const sheet = new DOMParser().parseFromString(drawings, 'image/svg+xml');
const MARKUP = new Map([...sheet.querySelectorAll('[id]')].map((it) => [it.id, it.innerHTML]));

/** It is copied in, so that the style sheet can colour its parts. */
const drawing = (id: string, classes?: string): JSX.Element => (
  <g class={classes} dangerouslySetInnerHTML={{ __html: MARKUP.get(id) ?? '' }} />
);

/** The sides differ in shape and an offline unit is hollow, so that nothing rests on colour. */
export function UnitSymbol({ unit, offline }: { unit: Unit; offline?: boolean }): JSX.Element {
  const side = sideOf(unit);
  return (
    <g class={`unit ${side}${offline ? ' offline' : ''}`}>
      {drawing(side)}
      {drawing(`sign-${kindOf(unit)}`, 'sign')}
    </g>
  );
}

export const GroundSymbol = ({ ground }: { ground: Ground }): JSX.Element => drawing(ground);

export const ArsenalSymbol = ({ side, ruined }: { side: Side; ruined?: boolean }): JSX.Element =>
  drawing(ruined ? 'ruin' : 'arsenal', `arsenal ${side}${ruined ? ' ruined' : ''}`);

/** A symbol among text. */
export function Inline({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg class="symbol" viewBox="-16 -16 32 32" aria-hidden="true">
      {children}
    </svg>
  );
}
