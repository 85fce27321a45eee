// Generated from the verbs' declarations by `cmake --build build --target contract`.

export type AuditFinding = {
  method: string;
  black_score: number;
  nodes: number;
  ply: number | null;
  played: Move | null;
  better: string[];
  play: string[];
  command: string | null;
  text: string;
};

/** how a claim stood up */
export type AuditStatus = 'open' | 'supported' | 'doubted' | 'proved' | 'refuted';

export type BookLine = {
  chart: string;
  variation: string;
  source: BookSource;
  rules: Rules;
  fen: Fen;
  moves: Move[];
  /** as printed */
  verdict: string;
  audit: AuditStatus;
  finding: AuditFinding | null;
  kind: string;
  complete: boolean;
  finishes: string | null;
  provenance: string | null;
  repairs: string[];
  players: string[];
  note: string | null;
  marks: ({
    ply: number;
    star: boolean;
    mark: Mark;
  })[];
};

/** whose line it is */
export type BookSource = 'user' | '1950' | 'engine';

/** what has been proved */
export type Bounds = {
  verdict: Verdict;
  at_least: Verdict;
  at_most: Verdict;
};

export type ChartEntry = {
  name: string;
  source: BookSource;
  rows: ({
    name: string;
    players?: string;
  })[];
};

/** what a chart says of a line */
export type Claim = '' | 'BW' | 'WW' | 'BBest' | 'WBest' | 'Even' | 'Draw';

/** a game of the collection */
export type CollectedGame = {
  id: number;
  tags: Tags;
  rules: Rules;
  result: Result | null;
  opening: string | null;
  plies: number;
  /** the id of its record, if it was saved on the page */
  saved?: string;
  title?: string;
};

export type Cook = {
  kind: 'cook' | 'counter-cook' | 'defence';
  after: Move[];
  fen: Fen;
  moves: Move[];
  /** from 0 to 1 */
  catch: number;
  turns: CookTurn[];
};

export type CookTurn = Danger & {
  book: boolean;
};

export type Danger = {
  fen: Fen;
  legal: number;
  safe: Move[];
  doubtful: Move[];
  score: Score;
  risk: number;
  note: string;
  traps: Trap[];
};

export type DeckCounts = {
  new: number;
  due: number;
  learning: number;
  mastered: number;
  total: number;
  mistakes: number;
};

export type EngineLine = {
  move: Move;
  pv: Move[];
  score: Score;
  verdict: Verdict;
};

/** a position, such as B:W21,22,K30:B1,K5 */
export type Fen = string;

export type GameCount = {
  name: string;
  games: number;
};

export type GameLink = {
  id: number;
  sender: number;
  first: string;
  second: string;
  state: string;
  relation: 'new' | 'same' | 'old' | 'ahead' | 'disagrees';
};

export type Homework = {
  id: number;
  name: string;
  tasks: HomeworkTask[];
};

export type HomeworkResults = {
  id: number;
  name: string;
  pupil: number;
  outcomes: number[];
};

export type HomeworkTask = {
  kind: 'problem' | 'win' | 'save' | 'line' | 'ending';
  rules: Rules;
  side: Side;
  fen: Fen;
  moves: Move[];
  title: string;
};

export type Idea = {
  term: string;
  side: Side;
  ply: number | null;
  length: number;
  squares: Square[];
  text: string;
};

export type LastMove = Placement & Route;

export type LegalMove = {
  move: Move;
  fen: Fen;
  short: string;
  route: Square[];
  captured: Square[];
  crowns: boolean;
};

export type Lesson = {
  title: string;
  rules: Rules;
  fen: Fen;
  side: Side;
  kind: 'line' | 'cook' | 'avoid' | 'puzzle' | 'mistake';
  watch: boolean;
  reason: Reason | null;
  steps: LessonStep[];
};

export type LessonStep = {
  fen: Fen;
  move: Move;
  terms: string[];
  note: string | null;
  card: {
    key: string;
    state: 'new' | 'due' | 'learning' | 'mastered';
    cook: boolean;
    only: boolean;
  } | null;
  term_card: {
    key: string;
    answer: string;
    choices: string[];
  } | null;
};

/** what is thought of a move */
export type Mark = '' | '!' | '!!' | '!?' | '?!' | '?' | '??';

export type MatchScore = {
  points: number[];
  played: number;
  /** two more after each tie */
  games: number;
  winner: 'first' | 'second' | null;
  first_plays: Side;
};

/** a move with every landing square, such as 11-15 or 9x18x27 */
export type Move = string;

export type Piece = {
  square: Square;
  side: Side;
  king: boolean;
};

export type Placement = {
  fen: Fen;
  turn: Side;
  pieces: Piece[];
};

export type PlayView = {
  state: string;
  revision: number;
  rules: Rules;
  /** the start */
  fen: Fen;
  moves: ({
    move: string;
    missed: boolean;
    huffed: Square[];
  })[];
  turn: Side;
  last_by: Side;
  /** from 1, through all rematches */
  game: number;
  first_plays: Side;
  huff: boolean;
  /** while the opponent chooses */
  offenders: Square[];
  compelled: boolean;
  draw_offered_by: Side | null;
  clock: {
    call_at: number;
    lose_at: number;
    used: number;
    running_since: number | null;
  } | null;
  result: Result | null;
  outcome: string;
  pdn: string;
  score: MatchScore;
  match_over: boolean;
};

