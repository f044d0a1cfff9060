import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../app/api';
import { go } from '../app/router';
import { remembered } from '../app/settings';
import { useResult } from '../app/tasks';
import type { ReplayedGame } from '../game/tree';
import { askNewGame } from '../play/new_game';
import { forDevice } from '../ui/device';
import { Exercise, Steps } from './exercise';
import { LESSONS, type Lesson } from './lessons';

const learned = remembered<string[]>('lessons', []);

const FIRST_GAME = { engine: 'south', level: 0, clock: '', deployment: '' } as const;

async function gameFor({ units, ruins = [], opening }: Lesson): Promise<ReplayedGame> {
  const { terrain, start } = await call('deployment', { tags: [] });
  const { frame } = await call('setup', {
    tags: [],
    terrain,
    arsenals: Object.fromEntries(
      Object.entries(start.arsenals).filter(([square]) => !ruins.includes(square)),
    ),
    units: Object.fromEntries(units.split(' ').map((unit) => [unit.slice(1), unit.charAt(0)])),
    side: opening ? 'south' : 'north',
  });
  return (await call('position', { tags: [['FEN', frame?.kfen ?? '']], actions: opening })).game;
}

export function Learn({ asked }: { asked: number }): JSX.Element | null {
  const isDone = (lesson?: Lesson): boolean => learned.value.includes(lesson?.title ?? '');
  const [number] = useState(() =>
    LESSONS[asked - 1] ? asked : LESSONS.findIndex((lesson) => !isDone(lesson)) + 1 || 1,
  );
  const lesson = LESSONS[number - 1] as Lesson;
  const game = useResult(() => gameFor(lesson), [lesson]);
  if (!game) return null;
  const next =
    number < LESSONS.length
      ? { label: 'Next lesson', go: () => go('learn', number + 1) }
      : { label: 'Play a game', go: () => askNewGame(undefined, FIRST_GAME) };
  return (
    <Exercise
      {...lesson}
      game={game}
      rings={lesson.rings ?? []}
      next={next}
      onSolved={() => {
        learned.value = [...new Set([...learned.value, lesson.title])];
      }}
      header={
        <>
          <h3>
            Lesson {number} of {LESSONS.length}
          </h3>
          <h1>{lesson.title}</h1>
          <p class="lesson">{forDevice(lesson.text)}</p>
        </>
      }
      steps={
        <Steps
          name="Lesson"
          route="learn"
          current={number}
          steps={LESSONS.map((other) => ({ done: isDone(other) }))}
        />
      }
    />
  );
}
