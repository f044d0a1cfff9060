import type { JSX } from 'preact';
import { KINDS } from '../board/position';
import { ArsenalSymbol, GroundSymbol, Inline, UnitSymbol } from '../board/symbols';
import { kindName } from './words';

export function Legend(): JSX.Element {
  const entries: [string, JSX.Element][] = [
    ...KINDS.map((kind): [string, JSX.Element] => [
      kindName(kind),
      <UnitSymbol key={kind} unit={kind} />,
    ]),
    ['South’s', <UnitSymbol key="south" unit="i" />],
    ['offline', <UnitSymbol key="offline" unit="i" offline />],
    ['arsenal', <ArsenalSymbol key="arsenal" side="north" />],
    ['destroyed', <ArsenalSymbol key="ruin" side="north" ruined />],
    ...(['fortress', 'pass', 'mountain'] as const).map((ground): [string, JSX.Element] => [
      ground,
      <GroundSymbol key={ground} ground={ground} />,
    ]),
  ];
  return (
    <ul class="legend">
      {entries.map(([name, symbol]) => (
        <li key={name}>
          <Inline>{symbol}</Inline> {name}
        </li>
      ))}
    </ul>
  );
}
