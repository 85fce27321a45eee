// What the page tells the player: aloud to a screen reader, and in a strip that all can see.

import { classes, h, type View } from './dom';
import { redraw } from './loop';
import { IconButton } from './widgets';

const ANNOUNCEMENTS_KEPT = 6;
const NEWS_MILLISECONDS = 6000;

type Kind = 'news' | 'problem';

let notice: { text: string; kind: Kind } | undefined;

export function announce(text: string): void {
  const log = document.getElementById('announcements');
  if (!log) return;
  log.append(Object.assign(document.createElement('p'), { textContent: text }));
  while (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

export function dismissNotice(): void {
  notice = undefined;
  redraw();
}

/** News goes by itself; a problem stays until the player does something else. */
export function notify(text: string, kind: Kind = 'news'): void {
  const shown = { text, kind };
  notice = shown;
  if (kind === 'news') {
    announce(text);
    setTimeout(() => {
      if (notice === shown) dismissNotice();
    }, NEWS_MILLISECONDS);
  }
  redraw();
}

export function Notice(): View {
  return (
    notice && (
      <div
        key={notice.text}
        class={classes('notice', notice.kind)}
        role={notice.kind === 'news' ? 'region' : 'alert'}
        aria-label="Notice"
      >
        <p>{notice.text}</p>
        <IconButton icon="close" label="Dismiss" onclick={dismissNotice} />
      </div>
    )
  );
}
