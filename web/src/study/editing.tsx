// The buttons that change the move shown, in a game or a chart.

import { openDialog, thenClose } from '../view/dialog';
import { h, type View } from '../view/dom';
import { Button, Form, Select, Submit, TextField, type Options } from '../view/widgets';
import type { Study } from './study';
import { ROOT } from './tree';

const MARKS: Options<string> = [
  ['', 'None'],
  ['*', '* the only good move'],
  ['!', '! good'],
  ['!!', '!! brilliant'],
  ['!?', '!? interesting'],
  ['?!', '?! doubtful'],
  ['?', '? poor'],
  ['??', '?? a blunder'],
];

function annotate(study: Study): void {
  const node = study.tree.node(study.at);
  const markBefore = node.star ? '*' : (node.mark ?? '');
  let mark = markBefore;
  const save = (comment: string): Promise<void> =>
    study.edit({ comment, mark: mark === markBefore ? undefined : mark });
  openDialog(
    study.at === ROOT
      ? 'Note on the start'
      : `Note on ${study.tree.numbered(study.at, study.board.position)}`,
    () => (
      <Form onsubmit={(field) => thenClose(() => save(field('comment')))}>
        <TextField
          label="Comment"
          name="comment"
          rows={4}
          initial={[node.before, node.comment].filter(Boolean).join(' ')}
        />
        {node.move && (
          <Select
            label="Mark"
            options={MARKS}
            value={mark}
            onchange={(chosen) => (mark = chosen)}
          />
        )}
        <Submit>Keep the note</Submit>
      </Form>
    ),
  );
}

export function EditButtons({ study }: { study: Study }): View {
  const onMainLine = study.at <= study.tree.endOf(ROOT);
  return (
    <div class="row tight">
      <Button onclick={() => annotate(study)}>Note</Button>
      <Button
        disabled={onMainLine}
        label="Promote to the main line"
        onclick={() => study.edit({ promote: true })}
      >
        Promote
      </Button>
      <Button
        disabled={study.at === ROOT}
        label="Delete from this move on"
        onclick={() => study.edit({ cut: true })}
      >
        Delete
      </Button>
      <Button disabled={!study.canUndo} onclick={() => study.undo()}>
        Undo
      </Button>
    </div>
  );
}
