// A tree on its way out: exported, printed or linked to.

import type { ComponentChildren } from 'preact';
import { offerDiagram } from '../diagram/dialog';
import { address } from '../shell/screen';
import { settings } from '../shell/settings';
import { backend } from '../verbs';
import { openDialog } from '../view/dialog';
import { download, printHtml } from '../view/files';
import { notify } from '../view/toast';
import { Button, Row } from '../view/widgets';
import type { Study } from './study';

function convert(study: Study, to: string): Promise<string> {
  // A file keeps the game's own square names, which other programs expect.
  const notation = (to === 'html' && settings.notation) || undefined;
  return backend.askText('convert', { text: study.tree.pdn, to, notation });
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notify('Copied.');
}

function Copyable({ label, text }: { label: string; text: string }): ComponentChildren {
  return (
    <Row>
      <label class="field grow">
        <span>{label}</span>
        <input
          type="text"
          readOnly
          value={text}
          onFocus={(event: Event) => (event.target as HTMLInputElement).select()}
        />
      </label>
      {isSecureContext && (
        <Button label={`Copy: ${label}`} onClick={() => copy(text)}>
          Copy
        </Button>
      )}
    </Row>
  );
}

export function offerExport(study: Study, title: string): void {
  const link = new URL(
    address('analyse', { pdn: study.tree.pdn, at: String(study.at) }),
    location.href,
  ).href;
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80) || 'game';
  const save = (to: string, extension: string) => async () =>
    download(`${stem}.${extension}`, new Blob([await convert(study, to)]));
  openDialog('Share, export or print', () => (
    <>
      <Copyable label="Link to these moves" text={link} />
      {backend.kind === 'server' && (
        <p class="soft">This link opens on this computer only. To send the moves, save a file.</p>
      )}
      <Copyable label="This position as a FEN" text={study.board.position?.fen ?? ''} />
      <Row>
        <Button onClick={save('pdn', 'pdn')}>PDN file</Button>
        <Button onClick={save('chart', 'chart')}>Chart file</Button>
        <Button onClick={save('csv', 'csv')}>Spreadsheet</Button>
        <Button onClick={async () => printHtml(await convert(study, 'html'))}>Print</Button>
        <Button onClick={() => offerDiagram(study.board)}>Diagram</Button>
      </Row>
    </>
  ));
}
