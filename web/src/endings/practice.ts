// An ending played against best play, with each of the player's moves graded.

import { Board } from '../board/board';
import { extended, plural, spell, type Line, type Side } from '../board/model';
import { calmMotion } from '../shell/settings';
import { askJudgement, type Judgement, type Worth } from '../verbs';
import { Job, pause, run } from '../view/loop';
import { announce } from '../view/notices';
import type { Tone } from '../view/widgets';

const REPLY_MILLISECONDS = 450;

/** What the player can still get, as a phrase. */
export function describeWorth({ outlook, exact, plies }: Worth): string {
  if (!exact)
    return {
      win: 'The engine thinks you are winning',
      draw: 'The engine thinks it is level',
      loss: 'The engine thinks you are losing',
    }[outlook];
  if (outlook === 'draw') return 'It is a draw with best play';
  const moves = plies === null ? '' : plural(Math.ceil(plies / 2), 'move');
  if (outlook === 'win') return `You can win${moves && ` in ${moves}`}`;
  return moves ? `You can hold out for ${moves}` : 'You are lost against best play';
}

function describeGrade({ grade, worth }: Judgement, move: string, best: string): string {
  const slower = {
    win: `still wins, but ${best} is quicker`,
    draw: `holds, though ${best} was better`,
    loss: `gives in sooner than ${best}`,
  };
  const remarks = {
    best: 'is as good as any',
    sound: slower[worth.outlook],
    'no-win': `lets the win go: ${best} wins`,
    loses: `loses: ${best} ${worth.outlook === 'win' ? 'wins' : 'holds'}`,
  };
  return `${move} ${remarks[grade]}.`;
}

export class Practice {
  side: Side = 'white';
  start: Line = { rules: 'pool', moves: [] };
  /** For the position in which the player is to move. */
  advice: Judgement | undefined;
  hinted = false;
  remark: { text: string; tone: Tone } | undefined;
  /** By the move's place in the line, since one may be taken back before it has a grade. */
  private graded: { ply: number; grade: Judgement['grade'] }[] = [];
  readonly work = new Job();
  readonly board: Board = new Board({
    canMove: () => this.board.position?.turn === this.side && !this.work.running,
    onMove: (move) => this.work.start((signal) => this.answer(move, signal)),
  });

  /** Of each of the player's moves. */
  get grades(): Judgement['grade'][] {
    return this.graded.map(({ grade }) => grade);
  }

  begin(start: Line, side: Side): Promise<void> {
    this.start = start;
    this.side = this.board.bottom = side;
    this.graded = [];
    return this.restartAt(start);
  }

  takeBack(): Promise<void> {
    const { line, position } = this.board;
    const moves = line.moves.slice(0, position?.turn === this.side ? -2 : -1);
    this.graded = this.graded.filter(({ ply }) => ply < moves.length);
    return this.restartAt({ ...line, moves });
  }

  /** Picks up after the screen was left in the middle of a reply. */
  resume(): void {
    run(() => this.work.start((signal) => this.carryOn(this.board.line, signal)));
  }

  private restartAt(line: Line): Promise<void> {
    this.remark = undefined;
    return this.work.start((signal) => this.carryOn(line, signal));
  }

  private async answer(move: string, signal: AbortSignal): Promise<void> {
    const { line, position } = this.board;
    const [judgement] = await Promise.all([
      askJudgement(line, signal, move),
      this.board.show(extended(line, move)),
    ]);
    const { grade, best } = judgement;
    const tones: Record<typeof grade, Tone> = {
      best: 'good',
      sound: 'plain',
      'no-win': 'bad',
      loses: 'bad',
    };
    this.graded.push({ ply: line.moves.length, grade });
    this.remark = {
      text: describeGrade(judgement, spell(position, move), spell(position, best)),
      tone: tones[grade],
    };
    announce(this.remark.text);
    await this.carryOn(extended(line, move), signal);
  }

  private async carryOn(line: Line, signal: AbortSignal): Promise<void> {
    this.advice = undefined;
    this.hinted = false;
    const { result, turn } = await this.board.show(line);
    if (result) return;
    const judgement = await askJudgement(line, signal);
    if (turn === this.side) {
      this.advice = judgement;
      return;
    }
    await pause(calmMotion() ? 0 : REPLY_MILLISECONDS, signal);
    await this.carryOn(extended(line, judgement.best), signal);
  }
}
