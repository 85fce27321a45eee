// A picture of the board, to copy, share or save.

import type { ComponentChildren } from 'preact';
import { Failure } from '../backend/types';
import { bottomOf, type Board } from '../board/board';
import { describeStanding } from '../board/model';
import { settings } from '../shell/settings';
import { openDialog } from '../view/dialog';
import { download } from '../view/files';
import { reactive } from '../view/state';
import { messageOf, run, Task } from '../view/tasks';
import { notify } from '../view/toast';
import { Button, Choice, Message, Row, Switch, valueOf } from '../view/widgets';
import { drawDiagram, type DiagramFiles } from './picture';

const INKS = [
  ['colour', 'Colour'],
  ['grey', 'Grey'],
  ['newsprint', 'Newsprint'],
] as const;

interface DiagramChoices {
  ink: (typeof INKS)[number][0];
  numbers: boolean;
  flip: boolean;
  caption: string;
  arrows: string;
}

interface DiagramDraft {
  readonly rules: string;
  readonly fen: string;
  readonly drawing: Task;
  choices: DiagramChoices;
  /** Drawn ahead, since a phone shares or copies only during the tap. */
  files: DiagramFiles | undefined;
  refusal: string | undefined;
}

async function redraw(draft: DiagramDraft, change: Partial<DiagramChoices>): Promise<void> {
  draft.choices = { ...draft.choices, ...change };
  const { numbers, ...choices } = draft.choices;
  const { rules, fen } = draft;
  const notation = settings.notation || undefined;
  try {
    draft.files = await draft.drawing.start((signal) =>
      drawDiagram({ rules, fen, notation, 'no-numbers': !numbers, ...choices }, signal),
    );
    draft.refusal = undefined;
  } catch (error) {
    if (!(error instanceof Failure && error.kind === 'input')) throw error;
    draft.refusal = messageOf(error.message.replace('in --arrows', 'arrows'));
  }
}

async function copy(png: File): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ [png.type]: png })]);
  notify('Copied.');
}

function DiagramForm({ draft }: { draft: DiagramDraft }): ComponentChildren {
  const { files, choices, refusal } = draft;
  if (!files) return refusal ? <Message tone="bad">{refusal}</Message> : <p>Drawing…</p>;
  const { png, svg } = files;
  const disabled = draft.drawing.running || refusal !== undefined;
  const tie = <Key extends keyof DiagramChoices>(key: Key) => ({
    value: choices[key],
    onChange: (value: DiagramChoices[Key]) => redraw(draft, { [key]: value }),
  });
  const field = (label: string, key: 'caption' | 'arrows', placeholder: string) => (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        placeholder={placeholder}
        value={choices[key]}
        onInput={(event) => run(() => redraw(draft, { [key]: valueOf(event) }))}
      />
    </label>
  );
  return (
    <>
      <img class="diagram" src={files.url} alt={`The diagram: ${draft.fen}`} />
      <Row>
        {'canShare' in navigator && navigator.canShare({ files: [png] }) && (
          <Button disabled={disabled} onClick={() => navigator.share({ files: [png] })}>
            Share
          </Button>
        )}
        {'ClipboardItem' in window && (
          <Button disabled={disabled} onClick={() => copy(png)}>
            Copy
          </Button>
        )}
        <Button disabled={disabled} onClick={() => download(png.name, png)}>
          Save PNG
        </Button>
        <Button disabled={disabled} onClick={() => download(svg.name, svg)}>
          Save SVG
        </Button>
      </Row>
      <Choice label="Ink" options={INKS} {...tie('ink')} />
      {field('Caption', 'caption', 'None')}
      {field('Arrows', 'arrows', 'Moves, with spaces between')}
      {refusal && <Message tone="bad">{refusal}</Message>}
      <Switch label="Square names" {...tie('numbers')} />
      <Switch label="Black at the bottom" {...tie('flip')} />
    </>
  );
}

export function offerDiagram(board: Board, caption?: string): Promise<void> | undefined {
  const { position, line } = board;
  if (!position) return;
  const draft = reactive<DiagramDraft>({
    rules: line.rules,
    fen: position.fen,
    drawing: new Task(),
    choices: {
      ink: 'colour',
      numbers: true,
      flip: bottomOf(board) === 'black',
      caption: caption ?? describeStanding(position),
      arrows: '',
    },
    files: undefined,
    refusal: undefined,
  });
  openDialog('Diagram', () => <DiagramForm draft={draft} />);
  return redraw(draft, {});
}
