// <spearhit-board>, a board for any web page. This is the entry of embed.js.

import { render } from 'preact';
import { stepByKey } from '../board/layout';
import boardStyles from '../style/board.css';
import colours from '../style/colours.css';
import ownStyles from '../style/embed.css';
import { attempt } from './problem';
import { ViewerView } from './view';
import { createViewer, load } from './viewer';

const NAME = 'spearhit-board';
const STYLES = colours + boardStyles + ownStyles;

/** A site's editor often turns the lines of a game into paragraphs, a list or a table. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  const inner = [...node.childNodes].map(textOf).join('');
  if (/^T[DH]$/.test(node.nodeName)) return `${inner} `;
  return /^(BR|P|DIV|PRE|LI|TR|H\d)$/.test(node.nodeName) ? `${inner}\n` : inner;
}

function addStyles(root: ShadowRoot): void {
  // A content security policy may forbid a style element, but Safari before 16.4 has nothing else.
  if ('adoptedStyleSheets' in Document.prototype) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
  } else root.append(Object.assign(document.createElement('style'), { textContent: STYLES }));
}

class BoardElement extends HTMLElement {
  readonly #viewer = createViewer(attempt);

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    const content = document.createElement('div');
    addStyles(root);
    root.append(content);
    render(<ViewerView viewer={this.#viewer} />, content);
    content.addEventListener('keydown', (event) => stepByKey(event, content));
    for (const type of ['focusin', 'pointerdown', 'click'])
      content.addEventListener(type, () => (this.#viewer.heard ??= []), { capture: true });
    const changes = { attributes: true, childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.#read()).observe(this, changes);
  }

  connectedCallback(): void {
    // The parser may not have reached the end of the element's text.
    if (document.readyState === 'loading')
      document.addEventListener('DOMContentLoaded', () => this.#read(), { once: true });
    else this.#read();
  }

  #read(): void {
    if (document.readyState === 'loading' || !this.isConnected) return;
    const attribute = (name: string): string => this.getAttribute(name)?.trim().toLowerCase() ?? '';
    void load(this.#viewer, {
      text: textOf(this).trim(),
      rules: attribute('rules'),
      notation: attribute('notation'),
      bottom: attribute('bottom'),
      ply: attribute('ply'),
      problem: this.hasAttribute('problem'),
    });
  }
}

// A page may well have the script tag once for each board.
if (!customElements.get(NAME)) customElements.define(NAME, BoardElement);
