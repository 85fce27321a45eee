// The findings of a preparation, each with a way to look at it and, for a cook, to learn it.

import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { opponentOf } from '../board/model';
import { offerCook } from '../book/repertoire';
import type { PlayedFinding, Preparation, PreparedCook, Side } from '../contract';
import { drillCook, keepMistakes } from '../drill/keeping';
import { goTo } from '../shell/screen';
import { settings } from '../shell/settings';
import { askLast } from '../verbs';
import { run } from '../view/tasks';
import { Button, Card, Item, Row } from '../view/widgets';

type Finding = PlayedFinding | PreparedCook;
type Section = Preparation['sections'][number];

/** A report, with whom it is about. */
export interface Dossier {
  report: Preparation;
  player: string;
  isMe: boolean;
}

function readerSide({ report, isMe }: Dossier): Side {
  return isMe ? report.side : opponentOf(report.side);
}

/** A word joiner keeps a move from breaking at its hyphen, and its number stays with it. */
function unbroken(words: string): string {
  return words.replace(/(\d)-(\w)/g, '$1-\u2060$2').replace(/(^| )(\d+\.+) /g, '$1$2\u00a0');
}

function Diagram({ finding, bottom }: { finding: Finding; bottom: Side }): ComponentChildren {
  const { rules, fen, move } = finding;
  const [source, setSource] = useState<string>();
  useEffect(() => {
    const stop = new AbortController();
    const args = { rules, fen, arrows: move, flip: bottom === 'black' };
    run(async () => {
      const notation = settings.notation || undefined;
      const { svg } = await askLast('diagram', { ...args, notation }, { signal: stop.signal });
      setSource(`data:image/svg+xml,${encodeURIComponent(svg)}`);
    });
    return () => stop.abort();
  }, [rules, fen, move, bottom]);
  return <span class="thumbnail">{source && <img src={source} alt="" />}</span>;
}

function CookFinding({
  cook,
  dossier,
}: {
  cook: PreparedCook;
  dossier: Dossier;
}): ComponentChildren {
  const { pdn, rules, after } = cook;
  const side = readerSide(dossier);
  const title = `${dossier.isMe ? 'A cook to meet' : `Against ${dossier.player}`}: ${cook.title}`;
  const lead = { rules, fen: dossier.report.start, moves: after };
  return (
    <li class="stack cook">
      <strong>{unbroken(cook.title)}</strong>
      <Row>
        <Button look="primary" once onClick={() => drillCook({ title, pdn, side })}>
          Drill this
        </Button>
        <Button onClick={() => goTo('analyse', { pdn, at: String(after.length) })}>
          Play through
        </Button>
      </Row>
      <p>
        <Diagram finding={cook} bottom={side} />
        {unbroken(cook.note)}
        {cook.title.includes('*') && ' A star marks the only safe move.'}
      </p>
      <Button onClick={() => offerCook(lead, cook, side)}>Add to repertoire</Button>
    </li>
  );
}

function GameFinding({
  finding,
  bottom,
}: {
  finding: PlayedFinding;
  bottom: Side;
}): ComponentChildren {
  const { id, ply, kind, title, note } = finding;
  return (
    <li>
      <Item onClick={() => goTo('analyse', { collected: String(id), ply: String(ply) })}>
        <strong>{unbroken(title)}</strong>
        <span>
          {kind === 'weakness' && <Diagram finding={finding} bottom={bottom} />}
          {unbroken(note)}
        </span>
      </Item>
    </li>
  );
}

function drillMistakes({ findings }: Section, side: Side): Promise<void> {
  const mistakes = findings.flatMap((each) =>
    each.kind === 'weakness' && each.best ? [{ ...each, best: each.best, side }] : [],
  );
  return keepMistakes({ rules: mistakes[0]?.rules ?? 'pool', title: 'my games' }, mistakes);
}

export function FindingsCard(props: {
  section: Section;
  dossier: Dossier;
  working: boolean;
}): ComponentChildren {
  const { section, dossier, working } = props;
  const { name, heading, findings, note } = section;
  const side = readerSide(dossier);
  return (
    <Card title={heading}>
      {findings.length ? (
        <ul class="prepared">
          {findings.map((finding) =>
            finding.kind === 'cook' ? (
              <CookFinding key={finding.title} cook={finding} dossier={dossier} />
            ) : (
              <GameFinding key={finding.title + finding.fen} finding={finding} bottom={side} />
            ),
          )}
        </ul>
      ) : (
        <p class="soft">{note ?? (working ? 'Looking…' : 'None so far.')}</p>
      )}
      {dossier.isMe && name === 'positions' && findings.length > 0 && (
        <Button once onClick={() => drillMistakes(section, side)}>
          Drill my mistakes
        </Button>
      )}
    </Card>
  );
}