export type PlayedFinding = {
  kind: 'habit' | 'weakness';
  rules: Rules;
  games: number;
  move: Move;
  fen: Fen;
  /** the games that got there or, for an idea, that were reviewed */
  out_of: number;
  /** a game with that move */
  id: number;
  /** the moves before it */
  ply: number;
  /** the move is the costliest of its kind */
  idea?: boolean;
  mark?: Mark;
  best?: Move;
  title: string;
  note: string;
};

export type Preparation = {
  /** only with --stream */
  kind: 'report';
  side: Side;
  start: Fen;
  summary: string;
  sections: ({
    name: 'cooks' | 'habits' | 'ideas' | 'positions';
    heading: string;
    findings: (PlayedFinding | PreparedCook)[];
    /** why there are none */
    note: string | null;
  })[];
  html: string;
};

export type PreparedCook = {
  kind: 'cook';
  rules: Rules;
  /** that reached fen */
  games: number;
  move: Move;
  /** from the start of the game to fen */
  after: Move[];
  fen: Fen;
  moves: Move[];
  /** the chance of getting to fen */
  reach: number;
  /** from there */
  catch: number;
  turns: CookTurn[];
  level: number;
  pdn: string;
  title: string;
  note: string;
};

export type ProblemFinding = {
  /** of the solution's move, from 0 */
  index: number;
  kind: 'no-solution' | 'spoils' | 'missed-defence' | 'dual' | 'possible-dual' | 'stronger-defence' | 'idle';
  exact: boolean;
  /** to play there instead */
  moves: Move[];
  /** from the start */
  line: Move[];
  squares: Square[];
  text: string;
};

/** absent if there is no proof */
export type ProofSize = {
  pieces?: number;
  positions?: number;
  leaves?: number;
  king_moves?: number;
  could_be_drawn_by?: string | null;
};

export type RatedOpening = {
  moves: Move[];
  fen: Fen;
  /** in the 1950 book */
  name: string | null;
  /** the book's charts that have a line through it */
  leads_to: string[];
  score: Score;
  verdict: Verdict;
  balanced: boolean;
  best: Move;
  /** from 0 to 1 */
  danger: {
    black: number;
    white: number;
  };
};

export type Reason = {
  text: string;
  fen: Fen;
  line: Move[];
  term: string | null;
  sketch: Sketch;
};

export type Refusal = {
  line: number;
  /** of the move at fault */
  number: number;
  cause: string;
  repair?: {
    number: number;
    written: string;
    meant: string;
    /** the whole game */
    pdn: string;
  };
};

export type Remark = {
  kind: 'lesson' | 'opening' | 'outcome' | 'mistake' | 'better' | 'simpler' | 'praise';
  text: string;
  index: number;
  fen: Fen;
  line: Move[];
  term: string | null;
  sketch: Sketch;
};

/** who won */
export type Result = 'black' | 'white' | 'draw';

/** games, and how many of them had each result */
export type ResultCounts = {
  games: number;
  black: number;
  draws: number;
  white: number;
};

export type ReviewedMove = {
  move: Move;
  side: Side;
  fen: Fen;
  best: Move;
  /** for the side that moved */
  score: Score;
  best_score: Score;
  verdict: Verdict;
  best_verdict: Verdict;
  chance: number;
  depth: number;
  mark: Mark;
  terms: string[];
  remarks: Remark[];
};

export type Route = {
  move: Move;
  route: Square[];
  victims: Square[];
  crowns: boolean;
};

/** the name of a rule set */
export type Rules = string;

/** hundredths of a man for the side to move; beyond 10000 if exact */
export type Score = number;

/** a side */
export type Side = 'black' | 'white';

export type Sketch = {
  /** the moves of the line to play first */
  ply: number;
  rings: Square[];
  arrows: Square[][];
};

/** from 1 to 32 */
export type Square = number;

export type TableMove = TableValue & {
  move: Move;
};

/** what the endgame tables say */
export type TableValue = {
  verdict: Verdict;
  plies: number | null;
  progress: number | null;
  saved_by_count: boolean;
};

/** a game's PDN tags */
export type Tags = Record<string, string>;

export type Trap = {
  move: Move;
  chance: number;
  score: Score;
  punishment: Move[];
  term: string | null;
  note: string;
};

export type TreeAnswer = {
  pdn: string;
  at: number;
  title: string;
  rules: Rules;
  result: Result | null;
  tags: Tags;
  nodes: TreeNode[];
  rows: TreeRow[];
};

export type TreeAudit = {
  status: AuditStatus;
  ply: number;
  score: number;
  result?: Result;
  better?: string;
  play?: string;
};

export type TreeNode = {
  parent: number;
  ply: number;
  fen?: Fen;
  counts?: string;
  move?: Move;
  text?: string;
  mark?: Mark;
  star?: boolean;
  any?: boolean;
  before?: string;
  comment?: string;
  marked_before?: string;
  marked_comment?: string;
  terms?: string;
  players?: string;
  audit?: TreeAudit;
};

export type TreeRow = {
  name: string;
  fork: number;
  end: number;
  level: number;
  verdict: string;
  claim: Claim;
  note?: string;
  marked_note?: string;
  players?: string;
  provenance?: string;
  whole?: boolean;
  audit?: TreeAudit;
};

