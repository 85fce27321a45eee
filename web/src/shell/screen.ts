import type { ComponentChildren } from 'preact';

export type ScreenName =
  | 'play'
  | 'analyse'
  | 'book'
  | 'openings'
  | 'games'
  | 'prepare'
  | 'drill'
  | 'homework'
  | 'endings'
  | 'lesson'
  | 'problem'
  | 'profile';

export interface Screen {
  title: string;
  /** For a screen that is not in the menu, the entry that leads to it. */
  under?: ScreenName;
  /** `given` holds what a link or another screen has handed over. */
  enter: (given: URLSearchParams) => unknown;
  /** Stops whatever the screen has running. */
  leave?: () => void;
  /** Another tab has changed the stored data. */
  refresh?: () => unknown;
  View: () => ComponentChildren;
}

export function address(name: ScreenName, given: Record<string, string> = {}): string {
  const query = new URLSearchParams(given).toString();
  return `#${name}${query && '?'}${query}`;
}

export function scrollToTop(): void {
  document.querySelector('main')?.scrollTo(0, 0);
}

export function goTo(name: ScreenName, given?: Record<string, string>): void {
  location.hash = address(name, given);
}
