// The controls that every screen uses.

import { classes, h, type View } from './dom';
import { Icon, type IconName } from './icons';

interface ButtonProps {
  onclick: () => unknown;
  children?: View;
  look?: 'primary' | 'large' | 'bare';
  icon?: IconName;
  label?: string;
  /** A disabled button keeps its place in the tab order, so the focus is never lost. */
  disabled?: boolean;
  pressed?: boolean;
  /** Takes the focus when the control that had it goes. */
  nextStep?: boolean;
}

export function Button({
  onclick,
  children,
  look,
  icon,
  label,
  disabled,
  pressed,
  nextStep,
}: ButtonProps): View {
  return (
    <button
      type="button"
      class={classes('button', look)}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      data-next-step={nextStep}
      onclick={() => !disabled && onclick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton(props: ButtonProps & { icon: IconName; label: string }): View {
  return <Button look="bare" {...props} />;
}

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export type Options<T> = readonly (readonly [value: T, label: string])[];

interface ChoiceProps<T> {
  label: string;
  options: Options<T>;
  value: T;
  onchange: (value: T) => unknown;
}

export function Select<T extends string | number>({
  label,
  options,
  value,
  onchange,
}: ChoiceProps<T>): View {
  const choose = (event: Event): unknown => {
    const chosen = options.find(([option]) => String(option) === valueOf(event));
    return chosen && onchange(chosen[0]);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select value={String(value)} onchange={choose}>
        {options.map(([option, text]) => (
          <option value={String(option)}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** A few choices side by side, one of them pressed. As `tabs` they choose what is shown below. */
export function Choice<T>({
  label,
  options,
  value,
  onchange,
  tabs,
}: ChoiceProps<T> & { tabs?: boolean }): View {
  return (
    <div class={tabs ? 'tabs' : 'field'} role="group" aria-label={label}>
      {!tabs && <span>{label}</span>}
      <div class="segments">
        {options.map(([option, text]) => (
          <button type="button" aria-pressed={option === value} onclick={() => onchange(option)}>
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}

export function Switch(props: {
  label: string;
  value: boolean;
  onchange: (value: boolean) => unknown;
}): View {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={props.value}
      onclick={() => props.onchange(!props.value)}
    >
      <span class="track" />
      {props.label}
    </button>
  );
}

/** `onsubmit` gets a function that reads the form's fields by name. */
export function Form(props: {
  class?: string;
  onsubmit: (field: (name: string) => string) => unknown;
  children?: View;
}): View {
  const submit = (event: Event): unknown => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    return props.onsubmit((name) => {
      const value = data.get(name);
      return typeof value === 'string' ? value.trim() : '';
    });
  };
  return (
    <form class={props.class ?? 'stack'} onsubmit={submit}>
      {props.children}
    </form>
  );
}

export function TextField(props: {
  label: string;
  name: string;
  initial?: string;
  rows?: number;
  required?: boolean;
}): View {
  const shared = {
    name: props.name,
    required: props.required,
    mounted: (element: HTMLElement) => ((element as HTMLInputElement).value = props.initial ?? ''),
  };
  return (
    <label class="field">
      <span>{props.label}</span>
      {props.rows ? (
        <textarea rows={props.rows} {...shared} />
      ) : (
        <input type="text" autocomplete="off" {...shared} />
      )}
    </label>
  );
}

export function Submit({ children }: { children?: View }): View {
  return (
    <button type="submit" class="button primary">
      {children}
    </button>
  );
}

export function Card({ title, children }: { title?: string; children?: View }): View {
  return (
    <section class="card stack">
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

export function Row({ children }: { children?: View }): View {
  return <div class="row">{children}</div>;
}

export type Tone = 'good' | 'bad' | 'plain';

export function Message({ tone, children }: { tone: Tone; children?: View }): View {
  return <p class={classes('message', tone)}>{children}</p>;
}

export function Certainty({ exact, title }: { exact: boolean; title?: string }): View {
  return (
    <span class={classes('badge', exact && 'exact')} title={title}>
      {exact ? 'Exact' : 'Opinion'}
    </span>
  );
}

export function dateAndTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
}

export function Meter({
  label,
  done,
  total,
}: {
  label: string;
  done: number;
  total: number;
}): View {
  return (
    <div
      class="meter"
      role="progressbar"
      aria-label={label}
      aria-valuenow={done}
      aria-valuemin={0}
      aria-valuemax={total}
    >
      <span style={{ width: `${total ? (100 * done) / total : 0}%` }} />
    </div>
  );
}

/** Scrolls the nearest `.scroller`, and never the page, until the element is in view. */
export function reveal(element: HTMLElement): void {
  const scroller = element.closest('.scroller');
  if (!scroller) return;
  const [view, box] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  const headings = { left: 84, top: 32 };
  const offSideways = box.left < view.left + headings.left || box.right + box.width > view.right;
  const offUpOrDown = box.top < view.top + headings.top || box.bottom > view.bottom;
  scroller.scrollBy(
    offSideways ? box.left - view.left - view.width / 2 : 0,
    offUpOrDown ? box.top - view.top - view.height / 4 : 0,
  );
}
