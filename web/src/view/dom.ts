// JSX and the patching that makes the document match it. Text only ever becomes text nodes.

type Handler<E extends Event> = (event: E) => unknown;

export interface Props {
  key?: string | number;
  style?: Record<string, string>;
  /** Called once the element is in the document. */
  mounted?: (element: HTMLElement) => void;
  /** Called after each drawing. */
  drawn?: (element: HTMLElement) => void;
  onclick?: Handler<MouseEvent>;
  onkeydown?: Handler<KeyboardEvent>;
  onpointerdown?: Handler<PointerEvent>;
  onpointermove?: Handler<PointerEvent>;
  onpointerup?: Handler<PointerEvent>;
  onpointercancel?: Handler<PointerEvent>;
  onsubmit?: Handler<Event>;
  oninput?: Handler<Event>;
  onchange?: Handler<Event>;
  onclose?: Handler<Event>;
  [attribute: string]: unknown;
}

interface Tag {
  name: string;
  props: Props;
  children: View;
}

export type View = Tag | string | number | boolean | null | undefined | View[];

declare global {
  namespace JSX {
    type Element = View;
    type IntrinsicElements = Record<string, Props>;
    interface IntrinsicAttributes {
      key?: string | number;
    }
    interface ElementChildrenAttribute {
      children: unknown;
    }
  }
}

/** What is in the document for one tag or piece of text. */
interface Drawn {
  view: Tag | string;
  node: Element | Text;
  children: Map<string, Drawn>;
}

interface Pass {
  afterwards: (() => void)[];
  dispatch: (handle: () => unknown) => void;
}

const SVG = 'http://www.w3.org/2000/svg';
const LIVE_PROPERTIES = ['value', 'checked'];
const NOT_ATTRIBUTES = new Set(['key', 'mounted', 'drawn', ...LIVE_PROPERTIES]);

function isTag(view: View): view is Tag {
  return typeof view === 'object' && view !== null && !Array.isArray(view);
}

export function h(
  name: string | ((props: Props) => View),
  props: Props | null,
  ...children: View[]
): View {
  if (typeof name === 'string') return { name, props: props ?? {}, children };
  const view = name({ ...props, children });
  return props?.key !== undefined && isTag(view)
    ? { ...view, props: { ...view.props, key: props.key } }
    : view;
}

/** Joins the class names that apply. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

/** Names each child by its key or its place, so that a hidden child does not shift the others. */
function flatten(
  view: View,
  place: string,
  flat: Map<string, Tag | string>,
): Map<string, Tag | string> {
  if (Array.isArray(view)) {
    view.forEach((child, index) => {
      const key = isTag(child) ? child.props.key : undefined;
      flatten(child, key === undefined ? `${place}.${index}` : `${place}:${key}`, flat);
    });
  } else if (isTag(view)) flat.set(`${place} ${view.name}`, view);
  else if (typeof view === 'string' || typeof view === 'number') flat.set(place, String(view));
  return flat;
}

function setProp(element: Element, name: string, value: unknown, pass: Pass): void {
  if (name.startsWith('on')) {
    const handler = value as Handler<Event> | undefined;
    Reflect.set(
      element,
      name,
      handler ? (event: Event) => pass.dispatch(() => handler(event)) : null,
    );
  } else if (name === 'style') {
    // The content security policy allows styles to be set only this way.
    const { style } = element as HTMLElement;
    style.cssText = '';
    for (const [property, setting] of Object.entries((value as Props['style']) ?? {})) {
      style.setProperty(property, setting);
    }
  } else if (typeof value === 'string' || typeof value === 'number')
    element.setAttribute(name, String(value));
  else if (typeof value === 'boolean' && name.startsWith('aria-'))
    element.setAttribute(name, String(value));
  else if (value === true) element.setAttribute(name, '');
  else element.removeAttribute(name);
}

function patchElement(drawn: Drawn, tag: Tag, before: Props | undefined, pass: Pass): void {
  const element = drawn.node as HTMLElement;
  const { props } = tag;
  for (const name of Object.keys({ ...before, ...props })) {
    if (!NOT_ATTRIBUTES.has(name) && props[name] !== before?.[name])
      setProp(element, name, props[name], pass);
  }
  drawn.children = patchChildren(element, drawn.children, tag.children, pass);
  for (const name of LIVE_PROPERTIES) {
    if (name in props && (!before || Reflect.get(element, name) !== props[name]))
      Reflect.set(element, name, props[name]);
  }
  if (!before && props.mounted) pass.afterwards.push(() => props.mounted?.(element));
  if (props.drawn) pass.afterwards.push(() => props.drawn?.(element));
}

function createNode(parent: Element, view: Tag | string): Element | Text {
  if (typeof view === 'string') return document.createTextNode(view);
  const inSvg = view.name === 'svg' || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, view.name) : document.createElement(view.name);
}

function patch(parent: Element, old: Drawn | undefined, view: Tag | string, pass: Pass): Drawn {
  if (old?.view === view) return old;
  const drawn = old ?? { view, node: createNode(parent, view), children: new Map<string, Drawn>() };
  if (typeof view === 'string') drawn.node.nodeValue = view;
  else patchElement(drawn, view, old && isTag(old.view) ? old.view.props : undefined, pass);
  drawn.view = view;
  return drawn;
}

function patchChildren(
  parent: Element,
  old: Map<string, Drawn>,
  view: View,
  pass: Pass,
): Map<string, Drawn> {
  const wanted = flatten(view, '', new Map());
  for (const [key, drawn] of old) if (!wanted.has(key)) drawn.node.remove();
  const children = new Map<string, Drawn>();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const drawn = patch(parent, old.get(key), child, pass);
    if (drawn.node === next) next = next.nextSibling;
    else parent.insertBefore(drawn.node, next);
    children.set(key, drawn);
  }
  return children;
}

/** Returns the function that draws a view into `root`. Every event handler runs through `dispatch`. */
export function createPainter(root: Element, dispatch: Pass['dispatch']): (view: View) => void {
  let children = new Map<string, Drawn>();
  return (view) => {
    const pass: Pass = { afterwards: [], dispatch };
    children = patchChildren(root, children, view, pass);
    for (const hook of pass.afterwards) hook();
  };
}

/** Keeps a costly view, which is then not patched either, until one of its inputs changes. */
export function remembered(): (inputs: unknown[], draw: () => View) => View {
  let last: { inputs: unknown[]; view: View } | undefined;
  return (inputs, draw) => {
    if (!last || inputs.some((input, index) => input !== last?.inputs[index]))
      last = { inputs, view: draw() };
    return last.view;
  };
}
