// The ways in which a link leaves the phone.

import type { ComponentChildren } from 'preact';
import { backend } from '../verbs';
import { closeDialog, openDialog, thenClose } from '../view/dialog';
import type * as Qr from '../view/qr';
import { run } from '../view/tasks';
import { notify } from '../view/toast';
import { Button } from '../view/widgets';

/** A longer link's squares are too fine to read from a phone's screen. */
const LONGEST_QR_LINK = 800;

interface Sending {
  link: string;
  /** Goes before the link in a message. */
  subject: string;
  /** Such as "Ann" or "your instructor". */
  to: string;
  onSent?: () => unknown;
}

async function drawCode(link: string, canvas: HTMLCanvasElement): Promise<void> {
  const { drawQrCode } = (await import(new URL('qr.js', document.baseURI).href)) as typeof Qr;
  drawQrCode(link, canvas);
}

function Ways({ link, subject, to, onSent }: Sending): ComponentChildren {
  const text = `${subject}: ${link}`;
  // A phone shares or copies only during the tap, so `onSent` cannot be waited for first.
  const send = (way: () => unknown) => () => thenClose(() => Promise.all([way(), onSent?.()]));
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    notify(`The link is copied. Paste it into a message to ${to}.`);
  };
  const showCode = async (): Promise<void> => {
    await onSent?.();
    closeDialog();
    openDialog(`For ${to}'s camera`, () => (
      <>
        <canvas
          class="qr"
          role="img"
          aria-label="The link as a QR code"
          ref={(canvas) => run(() => canvas && drawCode(link, canvas))}
        />
        <p class="link">{link}</p>
      </>
    ));
  };
  return (
    <>
      {backend.kind === 'server' && (
        <p>This link opens only on this computer. Elsewhere, use “Paste a link” in any Spearhit.</p>
      )}
      <div class="pairs">
        <a
          class="button primary"
          href={`sms:?&body=${encodeURIComponent(text)}`}
          onClick={() => run(send(() => undefined))}
        >
          Text message
        </a>
        {'share' in navigator && (
          <Button onClick={send(() => navigator.share({ text }))}>Another app</Button>
        )}
        {'clipboard' in navigator && <Button onClick={send(copy)}>Copy the link</Button>}
        {link.length <= LONGEST_QR_LINK && <Button onClick={showCode}>QR code</Button>}
      </div>
      {link.length > LONGEST_QR_LINK && <p class="soft">This link is too long for a QR code.</p>}
    </>
  );
}

export function offerToSend(sending: Sending): void {
  openDialog(`Send it to ${sending.to}`, () => <Ways {...sending} />);
}
