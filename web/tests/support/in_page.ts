// These run inside the page. Each answers in one call what Playwright's own checks take many for.

/** Whether the page shows the screen in its address, and has finished all that it began. */
export function comesToRest(patience: number): Promise<boolean> {
  const deadline = performance.now() + patience;
  return new Promise((resolve) => {
    const look = (): void => {
      const screen = document.querySelector('main')?.dataset.screen ?? '';
      const atRest =
        location.hash === `#${screen}` && document.querySelector('.bar:not(.working)') !== null;
      if (atRest || performance.now() > deadline) resolve(atRest);
      else setTimeout(look, 10);
    };
    look();
  });
}

/** Scrolls until a finger can reach the control's centre, and gives that point. */
export function uncoveredCentre([control]: Element[]): { x: number; y: number } | undefined {
  if (!control || control.getAttribute('aria-disabled') === 'true') return undefined;
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    if (block) control.scrollIntoView({ block, inline: 'center' });
    const box = control.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (control.contains(document.elementFromPoint(x, y))) return { x, y };
  }
  return undefined;
}

/** About how many presses of Tab lead to the control: below zero for Shift+Tab, and 0 once it has the focus. */
export function tabStopsTo([control]: Element[]): number | undefined {
  const focused = document.activeElement;
  if (!control || !focused) return undefined;
  const stops = [
    ...document.querySelectorAll<HTMLElement>('a, button, input, select, textarea, [tabindex]'),
    document.body,
  ].filter((each) => each === focused || (each.tabIndex >= 0 && each.getClientRects().length > 0));
  const [from, to] = [focused, control].map((each) => stops.indexOf(each as HTMLElement)) as [
    number,
    number,
  ];
  if (to < 0) return undefined;
  return focused === document.body ? 1 : to - from;
}

/** The next key to press on the way to a square, and how often. */
export function keysToSquare([square]: Element[]): [string, number] {
  const [from, to] = [document.activeElement, square].map((each) =>
    each?.getBoundingClientRect(),
  ) as [DOMRect, DOMRect];
  const rows = Math.round((to.y - from.y) / to.height);
  const columns = Math.round((to.x - from.x) / (2 * to.width));
  if (rows) return [rows > 0 ? 'ArrowDown' : 'ArrowUp', Math.abs(rows)];
  return columns ? [columns > 0 ? 'ArrowRight' : 'ArrowLeft', Math.abs(columns)] : ['Enter', 1];
}
