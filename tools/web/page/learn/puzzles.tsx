/** The puzzles of data/puzzles.txt: a goal, its value, one solution, the position, a grade. */
import type { JSX } from 'preact';
import { call } from '../app/api';
import { go } from '../app/router';
import { remembered } from '../app/settings';
import { useResult } from '../app/tasks';
import { type Frame, offlineOf, otherSide } from '../board/position';
import { type Action, movesOf } from '../board/squares';
import { capital, count, kindName } from '../game/words';
import { Exercise, Steps } from './exercise';

/** By their solutions, which outlast a change of the list. */
const solvedPuzzles = remembered<string[]>('puzzles', []);

interface Puzzle {
  goal: string;
  value: string;
  solution: Action[];
  kfen: string;
  grade: string;
}

function readPuzzles(text: string): Puzzle[] {
  const lines = text.split('\n').filter((line) => /^\w/.test(line));
  return lines.map((line) => {
    const [goal = '', value = '', solution = '', kfen = '', grade = ''] = line.trim().split(' ');
    return { goal, value, solution: solution.split(','), kfen, grade };
  });
}

function goalOf(
  { goal, value }: Puzzle,
  start: Frame,
): { task: string; solved: (frame: Frame) => boolean } {
  const enemy = otherSide(start.side);
  const won = ({ ending }: Frame): boolean => ending?.winner === start.side;
  if (goal === 'win') return { task: 'Win the game in this turn.', solved: won };
  if (goal === 'capture')
    return {
      task: `Destroy the ${kindName(start.units[value] ?? '')} on ${value} in this turn.`,
      solved: (frame) => won(frame) || !frame.units[value],
    };
  const newlyCut = (frame: Frame): number =>
    offlineOf(frame, enemy).filter((square) => !start.offline.includes(square)).length;
  return {
    task: `Cut off at least ${value} of ${capital(enemy)}’s online units in this turn.`,
    solved: (frame) => won(frame) || newlyCut(frame) >= Number(value),
  };
}

export function Puzzles({ asked }: { asked: number }): JSX.Element | null {
  const isDone = (puzzle?: Puzzle): boolean =>
    solvedPuzzles.value.includes(puzzle?.solution.join() ?? '');
  const loaded = useResult(async () => {
    const puzzles = readPuzzles((await call('puzzles', {})).text);
    const number = puzzles[asked - 1]
      ? asked
      : puzzles.findIndex((puzzle) => !isDone(puzzle)) + 1 || 1;
    const puzzle = puzzles[number - 1] as Puzzle;
    const { game } = await call('position', { tags: [['FEN', puzzle.kfen]] });
    return { puzzles, number, puzzle, game };
  }, [asked]);
  if (!loaded) return null;
  const { puzzles, number, puzzle, game } = loaded;
  return (
    <Exercise
      {...goalOf(puzzle, game.start)}
      game={game}
      solution={puzzle.solution}
      rings={puzzle.goal === 'capture' ? [puzzle.value] : []}
      next={{ label: 'Next puzzle', go: () => go('puzzles', (number % puzzles.length) + 1) }}
      onSolved={(shown) => {
        if (!shown)
          solvedPuzzles.value = [...new Set([...solvedPuzzles.value, puzzle.solution.join()])];
      }}
      header={
        <>
          <h3>
            Puzzle {number} of {puzzles.length} · {puzzle.grade}
          </h3>
          <h1>You play {capital(game.start.side)}</h1>
          <p>
            It can be done with {count(movesOf(puzzle.solution).length, 'move')}. Any turn that does
            it counts.
          </p>
        </>
      }
      steps={
        <Steps
          name="Puzzle"
          route="puzzles"
          current={number}
          steps={puzzles.map((other) => ({ group: other.grade, done: isDone(other) }))}
        />
      }
    />
  );
}
