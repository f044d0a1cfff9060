/** The introduction. Each lesson is one turn for North, on the usual map. */
import { type Frame, offlineOf, type Unit } from '../board/position';
import type { Action, Square } from '../board/squares';

export interface Lesson {
  title: string;
  /** This and the task have the words for a mouse and a finger in pairs; see device.ts. */
  text: string;
  task: string;
  /** Each as its letter and square. */
  units: string;
  /** Arsenals that are already destroyed. */
  ruins?: Square[];
  /** A turn of South's that comes first. */
  opening?: Action[];
  rings?: Square[];
  solved: (frame: Frame, actions: Action[]) => boolean;
  missed?: (frame: Frame) => string | false;
  solution: Action[];
}

const allOnline = (frame: Frame): boolean => !offlineOf(frame, 'north').length;
const captured = ({ effect }: Frame): boolean => effect?.outcome === 'capture';

/** For a task that one unit's move decides. */
const missedBy =
  (unit: Unit, why: string) =>
  ({ moved, units }: Frame): string | false => {
    const square = moved.find((other) => units[other] === unit);
    return !!square && `On ${square} ${why}.`;
  };

export const LESSONS: Lesson[] = [
  {
    title: 'Moving',
    text: 'You are North, with the square counters. Infantry and cannon move one square in any direction. Cavalry moves one or two, as do the swift units, which have chevrons. [Click|Tap] a unit and then a square, or drag it.',
    task: 'Move the infantry to 8I and the cavalry to 8L.',
    units: 'I8H C8J i23O',
    rings: ['8I', '8L'],
    solved: ({ units }) => units['8I'] === 'I' && units['8L'] === 'C',
    missed: ({ moved, units }) => {
      const stray = moved.find((square) => square !== (units[square] === 'I' ? '8I' : '8L'));
      return (
        !!stray && `The unit on ${stray} is not in its ring, and a unit moves only once in a turn.`
      );
    },
    solution: ['8H8I', '8J8L'],
  },
  {
    title: 'A turn',
    text: 'In one turn you move up to five units, each once. Then you attack one enemy, or just end the turn. Undo takes a move back.',
    task: 'Move five units, then press End turn.',
    units: 'I7H I8H I9H K8G C7G C9G i23O',
    solved: ({ side }, actions) => side === 'south' && actions.length > 5,
    solution: ['7H7I', '8H8I', '9H9I', '8G8H', '7G7H', 'pass'],
  },
  {
    title: 'Lines of communication',
    text: 'Your two arsenals send lines in eight directions, as far as a mountain or an enemy. A unit is online if it stands on a line, or touches a friend that is online. The hollow units are offline: they cannot move, attack or defend themselves.',
    task: 'Bring the two hollow units online. [Point at a square before you move,|Drag a unit over a square] to see what the move would do.',
    units: 'I8J I8K I6J I5J i23O',
    solved: allOnline,
    solution: ['8K7J'],
  },
  {
    title: 'Relays',
    text: 'A relay that is online sends eight lines of its own. This is how an army advances far from its arsenals. Relays cannot fight, so keep them safe.',
    task: 'Move the swift relay so that its lines reach the corps in the east.',
    units: 'X8H I19J I20J K20K i23O',
    solved: allOnline,
    missed: missedBy(
      'X',
      'the relay sends no line to the corps. It must be online, and in line with them',
    ),
    solution: ['8H8J'],
  },
  {
    title: 'Cutting a line',
    text: 'An enemy unit on a line stops it. South’s three units hang on the one line that runs up column 23 from its arsenal.',
    task: 'Cut them off with your cavalry.',
    units: 'R15M C21M i23L i22L k22K r3S',
    solved: (frame) => offlineOf(frame, 'south').length === 3,
    missed: missedBy('C', 'the cavalry does not stand between South’s units and their arsenal'),
    solution: ['21M23M'],
  },
  {
    title: 'Attacking',
    text: 'All your units in a straight line with the target, and in range, add their attack: infantry 4 at up to two squares. The infantry on 14K defends with 6. Beat that by 2 and it is destroyed. [Point at|Tap] it to see the sum.',
    task: 'Bring a second unit into line. Then [click|tap] the enemy twice to attack.',
    units: 'I15J I15I i14K r3S',
    solved: captured,
    solution: ['15I14I', 'x14K'],
  },
  {
    title: 'Fortresses and cannon',
    text: 'A fortress adds 4 to the defense, and a pass 2. Cannon attack with 5 at up to three squares, and fire over friends.',
    task: 'Destroy the infantry in the fortress.',
    units: 'I15K I15J K15H i15L r3S',
    solved: captured,
    solution: ['15H15I', 'x15L'],
  },
  {
    title: 'Support and the charge',
    text: 'Friends in line with the target add their defense too, so this infantry has 12. But cavalry next to its target charges with 7, and so does each rider lined up behind it. Nobody can charge into a fortress or a pass.',
    task: 'Form a column, and charge the infantry on 14K.',
    units: 'C14J C15H i14K i15L r3S',
    solved: captured,
    solution: ['15H14I', 'x14K'],
  },
  {
    title: 'Forcing a retreat',
    text: 'An attack that is stronger by exactly 1 forces its target to retreat. A unit that has nowhere to go is destroyed.',
    task: 'Drive the infantry back with a charge of 7 against 6.',
    units: 'C15H i14K r3S',
    solved: ({ effect }) => effect?.outcome === 'retreat',
    solution: ['15H15J', 'x14K'],
  },
  {
    title: 'Retreating',
    text: 'Now South has charged you. The retreat comes before anything else, and counts as one of your five moves.',
    task: 'Retreat to a square where the infantry stays online.',
    units: 'I14J I8H c14K r3S',
    opening: ['x14J'],
    solved: (frame) => !frame.retreat && allOnline(frame),
    missed: (frame) =>
      !allOnline(frame) &&
      `On ${offlineOf(frame, 'north')} the infantry is offline: it stands on none of your lines, and touches no friend that does.`,
    solution: ['14J15I'],
  },
  {
    title: 'Winning',
    text: 'A unit destroys an enemy arsenal by moving onto it. You win when the enemy has no arsenal, or no units, or neither a relay nor a unit online. South has one arsenal left.',
    task: 'Win the game.',
    units: 'C22R I8H i23O r23P',
    ruins: ['3T'],
    solved: ({ ending }) => ending?.winner === 'north',
    missed: missedBy('C', 'the cavalry has not reached the arsenal on 23T'),
    solution: ['22R23T'],
  },
];
