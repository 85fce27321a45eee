// One modal dialog at a time.

import { h, type View } from './dom';
import { dismissNotice, Notice } from './notices';
import { Button, Form, IconButton, Row, Submit, TextField } from './widgets';

let open: { title: string; body: () => View } | undefined;

export function openDialog(title: string, body: () => View): void {
  dismissNotice();
  open = { title, body };
}

export function closeDialog(): void {
  // Closing the element, not just dropping it, returns the focus to the control that opened it.
  document.querySelector('dialog')?.close();
  open = undefined;
}

/** The open dialog. The notice goes inside it, since nothing outside can be reached. */
export function Overlays(): View {
  const shown = open;
  if (!shown) return <Notice />;
  const show = (element: HTMLElement): void => {
    (element as HTMLDialogElement).showModal();
    element.querySelector<HTMLElement>('input[type=text], textarea')?.focus();
  };
  return (
    <dialog
      key={shown.title}
      aria-labelledby="dialog-title"
      mounted={show}
      onclose={() => open === shown && (open = undefined)}
    >
      <div class="heading">
        <h2 id="dialog-title">{shown.title}</h2>
        <IconButton icon="close" label="Close" onclick={closeDialog} />
      </div>
      <div class="stack">
        {shown.body()}
        <Notice />
      </div>
    </dialog>
  );
}

/** Closes the dialog once the action has succeeded; after a failure it stays, with what was typed. */
export async function thenClose(action: () => unknown): Promise<void> {
  await action();
  closeDialog();
}

export function confirmThen(
  question: string,
  consequence: string,
  verb: string,
  action: () => unknown,
): void {
  openDialog(question, () => [
    <p>{consequence}</p>,
    <Row>
      <Button onclick={closeDialog}>Cancel</Button>
      <Button look="primary" onclick={() => thenClose(action)}>
        {verb}
      </Button>
    </Row>,
  ]);
}

export function askName(
  title: string,
  initial: string,
  verb: string,
  action: (name: string) => unknown,
): void {
  openDialog(title, () => (
    <Form onsubmit={(field) => thenClose(() => action(field('name')))}>
      <TextField label="Name" name="name" initial={initial} required />
      <Submit>{verb}</Submit>
    </Form>
  ));
}
