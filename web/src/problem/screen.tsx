// The report on a composed problem. Its position and solution are made in Analyse.

import type { ComponentChildren } from 'preact';
import { BoardLayout, steppingThrough } from '../board/layout';
import { sideName, squaresOf, withSquareNames } from '../board/model';
import type { Overlay } from '../board/view';
import type { Answer, ProblemFinding } from '../contract';
import { offerDiagram } from '../diagram/dialog';
import { addToHomework } from '../drill/homework/draft';
import { loadPlace } from '../shell/place';
import { goTo, type Screen } from '../shell/screen';
import type { Study } from '../study/study';
import { askTree, nodeAt, ROOT } from '../study/tree';
import { askBoard } from '../verbs';
import { openDialog, thenClose } from '../view/dialog';
import { notify } from '../view/toast';
import {
  Button,
  Certainty,
  Choice,
  Form,
  Item,
  Message,
  ProgressBar,
  Row,
  Submit,
  Switch,
  TextField,
} from '../view/widgets';
import {
  check,
  checking,
  credited,
  printSheet,
  showFinding,
  showMoves,
  shownLine,
  type Composition,
} from './check';

type ProblemReport = Answer<'problem'>;

const GOALS = [
  ['win', 'Win'],
  ['save', 'Save the game'],
] as const;

function taskOf({ fen, goal }: ProblemReport): string {
  const side = sideName(fen.startsWith('W') ? 'white' : 'black');
  return `${side} to play and ${goal === 'win' ? 'win' : 'save the game'}`;
}

/** A browser would break a move at its hyphen. */
function unbroken(text: string): string {
  return text.replaceAll('-', '-\u2060');
}

function named(moves: readonly string[], between: string): string {
  return unbroken(
    moves.map((move) => withSquareNames(checking.board.position, move)).join(between),
  );
}

/** Asks for the title and the composer, and hands on the puzzle that has them. */
async function offerCredits(
  pdn: string,
  verb: string,
  use: (pdn: string) => unknown,
): Promise<void> {
  const { tags } = await askTree({ pdn });
  openDialog(verb, () => (
    <Form
      onSubmit={(field) =>
        thenClose(async () => use(await credited(pdn, field('title'), field('composer'))))
      }
    >
      <TextField label="Title" name="title" initial={tags.Title} />
      <TextField label="Composer" name="composer" initial={tags.Composer} />
      <Submit>{verb}</Submit>
    </Form>
  ));
}

function Findings(props: { title: string; findings: ProblemFinding[] }): ComponentChildren {
  return (
    props.findings.length > 0 && (
      <>
        <h2>{props.title}</h2>
        <ul class="list card findings">
          {props.findings.map((finding) => (
            <li>
              <Item current={finding === checking.finding} onClick={() => showFinding(finding)}>
                {unbroken(finding.text)}
                <Certainty exact={finding.exact} />
              </Item>
            </li>
          ))}
        </ul>
      </>
    )
  );
}

function ReportView({ report }: { report: ProblemReport }): ComponentChildren {
  const { sound, exact, keys, goal, solution, pdn } = report;
  const hedge = exact && !report.keys_exact ? ", in the engine's opinion" : '';
  const label = goal === 'win' ? 'Winning first move' : 'Saving first move';
  return (
    <>
      <Message tone={sound ? 'good' : 'bad'}>
        <strong>{sound ? 'Sound ' : 'Unsound '}</strong>
        <Certainty exact={exact} />
        {keys.length > 0 && ` ${label}${keys.length > 1 ? 's' : ''}${hedge}: ${named(keys, ', ')}.`}
      </Message>
      <Findings title="Flaws" findings={report.flaws} />
      {solution.length > 0 && (
        <ul class="list card findings">
          <li>
            <Item current={!checking.finding} onClick={() => showFinding(undefined)}>
              {`Solution: ${named(solution, ' ')}`}
            </Item>
          </li>
        </ul>
      )}
      <Findings title="Remarks" findings={report.remarks} />
      {pdn && (
        <Button onClick={() => offerCredits(pdn, 'Add to homework', addToHomework)}>
          Add to homework
        </Button>
      )}
    </>
  );
}

function overlay(): Overlay {
  const { finding, at } = checking;
  if (!finding || at !== finding.index) return {};
  const arrows = finding.moves.map((move) => ({ route: squaresOf(move), kind: 'best' as const }));
  return { arrows, rings: finding.squares };
}

function ProblemScreen(): ComponentChildren {
  const { board, composition, report, failure, at } = checking;
  const pdn = report?.pdn;
  const goal = composition?.goal ?? report?.goal;
  const actions = (
    <>
      <Button onClick={() => goTo('analyse')}>Back</Button>
      <Button
        disabled={!report}
        onClick={() => offerDiagram(board, report && !at ? taskOf(report) : undefined)}
      >
        Diagram
      </Button>
      <Button disabled={!pdn} onClick={() => pdn && offerCredits(pdn, 'Print', printSheet)}>
        Print
      </Button>
    </>
  );
  return (
    <BoardLayout
      board={board}
      stepping={steppingThrough(at, shownLine().length, showMoves)}
      actions={actions}
      topic={report ?? ''}
      {...overlay()}
    >
      {checking.task.running && (
        <>
          <p>Checking the problem…</p>
          <ProgressBar label="Checking the problem" {...checking.progress} />
        </>
      )}
      {failure && <Message tone="bad">{failure}</Message>}
      {report && <ReportView report={report} />}
      {composition && (
        <Row>
          <Choice
            label="Goal"
            options={GOALS}
            value={goal}
            onChange={(chosen) => check({ ...composition, goal: chosen })}
          />
          {checking.hasSolution && (
            <Switch
              label="Use my solution"
              value={!composition.bare}
              onChange={(mine) => check({ ...composition, goal, bare: !mine })}
            />
          )}
        </Row>
      )}
    </BoardLayout>
  );
}

/**
 * A game from a set position is a problem, and its moves are the solution. In a game from the start,
 * the problem is the position on the board.
 */
export async function checkAsProblem({ tree, board }: Study): Promise<void> {
  const { rules } = tree;
  const { fen: start } = await askBoard({ rules, moves: [] });
  const fen = board.position?.fen;
  if (nodeAt(tree, ROOT).fen !== start) goTo('problem', { pdn: tree.pdn });
  else if (fen !== start) goTo('problem', { pdn: (await askTree({ rules, fen })).pdn });
  else notify('First set up the position, or paste it. Then play your solution, if you have one.');
}

export const problemScreen: Screen = {
  title: 'Check a problem',
  under: 'analyse',
  enter: async (given) => {
    const sent = given.get('pdn');
    const { pdn, ...rest } = sent ? { pdn: sent } : loadPlace<Composition>('problem');
    if (pdn) await check({ pdn, ...rest });
    else goTo('analyse');
  },
  leave: () => checking.task.stop(),
  View: ProblemScreen,
};
