import { describeStanding, plural, sideName, spell, squaresOf } from '../board/model';
import { ScoreSheet } from '../board/score_sheet';
import { Stage } from '../board/stage';
import { h, type View } from '../view/dom';
import { announce } from '../view/notices';
import { Button, Card, Certainty, Message, Row } from '../view/widgets';
import { describeWorth, type Practice } from './practice';

function Report({ practice }: { practice: Practice }): View {
  const { board, grades, side } = practice;
  const best = grades.filter((grade) => grade === 'best').length;
  const slips = grades.filter((grade) => grade === 'no-win' || grade === 'loses').length;
  return (
    board.position?.result && (
      <Message tone={board.position.result === side || !slips ? 'good' : 'plain'}>
        <strong>{`${describeStanding(board.position)}. `}</strong>
        {`${best} of your ${plural(grades.length, 'move')} matched best play${slips ? `, and ${slips} changed the result` : ''}.`}
      </Message>
    )
  );
}

export function PracticeView({
  practice,
  title,
  children,
}: {
  practice: Practice;
  title: string;
  children?: View;
}): View {
  const { board, advice, remark, hinted } = practice;
  const hint = advice && `Hint: ${spell(board.position, advice.best)}`;
  const giveHint = (): void => {
    practice.hinted = true;
    announce(hint ?? '');
  };
  return (
    <Stage
      board={board}
      arrows={advice && hinted ? [{ route: squaresOf(advice.best), kind: 'best' }] : []}
    >
      <Card>
        {!board.position?.result && (
          <p class="heading">
            <strong>{advice ? `${describeWorth(advice.worth)}.` : 'Thinking…'}</strong>
            {advice && <Certainty exact={advice.worth.exact} />}
          </p>
        )}
        <Report practice={practice} />
        {hinted ? (
          <Message tone="plain">{hint}</Message>
        ) : (
          remark && <Message tone={remark.tone}>{remark.text}</Message>
        )}
        <div class="row tight">
          <Button icon="hint" nextStep disabled={!advice} onclick={giveHint}>
            Hint
          </Button>
          <Button disabled={!practice.grades.length} onclick={() => practice.takeBack()}>
            Take back
          </Button>
          <Button onclick={() => practice.begin(practice.start, practice.side)}>Restart</Button>
        </div>
        <p class="soft">{`${title}. You have ${sideName(practice.side)}.`}</p>
        <ScoreSheet board={board} />
      </Card>
      <Row>{children}</Row>
    </Stage>
  );
}
