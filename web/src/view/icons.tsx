import type { ComponentChildren } from 'preact';

const STROKES = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  back: 'M15.5 5l-8 7 8 7',
  forward: 'M8.5 5l8 7-8 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  flip: 'M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4',
  open: 'M5 8.5l7 8 7-8',
  shut: 'M5 15.5l7-8 7 8',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  close: 'M6 6l12 12M18 6L6 18',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  play: 'M3 10a9 4.5 0 1 0 18 0a9 4.5 0 1 0-18 0v4a9 4.5 0 0 0 18 0v-4',
  analyse: 'M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21',
  book: 'M12 6C10 4.5 6 4 3 5v14c3-1 7-.5 9 1c2-1.5 6-2 9-1V5c-3-1-7-.5-9 1v14',
  games: 'M8 6h13M8 12h13M8 18h13M3.5 6h.1M3.5 12h.1M3.5 18h.1',
  drill: 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M8 12.5l3 3 5-6.5',
  endings: 'M5 19h14M5 16L3 7l5.5 4L12 4l3.5 7L21 7l-2 9z',
  settings:
    'M3 7h10M18 7h3M3 17h3M11 17h10M13 7a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M6 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
  hint: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  keyboard: 'M3 6h18v12H3zM7 10h.1M11 10h.1M15 10h2M8 14h8',
  undo: 'M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4',
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): ComponentChildren {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
