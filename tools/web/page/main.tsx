/** The page of marengo-web. */
import { type JSX, render } from 'preact';
import './ui/base.css';
import './board/board.css';
import './game/game.css';
import './app/app.css';
import './input/input.css';
import './study/study.css';
import './learn/learn.css';
import { showHelp } from './app/help';
import { Overlays } from './app/notices';
import { route } from './app/router';
import { switchTheme } from './app/settings';
import { askToOpen } from './files/open';
import { listenForPastes } from './files/paste';
import { capital } from './game/words';
import { Icon, IconButton } from './ui/controls';
import { useKeys } from './ui/keys';
import { guardAgainstSlips } from './ui/slips';
import { CurrentView } from './views';

const SECTIONS = ['play', 'analyse', 'review', 'edit', 'learn', 'puzzles', 'games'] as const;

function Navigation(): JSX.Element {
  const current = SECTIONS.find((name) => name === route.value[0]) ?? 'play';
  useKeys({ '?': showHelp, o: askToOpen });
  return (
    <nav class="rail" aria-label="Sections">
      <span class="brand">Marengo</span>
      {SECTIONS.map((name) => (
        <a
          key={name}
          href={`#/${name}`}
          title={capital(name)}
          aria-current={name === current ? 'page' : undefined}
        >
          <Icon name={name} />
          <span>{capital(name)}</span>
        </a>
      ))}
      <span class="grow" />
      <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
      <IconButton icon="help" label="Symbols and keys" onClick={showHelp} />
    </nav>
  );
}

listenForPastes();
guardAgainstSlips();

render(
  <>
    <Navigation />
    <main>
      <CurrentView />
    </main>
    <Overlays />
  </>,
  document.body.appendChild(Object.assign(document.createElement('div'), { className: 'app' })),
);
