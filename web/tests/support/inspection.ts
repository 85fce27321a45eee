// What every screen must satisfy.

import type axe from 'axe-core';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';

const AXE_SOURCE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

export async function axeViolations(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE_SOURCE);
  return page.evaluate(async () => {
    const results = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      iframes: false,
    });
    return results.violations.map(
      ({ id, nodes }) =>
        `${id}: ${nodes
          .slice(0, 3)
          .map(({ html }) => html.slice(0, 200))
          .join(' | ')}`,
    );
  });
}

/** Every control is at least 44 px each way, and the page does not scroll sideways. */
export async function sizeFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const small = [
      ...document.querySelectorAll('a, button, input, select, textarea, [role=button]'),
    ].filter((control) => {
      const { width, height } = control.getBoundingClientRect();
      return width > 0 && Math.min(width, height) < 44;
    });
    const { scrollWidth, clientWidth } = document.documentElement;
    return [
      ...small.slice(0, 3).map(({ outerHTML }) => outerHTML.slice(0, 200)),
      ...(scrollWidth > clientWidth ? ['the page is too wide'] : []),
    ];
  });
}
