import type { JSX } from 'preact';
import { KINDS } from '../board/position';
import { Inline, UnitSymbol } from '../board/symbols';
import { Legend } from '../game/legend';
import { kindName } from '../game/words';
import { ruleBook } from './api';
import { openDialog } from './notices';

const STATS = ['attack', 'defense', 'speed', 'range'] as const;

const KEYS = [
  ['B', 'Work the board: arrows move, N and P find a unit or its squares, Enter chooses'],
  ['E', 'End the turn'],
  ['U R', 'Undo and redo any change; also Ctrl+Z and Ctrl+Y'],
  ['Shift+U', 'Take back a whole turn, or a result'],
  ['/', 'Type or paste a turn'],
  ['← →', 'Step by turns; with Shift, by actions'],
  ['↓ ↑', 'Enter and leave a variation'],
  ['H T', 'Hint; threats'],
  ['L Space C', 'In analysis: engine on or off; play its turn; comment'],
  ['1 2 F', 'North’s lines; South’s lines; turn the board'],
  ['O S', 'Open; copy and save'],
];

function Help(): JSX.Element {
  return (
    <div class="stack help">
      <Legend />
      <table>
        <tr>
          <th>Unit</th>
          {STATS.map((stat) => (
            <th key={stat}>{stat}</th>
          ))}
        </tr>
        {KINDS.map((kind) => (
          <tr key={kind}>
            <td>
              <Inline>
                <UnitSymbol unit={kind} />
              </Inline>{' '}
              {kindName(kind)}
            </td>
            {STATS.map((stat) => (
              <td key={stat}>{ruleBook.kinds[kind]?.[stat]}</td>
            ))}
          </tr>
        ))}
      </table>
      <p>
        A unit in hand shows its squares: a dot for a quiet move, a cross for one that reconnects
        friends or cuts off enemies, a triangle for one that cuts off your own.
      </p>
      <h3>Keys</h3>
      <dl>
        {KEYS.map(([keys = '', meaning]) => [
          <dt key="keys">
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>,
          <dd key="meaning">{meaning}</dd>,
        ])}
      </dl>
    </div>
  );
}

export const showHelp = (): void => openDialog('Symbols and keys', <Help />);