/** the exact value for the side to move */
export type Verdict = 'win' | 'loss' | 'draw' | 'unknown';

export type Worth = {
  outlook: 'win' | 'loss' | 'draw';
  exact: boolean;
  plies: number | null;
};

export interface Verbs {
  /** Find the best move in a position */
  'analyze': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** how many of the best moves to show */
      lines?: number | undefined;
      /** answer after each depth too; with no limit, go on until stopped */
      stream?: boolean | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
    };
    answer: {
      fen: Fen;
      best: Move | null;
      pv: Move[];
      score: Score;
      verdict: Verdict;
      limit_may_draw: boolean;
      depth: number;
      nodes: number;
      seconds: number;
      simd: string;
      lines: EngineLine[];
    };
  };
  /** Time the search on fixed positions */
  'bench': {
    args: {
      /** plies to search each position */
      depth?: number | undefined;
    };
    answer: {
      nodes: number;
      seconds: number;
      simd: string;
    };
  };
  /** List the book's charts */
  'book charts': {
    args: {
      /** the same, given as text */
      'book-text'?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
    };
    answer: {
      name: string;
      source: BookSource;
      fen: Fen;
      opening: string | null;
      lines: number;
      variations: number;
      /** how many variations the 1950 book had */
      printed: number | null;
    };
  };
  /** Find the variations that reach a position, by any order of moves */
  'book find': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** who steers for it, if not the side that it favours */
      side?: 'black' | 'white' | undefined;
      /** nodes for each move in judging the orders; 0 for none */
      'order-nodes'?: number | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
    };
    answer: {
      chart: string;
      variation: string;
      next: Move | null;
      source: BookSource;
      reversed: boolean;
      /** as printed */
      verdict: string;
      audit: AuditStatus;
      order: Move[];
      safe: boolean | null;
      steering: Side | null;
      escape: {
        ply: number;
        move: Move;
        score: Score;
      } | null;
    };
  };
  /** List the book's variations, with their verdicts and audit */
  'book lines': {
    args: {
      /** a chart or a variation, as in "Bristol V101" */
      name?: string | undefined;
      /** only the lines from this source */
      source?: 'user' | '1950' | 'engine' | undefined;
      /** only those with this audit */
      audit?: 'open' | 'supported' | 'doubted' | 'proved' | 'refuted' | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
    };
    answer: BookLine;
  };
  /** Show a chart or one variation, with its notes and audit */
  'book show': {
    args: {
      /** a chart or a variation, as in "Bristol V101" */
      name?: string | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
    };
    answer: BookLine;
  };
  /** Choose a move to play, at a level and in a style */
  'choose': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** from 1, a first-day beginner, to 10, full strength */
      level?: number | undefined;
      /** the playing style */
      style?: 'plain' | 'cook' | undefined;
      /** repeats the choices that are left to chance */
      seed?: number | undefined;
      /** search from the first move, without the opening book */
      'no-book'?: boolean | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
    };
    answer: {
      move: Move | null;
      /** after the move */
      fen: Fen;
      result: Result | null;
      score?: Score;
      book?: boolean;
      depth?: number;
      nodes?: number;
    };
  };
  /** Check the games in a file and write them in another form */
  'convert': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the rule set for games that name none, which is otherwise inferred */
      rules?: string | undefined;
      /** the file's encoding, such as koi8-r, which is otherwise detected */
      encoding?: string | undefined;
      /** change a mistyped move where just one change makes the game legal */
      repair?: boolean | undefined;
      /** keep a refused game up to its fault */
      partial?: boolean | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: {
      tags: Tags;
      rules: Rules;
      fen: Fen;
      /** the main line */
      moves: Move[];
      setups: ({
        after: number;
        fen: Fen;
      })[];
      final: Fen;
      result: Result | null;
      /** with --partial */
      refused?: Refusal;
      /** each path from the start to a leaf */
      lines: Move[][];
    };
  };
  /** Find safe lines in which the opponent can easily go wrong */
  'cooks': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the opponent's level */
      level?: number | undefined;
      /** the most moves of its own that a cook has */
      length?: number | undefined;
      /** how many cooks to give */
      count?: number | undefined;
      /** the lines kept at each move; more finds better */
      width?: number | undefined;
      /** play moves that are not in the book, wherever one is safe */
      new?: boolean | undefined;
      /** a cook by the side to move: find the way through it, and counter-cooks */
      against?: string | undefined;
      /** only rate how easily the side to move goes wrong here */
      danger?: boolean | undefined;
      /** give each cook as it is found, not in rank at the end */
      stream?: boolean | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
    };
    answer: Cook | Danger;
  };
  /** Draw a position as an SVG or PNG picture */
  'diagram': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the format */
      to?: 'svg' | 'png' | undefined;
      /** the colours, where newsprint is black and white */
      ink?: 'colour' | 'grey' | 'newsprint' | undefined;
      /** moves or pairs of squares to draw as arrows */
      arrows?: string | undefined;
      /** the words under the board, which otherwise say who moves */
      caption?: string | undefined;
      /** the width in pixels */
      size?: number | undefined;
      /** put Black at the bottom */
      flip?: boolean | undefined;
      /** leave out the squares' names */
      'no-numbers'?: boolean | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: {
      fen: Fen;
      svg: string;
    };
  };
  /** Judge a pupil's answer, and give the line to add to the review log */
  'drill answer': {
    args: {
      /** the card that was asked */
      card: string;
      /** the lesson's move or term */
      expected: string;
      /** the pupil's */
      given: string;
      /** a hint was taken, so the card counts as forgotten */
      hint?: boolean | undefined;
      /** the card is part of a cook */
      cook?: boolean | undefined;
      /** no other move than the lesson's may pass */
      only?: boolean | undefined;
      /** seconds since 1970 (default: the clock) */
      now?: number | undefined;
      /** for a first look at each move */
      nodes?: number | undefined;
    };
    answer: {
      outcome: 'right' | 'sound' | 'wrong';
      replay: boolean;
      /** a line for the log */
      review: string;
    };
  };
  /** Show the schedule of each card in a review log */
  'drill cards': {
    args: {
      /** reviews from `drill answer` and states from `drill cards`, one a line */
      log?: string | undefined;
    };
    answer: {
      key: string;
      phase: 'new' | 'learning' | 'review' | 'relearning';
      stability: number;
      difficulty: number;
      due: number;
      /** a line for the log, which stands for these reviews */
      state: string;
    };
  };
  /** Count the cards of the book, or of a file, and prepare the next lesson */
  'drill next': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the cards to ask, where new ones follow the due */
      mode?: 'due' | 'mistakes' | 'ahead' | undefined;
      /** only this chart */
      chart?: string | undefined;
      /** only this side's lessons */
      side?: 'black' | 'white' | undefined;
      /** the square names in a lesson's sentences */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** 1 for the next lesson; 0 for the counts alone */
      count?: number | undefined;
      /** reviews from `drill answer` and states from `drill cards`, one a line */
      log?: string | undefined;
      /** seconds since 1970 (default: the clock) */
      now?: number | undefined;
      /** for a first look at each move */
      nodes?: number | undefined;
    };
    answer: {
      counts: DeckCounts;
      next_due: number | null;
      lessons: Lesson[];
    };
  };
  /** Look an ending up: its exact value, each move's, and the best line */
  'endgame probe': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: TableValue & {
      fen: Fen;
      could_be_drawn_by: string | null;
      result: Result | null;
      count: number | null;
      best: Move | null;
      moves: TableMove[];
      pv: Move[];
    };
  };
  /** Count the wins, losses and draws in each class of ending */
  'endgame stats': {
    args: {
      /** count the tables of up to N pieces; all that are held by default */
      pieces?: number | undefined;
      /** the rule set */
      rules?: string | undefined;
    };
    answer: {
      /** Black's men and kings, then White's */
      material: number[];
      wins: number;
      losses: number;
      draws: number;
      longest_plies: number | null;
      longest_progress: number | null;
      longest_fen: Fen | null;
      verdict_bytes: number;
      distance_bytes: number;
    };
  };
  /** Name the ideas in a line in the players' own words */
  'explain': {
    args: {
      /** the moves to explain; without any, the formations */
      line?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: {
      fen: Fen;
      line: Move[];
      terms: string[];
      gives: number;
      takes: number;
      final: Fen;
      sequel: Move[];
      headline: string | null;
      ideas: Idea[];
    };
  };
  /** Remove games from your collection */
  'games delete': {
    args: {
      /** a game's number, from 'games find' */
      id?: readonly string[] | undefined;
      /** every game that matches the filters */
      all?: boolean | undefined;
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      deleted: number;
    };
  };
  /** Count the moves played from a position in your collection, with their results */
  'games explore': {
    args: {
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: ResultCounts & {
      fen: Fen;
      /** the most played first */
      moves: (ResultCounts & {
        move: Move;
        short: string;
      })[];
    };
  };
  /** Write games of your collection as PDN, with every tag, comment and variation */
  'games export': {
    args: {
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** only what was imported, without what was saved on the study page */
      imported?: boolean | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      id: number;
      pdn: string;
    };
  };
  /** List the games of your collection, the latest first */
  'games find': {
    args: {
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** how many to a page; 50 on a terminal, and otherwise all */
      limit?: number | undefined;
      /** which page */
      page?: number | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: CollectedGame & {
      /** how many match */
      total: number;
      /** the player's */
      side?: Side;
      /** steps along the main line to the position, or else the material */
      ply?: number;
    };
  };
  /** Add the games of files to your collection */
  'games import': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the rule set for games that name none, which is otherwise inferred */
      rules?: string | undefined;
      /** the file's encoding, such as koi8-r, which is otherwise detected */
      encoding?: string | undefined;
      /** change a mistyped move where just one change makes the game legal */
      repair?: boolean | undefined;
      /** keep a refused game up to its fault */
      partial?: boolean | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      added: number;
      duplicates: number;
      refused: number;
      /** the duplicates that brought new notes or tags */
      updated: number;
    };
  };
  /** Count two spellings of a name as one player */
  'games join': {
    args: {
      /** the other spelling */
      player: string;
      /** the name to list him under */
      to: string;
      /** take both as whole names, even if no game has them yet */
      'as-written'?: boolean | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      name: string;
      games: number;
    };
  };
  /** List the players in your collection, those with the most games first */
  'games players': {
    args: {
      /** only the names whose words start so */
      name?: string | undefined;
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** how many to a page; 50 on a terminal, and otherwise all */
      limit?: number | undefined;
      /** which page */
      page?: number | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      name: string;
      games: number;
      /** his games as Black */
      black: number;
      white: number;
      /** of most of his games */
      rules: Rules;
      /** the others that are joined to this */
      spellings: string[];
      /** how many players match */
      total: number;
    };
  };
  /** Part a spelling from the player to whom it was joined */
  'games separate': {
    args: {
      /** the spelling, in full */
      player: string;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      name: string;
    };
  };
  /** Write one game of your collection */
  'games show': {
    args: {
      /** the game's number, from 'games find' */
      id: number;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: CollectedGame & {
      pdn: string;
    };
  };
  /** Count the games of your collection by rule set, event and opening */
  'games summary': {
    args: {
      /** games of this player, by his name or the starts of its words */
      player?: string | undefined;
      /** the side that the player had */
      side?: 'black' | 'white' | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      games: number;
      first_year: number | null;
      last_year: number | null;
      rules: GameCount[];
      /** the 200 with most games */
      events: GameCount[];
      openings: GameCount[];
    };
  };
  /** Say who has the last move, by the book's two methods */
  'last-move': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: TableValue & {
      fen: Fen;
      holder: Side | null;
      reliable: boolean;
      exceptions: string[];
      system: Square[];
      counted: Square[];
      manning_off: {
        moves: Move[];
        final: Fen;
        last_mover: Side;
      } | null;
      exchanges: ({
        moves: Move[];
        holder: Side;
        changes: boolean;
        forced: boolean;
      })[];
    };
  };
  /** List the legal moves, or say how the game has ended */
  'moves': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: {
      fen: Fen;
      moves: LegalMove[];
      result: Result | null;
      drawn_by: string | null;
      /** the 13-count, if it is running */
      count: number | null;
    };
  };
  /** List the playable moves of a position in the engine's opening book */
  'openings show': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: {
      fen: Fen;
      moves: ({
        move: Move;
        score: Score;
      })[];
    };
  };
  /** Rate the openings of up to four plies, or draw a balanced one */
  'openings table': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the openings' length (default: one more than --moves has) */
      plies?: number | undefined;
      /** only those that favour neither side by more than 0.15 of a man */
      balanced?: boolean | undefined;
      /** draw one balanced opening of this many plies */
      ballot?: number | undefined;
      /** repeats the choices that are left to chance */
      seed?: number | undefined;
    };
    answer: RatedOpening;
  };
  /** The pieces, routes and counts of a position */
  'page board': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** a saved game in progress, in place of --fen and --moves */
      state?: string | undefined;
      /** a move to read: the answer has `tried` or `refusal` */
      try?: string | undefined;
    };
    answer: Placement & {
      labels: string[];
      mirrored: boolean;
      routes: Route[];
      last: LastMove | null;
      result: Result | null;
      drawn_by: string | null;
      ply: number;
      count: {
        side: Side;
        made: number;
        limit: number;
      } | null;
      tried?: Move;
      refusal?: string;
    };
  };
  /** The moves that the engine's book and the 1950 book have in a position */
  'page books': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: {
      move: Move;
      /** in the engine's book */
      score: Score | null;
      /** of the 1950 book */
      lines: number;
      /** that has most of them */
      chart: string | null;
      mark: Mark;
    };
  };
  /** The book's charts, as nodes and rows */
  'page chart': {
    args: {
      /** the chart to give whole, counting from 0 */
      index?: number | undefined;
    };
    answer: ChartEntry | TreeAnswer;
  };
  /** Bring a collection up to date with the saved games */
  'page collection': {
    args: {
      /** remove it all, as its profile is about to be deleted */
      erase?: boolean | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      erased: boolean;
    };
  };
  /** The games, charts or position in a file, each as PDN */
  'page games': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the rule set for games that name none, which is otherwise inferred */
      rules?: string | undefined;
      /** the file's encoding, such as koi8-r, which is otherwise detected */
      encoding?: string | undefined;
      /** change a mistyped move where just one change makes the game legal */
      repair?: boolean | undefined;
      /** keep a refused game up to its fault */
      partial?: boolean | undefined;
    };
    answer: {
      title: string;
      rules: Rules;
      assumption: string | null;
      refused?: Refusal;
      pdn: string;
    };
  };
  /** Write homework or a pupil's results as a link's code, or read one */
  'page homework': {
    args: {
      /** a link's code to read; without it, one is written */
      code?: string | undefined;
      /** of the homework */
      id?: number | undefined;
      /** of the homework, or with --outcomes of the pupil */
      name?: string | undefined;
      /** a task, as KIND RULES SIDE FEN MOVES|TITLE */
      task?: readonly string[] | undefined;
      /** for each task, 0 if not tried, 1 if missed, 2 if solved later and 3 if solved at once */
      outcomes?: string | undefined;
      /** tells him from others of his name */
      pupil?: number | undefined;
    };
    answer: {
      code?: string;
      homework?: Homework;
      results?: HomeworkResults;
    };
  };
  /** The best move in an ending, and a grade for another */
  'page judge': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** the move to grade */
      move?: string | undefined;
    };
    answer: {
      best: Move;
      worth: Worth;
      chosen: Worth;
      grade: 'best' | 'sound' | 'no-win' | 'loses';
    };
  };
  /** Write a game between friends as a link's code, or read one */
  'page link': {
    args: {
      /** a link's code to read; without it, one is written */
      code?: string | undefined;
      /** the saved game to send, or to compare the link with */
      state?: string | undefined;
      /** of the player who saved it: 0 made the first game's first move */
      seat?: number | undefined;
      /** of the match that is sent */
      id?: number | undefined;
      /** the player in seat 0 */
      first?: string | undefined;
      /** the other */
      second?: string | undefined;
    };
    answer: {
      code?: string;
      link?: GameLink;
    };
  };
  /** The places in the book's charts that have a position */
  'page places': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: {
      index: number;
      node: number;
      variation: string;
      reversed: boolean;
    };
  };
  /** Start a game in progress, or apply an event to one, and describe it */
  'page play': {
    args: {
      /** the saved game; without it, one starts from --fen and --moves */
      state?: string | undefined;
      /** of a new match */
      games?: number | undefined;
      /** a new game allows the huff */
      huff?: boolean | undefined;
      /** a new game has the book's time limits */
      timed?: boolean | undefined;
      /** what happens */
      event?: 'move' | 'huff' | 'compel' | 'stand' | 'clock' | 'pause' | 'resume' | 'take-back' | 'resign' | 'offer' | 'accept' | 'decline' | 'declare' | 'next' | undefined;
      /** of the state that it was meant for (default: this one) */
      revision?: number | undefined;
      /** who does it (default: the side to move) */
      side?: 'black' | 'white' | undefined;
      /** the move, the squares to huff, or the result and its reason */
      what?: string | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** seconds since 1970 */
      now?: number | undefined;
      /** play the missed capture, and any huff, that leads there */
      reached?: string | undefined;
      /** the player who makes the first game's first move */
      first?: string | undefined;
      /** the other */
      second?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: PlayView;
  };
  /** A start with odds, an ending to practise, or a last-move question */
  'page position': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** use endgame tables of at most N pieces; 0 for none */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** what to make */
      kind?: 'odds' | 'ending' | 'last-move' | undefined;
      /** picks among the random positions */
      seed?: number | undefined;
      /** men given as odds, or on each side in last-move */
      men?: number | undefined;
      /** who gives the odds */
      giver?: 'black' | 'white' | undefined;
      /** in an ending */
      'black-men'?: number | undefined;
      /** in an ending */
      'black-kings'?: number | undefined;
      /** in an ending */
      'white-men'?: number | undefined;
      /** in an ending */
      'white-kings'?: number | undefined;
    };
    answer: {
      fen: Fen;
    };
  };
  /** Change a game tree, and list its nodes and rows */
  'page tree': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the tree; without it, the game of --fen and --moves */
      pdn?: string | undefined;
      /** the node to change; the end of the main line by default */
      at?: number | undefined;
      /** set this position up after it, as in a huff */
      setup?: string | undefined;
      /** play these moves from it */
      play?: string | undefined;
      /** keep them out of the main line, as is always so in a finished game */
      aside?: boolean | undefined;
      /** replace its comment */
      comment?: string | undefined;
      /** add this to its comment, unless it is there */
      note?: string | undefined;
      /** how the note names squares, if not as the tree does */
      'note-names'?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** replace its mark: !, ?, ?? and so on, * or nothing */
      mark?: string | undefined;
      /** end a row of the chart on it, with this verdict */
      verdict?: string | undefined;
      /** make its line the main line */
      promote?: boolean | undefined;
      /** delete it and all that follows */
      cut?: boolean | undefined;
      /** set a tag */
      tag?: readonly string[] | undefined;
      /** set the result */
      result?: 'black' | 'white' | 'draw' | 'none' | undefined;
      /** give a problem the goal and credits that its heading states, as tags */
      heading?: boolean | undefined;
    };
    answer: TreeAnswer;
  };
  /** Count the move sequences of a given length */
  'perft': {
    args: {
      /** how many plies to count */
      depth: number;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
    };
    answer: {
      nodes: number;
      seconds: number;
    };
  };
  /** Find a player's habits and weaknesses, and cooks aimed at them */
  'prepare': {
    args: {
      /** the opponent, or enough of the name to tell who */
      player: string;
      /** that player's side (default: the one with more games) */
      side?: 'black' | 'white' | undefined;
      /** you are that player: give your own weaknesses, with advice */
      me?: boolean | undefined;
      /** give every habit and weakness, not only those that fit on two pages */
      all?: boolean | undefined;
      /** the most cooks to give */
      count?: number | undefined;
      /** the most moves of its own that a cook has */
      length?: number | undefined;
      /** the lines kept at each move; more finds better */
      width?: number | undefined;
      /** the player's level (default: fitted to the reviews) */
      level?: number | undefined;
      /** how many of the latest games to review */
      reviews?: number | undefined;
      /** moves to make in reviewing a position; a kept review with fewer is made again */
      'review-nodes'?: number | undefined;
      /** with --json, give the whole report each time that it changes */
      stream?: boolean | undefined;
      /** games against this player */
      opponent?: string | undefined;
      /** games of this event */
      event?: string | undefined;
      /** games of a year or of several, such as 1950 or 1950-1959 */
      year?: string | undefined;
      /** who won, where win and loss are the player's */
      result?: 'black' | 'white' | 'draw' | 'unfinished' | 'win' | 'loss' | undefined;
      /** games with this opening, by its tag or by the 1950 book */
      opening?: string | undefined;
      /** games that reach Black's men and kings, then White's, as in 0,3,0,1 */
      material?: string | undefined;
      /** games under this rule set */
      rules?: string | undefined;
      /** games that reach this position, by any order of moves */
      fen?: string | undefined;
      /** games that reach the position after these moves */
      moves?: string | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
    };
    answer: PlayedFinding | PreparedCook | Preparation;
  };
  /** Check a composed problem and its solution */
  'problem': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the composer's solution, with both sides' moves */
      line?: string | undefined;
      /** what the side to move must do (default: as the problem says, or win) */
      goal?: 'win' | 'save' | 'draw' | undefined;
      /** write puzzles, or a sheet to print, in place of the report */
      to?: 'pdn' | 'html' | undefined;
      /** the sheet's title */
      title?: string | undefined;
      /** the composer's name */
      composer?: string | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the file's encoding, such as koi8-r, which is otherwise detected */
      encoding?: string | undefined;
      /** change a mistyped move where just one change makes the game legal */
      repair?: boolean | undefined;
      /** keep a refused game up to its fault */
      partial?: boolean | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
    };
    answer: {
      tags: Tags;
      rules: Rules;
      fen: Fen;
      goal: 'win' | 'save';
      verdict: Verdict;
      sound: boolean;
      /** whether sound is certain */
      exact: boolean;
      keys: Move[];
      keys_exact: boolean;
      solution: Move[];
      flaws: ProblemFinding[];
      remarks: ProblemFinding[];
      /** as a puzzle, if the solution works */
      pdn: string | null;
    };
  };
  /** Give puzzles from the built-in set, or find them in games */
  'puzzles': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the built-in set, the book or self-play */
      from?: 'set' | 'book' | 'play' | undefined;
      /** only puzzles with this idea, such as stroke; may be repeated */
      term?: readonly string[] | undefined;
      /** only this grade, from 1 to 5, or a range such as 2-4 */
      grade?: string | undefined;
      /** only those with this goal */
      goal?: 'win' | 'save' | undefined;
      /** the most to give (default: all, or 9 on a sheet from the set) */
      count?: number | undefined;
      /** pass over this many first */
      skip?: number | undefined;
      /** search ready-made puzzles again, and report any that fail */
      check?: boolean | undefined;
      /** how many games of self-play */
      games?: number | undefined;
      /** the number of the first of them */
      seed?: number | undefined;
      /** the rule set for games that name none, which is otherwise inferred */
      rules?: string | undefined;
      /** the file's encoding, such as koi8-r, which is otherwise detected */
      encoding?: string | undefined;
      /** change a mistyped move where just one change makes the game legal */
      repair?: boolean | undefined;
      /** keep a refused game up to its fault */
      partial?: boolean | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
    };
    answer: {
      rules: Rules;
      fen: Fen;
      goal: 'win' | 'save';
      grade: number;
      terms: string[];
      solution: Move[];
      trap: Move[];
      source: string | null;
    };
  };
  /** List the opponent's choices after a capture was missed or left unfinished */
  'referee huff': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** what the player did, with every square landed on */
      move: string;
    };
    answer: {
      legal: boolean;
      stand?: Fen;
      captures?: Move[];
      huffs?: ({
        squares: Square[];
        fen: Fen;
      })[];
    };
  };
  /** Score a match between two people */
  'referee score': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the even number of games agreed */
      games?: number | undefined;
      /** black, white or draw for each game so far */
      results?: string | undefined;
    };
    answer: MatchScore;
  };
  /** Say when "Time" is called on this move, and when the game is lost */
  'referee time': {
    args: {
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** seconds since the turn began */
      elapsed?: number | undefined;
    };
    answer: {
      /** seconds */
      call_at: number;
      lose_at: number;
      state: 'thinking' | 'called' | 'lost';
    };
  };
  /** Add a line to your own charts, and write them out */
  'repertoire add': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the side that you play, which the chart then records */
      side?: 'black' | 'white' | undefined;
      /** the chart to add it to, or the name of a new one */
      chart?: string | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
    };
    answer: {
      /** moves that were new */
      added: number;
      /** the line's end, counting the chart's moves as PDN nests them, main line first */
      node: number;
      /** that chart */
      pdn: string;
    };
  };
  /** List the unsound moves of your own charts, and the replies that they lack */
  'repertoire check': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** the side that you play, if the chart does not say */
      side?: 'black' | 'white' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** whose collection, if the study page has several profiles */
      profile?: string | undefined;
    };
    answer: {
      kind: 'unsound' | 'hole';
      chart: string;
      /** as in repertoire add */
      node: number;
      /** that lead there */
      moves: Move[];
      fen: Fen;
      /** yours, or the missing reply */
      move: Move;
      /** from it */
      pv: Move[];
      /** for the side that makes it */
      score: Score;
      verdict: Verdict;
      best: Move;
      best_score: Score;
      sound: boolean;
      /** in which the reply was played */
      games: number;
      text: string;
    };
  };
  /** Mark the mistakes in games, and say what should have been played */
  'review': {
    args: {
      /** what a file would hold */
      text?: string | Uint8Array | undefined;
      /** write the coach's report, even into a pipe or a file */
      report?: boolean | undefined;
      /** the side that you had, so that the coach speaks to you and gives the game's lesson */
      side?: 'black' | 'white' | undefined;
      /** the format, where html is for printing and grid for a terminal */
      to?: 'pdn' | 'chart' | 'csv' | 'tsv' | 'html' | 'grid' | undefined;
      /** how squares are named */
      notation?: 'numeric' | 'algebraic' | 'jamaican' | undefined;
      /** the rule set */
      rules?: string | undefined;
      /** the position (default: the start); - reads one a line */
      fen?: string | undefined;
      /** moves played from that position first */
      moves?: string | undefined;
      /** moves a side with no capture and no man moved that draw; 0 for no limit */
      'king-moves'?: number | undefined;
      /** seconds to search a position */
      time?: number | undefined;
      /** plies to search */
      depth?: number | undefined;
      /** moves to make in searching a position */
      nodes?: number | undefined;
      /** threads; every core, or one if only --depth or --nodes is given */
      threads?: number | undefined;
      /** megabytes for the hash table */
      hash?: number | undefined;
      /** the largest endgame tables to use; 0 for no tables and no proofs */
      pieces?: number | undefined;
      /** megabytes for the tables' blocks; a server keeps its own size */
      cache?: number | undefined;
      /** the same, given as text */
      'book-text'?: string | undefined;
      /** the same, given as text */
      'repertoire-text'?: string | undefined;
    };
    answer: {
      tags: Tags;
      rules: Rules;
      fen: Fen;
      result: Result | null;
      opening: {
        name: string | null;
        reversed: boolean;
        plies: number;
        chart: string;
        variation: string;
      } | null;
      decisive: number | null;
      summary: Remark[];
      moves: ReviewedMove[];
    };
  };
  /** Change the user's records: all of them, or none if one is not as expected */
  'store commit': {
    args: {
      /** whose record it is */
      profile?: readonly string[] | undefined;
      /** such as game or review */
      kind?: readonly string[] | undefined;
      /** which of that kind */
      id?: readonly string[] | undefined;
      /** in a JSON body, the changes, each an object of the other fields */
      change?: readonly string[] | undefined;
      /** the version that must be there now; none by default */
      expected?: readonly string[] | undefined;
      /** the new version */
      saved?: readonly string[] | undefined;
      /** the versions that it replaces */
      earlier?: readonly string[] | undefined;
      /** what it holds; without this the record is removed */
      text?: readonly string[] | undefined;
    };
    answer: {
      committed: boolean;
    };
  };
  /** Count the user's records of one kind */
  'store count': {
    args: {
      /** whose records they are */
      profile: string;
      /** such as game or review */
      kind: string;
    };
    answer: {
      count: number;
    };
  };
  /** Give the user's records whose key starts so */
  'store read': {
    args: {
      /** whose record it is */
      profile?: readonly string[] | undefined;
      /** such as game or review */
      kind?: readonly string[] | undefined;
      /** which of that kind */
      id?: readonly string[] | undefined;
    };
    answer: {
      profile: string;
      kind: string;
      id: string;
      saved: number;
      earlier: string;
      text: string;
    };
  };
  /** A glossary of the players' words, with a diagram for each */
  'terms': {
    args: {
      /** one term (default: all) */
      term?: string | undefined;
      /** leave out the diagrams */
      brief?: boolean | undefined;
    };
    answer: {
      term: string;
      aliases: string;
      meaning: string;
      /** only `review` names it */
      cause: boolean;
      fen: Fen;
      line: Move[];
      squares: Square[];
    };
  };
}

export type Verb = keyof Verbs;
export type Args<V extends Verb> = Verbs[V]['args'];
/** One line of a verb's answer. */
export type Answer<V extends Verb> = Verbs[V]['answer'];

/** The RequestQueue of src/requests/wire.h, where it is not 0, the quick one. */
export const QUEUES: Partial<Record<string, number>> = {
  'analyze': 2,
  'bench': 2,
  'choose': 1,
  'cooks': 2,
  'drill answer': 1,
  'drill next': 1,
  'page judge': 1,
  'perft': 2,
  'prepare': 2,
  'problem': 2,
  'puzzles': 2,
  'repertoire check': 2,
  'review': 2,
};

/** The verbs that wait for the endgame tables to be downloaded. */
export const TABLE_READERS: readonly string[] = [
  'analyze',
  'bench',
  'choose',
  'cooks',
  'drill answer',
  'drill next',
  'endgame probe',
  'endgame stats',
  'page judge',
  'page position',
  'perft',
  'prepare',
  'problem',
  'puzzles',
  'repertoire check',
  'review',
];

/** The verbs that read or change a profile's collection of games. */
export const COLLECTION_VERBS: readonly string[] = [
  'games delete',
  'games explore',
  'games export',
  'games find',
  'games import',
  'games join',
  'games players',
  'games separate',
  'games show',
  'games summary',
  'page collection',
  'prepare',
  'repertoire check',
];
