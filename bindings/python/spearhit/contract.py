# flake8: noqa
# Generated from the verbs' declarations by `cmake --build build --target contract`.
from __future__ import annotations

from os import PathLike
from threading import Event
from typing import TYPE_CHECKING, Any, Callable, Literal, Sequence, TypedDict, Union, overload

if TYPE_CHECKING:
    from typing_extensions import NotRequired

GameArguments = TypedDict("GameArguments",
                          {"rules": "str | None", "fen": "str | None", "moves": str})
AuditFinding = TypedDict('AuditFinding', {'method': 'str', 'black_score': 'int', 'nodes': 'int', 'ply': 'Union[int, None]', 'played': 'Union[Move, None]', 'better': 'list[str]', 'play': 'list[str]', 'command': 'Union[str, None]', 'text': 'str'})
AuditStatus = Union[Literal['open'], Literal['supported'], Literal['doubted'], Literal['proved'], Literal['refuted']]
BookLineMarks = TypedDict('BookLineMarks', {'ply': 'int', 'star': 'bool', 'mark': 'Mark'})
BookLine = TypedDict('BookLine', {'chart': 'str', 'variation': 'str', 'source': 'BookSource', 'rules': 'Rules', 'fen': 'Fen', 'moves': 'list[Move]', 'verdict': 'str', 'audit': 'AuditStatus', 'finding': 'Union[AuditFinding, None]', 'kind': 'str', 'complete': 'bool', 'finishes': 'Union[str, None]', 'provenance': 'Union[str, None]', 'repairs': 'list[str]', 'players': 'list[str]', 'note': 'Union[str, None]', 'marks': 'list[BookLineMarks]'})
BookSource = Union[Literal['user'], Literal['1950'], Literal['engine']]
Bounds = TypedDict('Bounds', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict'})
ChartEntryRows = TypedDict('ChartEntryRows', {'name': 'str', 'players': 'NotRequired[str]'})
ChartEntry = TypedDict('ChartEntry', {'name': 'str', 'source': 'BookSource', 'rows': 'list[ChartEntryRows]'})
Claim = Union[Literal[''], Literal['BW'], Literal['WW'], Literal['BBest'], Literal['WBest'], Literal['Even'], Literal['Draw']]
Cook = TypedDict('Cook', {'kind': "Union[Literal['cook'], Literal['counter-cook'], Literal['defence']]", 'after': 'list[Move]', 'fen': 'Fen', 'moves': 'list[Move]', 'catch': 'float', 'turns': 'list[CookTurn]'})
CookTurn = TypedDict('CookTurn', {'fen': 'Fen', 'legal': 'int', 'safe': 'list[Move]', 'doubtful': 'list[Move]', 'score': 'Score', 'risk': 'float', 'note': 'str', 'traps': 'list[Trap]', 'book': 'bool'})
Danger = TypedDict('Danger', {'fen': 'Fen', 'legal': 'int', 'safe': 'list[Move]', 'doubtful': 'list[Move]', 'score': 'Score', 'risk': 'float', 'note': 'str', 'traps': 'list[Trap]'})
DeckCounts = TypedDict('DeckCounts', {'new': 'int', 'due': 'int', 'learning': 'int', 'mastered': 'int', 'total': 'int', 'mistakes': 'int'})
EngineLine = TypedDict('EngineLine', {'move': 'Move', 'pv': 'list[Move]', 'score': 'Score', 'verdict': 'Verdict'})
Fen = str
GameLink = TypedDict('GameLink', {'id': 'int', 'sender': 'int', 'first': 'str', 'second': 'str', 'state': 'str', 'relation': "Union[Literal['new'], Literal['same'], Literal['old'], Literal['ahead'], Literal['disagrees']]"})
Idea = TypedDict('Idea', {'term': 'str', 'side': 'Side', 'ply': 'Union[int, None]', 'length': 'int', 'squares': 'list[Square]', 'text': 'str'})
LastMove = TypedDict('LastMove', {'fen': 'Fen', 'turn': 'Side', 'pieces': 'list[Piece]', 'move': 'Move', 'route': 'list[Square]', 'victims': 'list[Square]', 'crowns': 'bool'})
LegalMove = TypedDict('LegalMove', {'move': 'Move', 'fen': 'Fen', 'short': 'str', 'route': 'list[Square]', 'captured': 'list[Square]', 'crowns': 'bool'})
Lesson = TypedDict('Lesson', {'title': 'str', 'rules': 'Rules', 'fen': 'Fen', 'side': 'Side', 'kind': "Union[Literal['line'], Literal['cook'], Literal['avoid'], Literal['puzzle'], Literal['mistake']]", 'watch': 'bool', 'reason': 'Union[Reason, None]', 'steps': 'list[LessonStep]'})
LessonStepCard = TypedDict('LessonStepCard', {'key': 'str', 'state': "Union[Literal['new'], Literal['due'], Literal['learning'], Literal['mastered']]", 'cook': 'bool', 'only': 'bool'})
LessonStepTermCard = TypedDict('LessonStepTermCard', {'key': 'str', 'answer': 'str', 'choices': 'list[str]'})
LessonStep = TypedDict('LessonStep', {'fen': 'Fen', 'move': 'Move', 'terms': 'list[str]', 'note': 'Union[str, None]', 'card': 'Union[LessonStepCard, None]', 'term_card': 'Union[LessonStepTermCard, None]'})
Mark = Union[Literal[''], Literal['!'], Literal['!!'], Literal['!?'], Literal['?!'], Literal['?'], Literal['??']]
MatchScore = TypedDict('MatchScore', {'points': 'list[float]', 'played': 'int', 'games': 'int', 'winner': "Union[Literal['first'], Literal['second'], None]", 'first_plays': 'Side'})
Move = str
Piece = TypedDict('Piece', {'square': 'Square', 'side': 'Side', 'king': 'bool'})
Placement = TypedDict('Placement', {'fen': 'Fen', 'turn': 'Side', 'pieces': 'list[Piece]'})
PlayViewMoves = TypedDict('PlayViewMoves', {'move': 'str', 'missed': 'bool', 'huffed': 'list[Square]'})
PlayViewClock = TypedDict('PlayViewClock', {'call_at': 'int', 'lose_at': 'int', 'used': 'int', 'running_since': 'Union[int, None]'})
PlayView = TypedDict('PlayView', {'state': 'str', 'revision': 'int', 'rules': 'Rules', 'fen': 'Fen', 'moves': 'list[PlayViewMoves]', 'turn': 'Side', 'last_by': 'Side', 'game': 'int', 'first_plays': 'Side', 'huff': 'bool', 'offenders': 'list[Square]', 'compelled': 'bool', 'draw_offered_by': 'Union[Side, None]', 'clock': 'Union[PlayViewClock, None]', 'result': 'Union[Result, None]', 'outcome': 'str', 'pdn': 'str', 'score': 'MatchScore', 'match_over': 'bool'})
ProofSize = TypedDict('ProofSize', {'pieces': 'NotRequired[int]', 'positions': 'NotRequired[int]', 'leaves': 'NotRequired[int]', 'king_moves': 'NotRequired[int]', 'could_be_drawn_by': 'NotRequired[Union[str, None]]'})
Reason = TypedDict('Reason', {'text': 'str', 'fen': 'Fen', 'line': 'list[Move]', 'term': 'Union[str, None]', 'sketch': 'Sketch'})
RefusalRepair = TypedDict('RefusalRepair', {'number': 'int', 'written': 'str', 'meant': 'str', 'pdn': 'str'})
Refusal = TypedDict('Refusal', {'line': 'int', 'number': 'int', 'cause': 'str', 'repair': 'NotRequired[RefusalRepair]'})
Remark = TypedDict('Remark', {'kind': "Union[Literal['lesson'], Literal['opening'], Literal['outcome'], Literal['mistake'], Literal['better'], Literal['simpler'], Literal['praise']]", 'text': 'str', 'index': 'int', 'fen': 'Fen', 'line': 'list[Move]', 'term': 'Union[str, None]', 'sketch': 'Sketch'})
Result = Union[Literal['black'], Literal['white'], Literal['draw']]
ReviewedMove = TypedDict('ReviewedMove', {'move': 'Move', 'side': 'Side', 'fen': 'Fen', 'best': 'Move', 'score': 'Score', 'best_score': 'Score', 'verdict': 'Verdict', 'best_verdict': 'Verdict', 'chance': 'float', 'depth': 'int', 'mark': 'Mark', 'terms': 'list[str]', 'remarks': 'list[Remark]'})
Route = TypedDict('Route', {'move': 'Move', 'route': 'list[Square]', 'victims': 'list[Square]', 'crowns': 'bool'})
Rules = str
Score = int
Side = Union[Literal['black'], Literal['white']]
Sketch = TypedDict('Sketch', {'ply': 'int', 'rings': 'list[Square]', 'arrows': 'list[list[Square]]'})
Square = int
TableMove = TypedDict('TableMove', {'verdict': 'Verdict', 'plies': 'Union[int, None]', 'progress': 'Union[int, None]', 'saved_by_count': 'bool', 'move': 'Move'})
TableValue = TypedDict('TableValue', {'verdict': 'Verdict', 'plies': 'Union[int, None]', 'progress': 'Union[int, None]', 'saved_by_count': 'bool'})
Tags = dict[str, str]
Trap = TypedDict('Trap', {'move': 'Move', 'chance': 'float', 'score': 'Score', 'punishment': 'list[Move]', 'term': 'Union[str, None]', 'note': 'str'})
TreeAnswer = TypedDict('TreeAnswer', {'pdn': 'str', 'at': 'int', 'title': 'str', 'rules': 'Rules', 'result': 'Union[Result, None]', 'tags': 'Tags', 'nodes': 'list[TreeNode]', 'rows': 'list[TreeRow]'})
TreeAudit = TypedDict('TreeAudit', {'status': 'AuditStatus', 'ply': 'int', 'score': 'int', 'result': 'NotRequired[Result]', 'better': 'NotRequired[str]', 'play': 'NotRequired[str]'})
TreeNode = TypedDict('TreeNode', {'parent': 'int', 'ply': 'int', 'fen': 'NotRequired[Fen]', 'move': 'NotRequired[Move]', 'text': 'NotRequired[str]', 'mark': 'NotRequired[Mark]', 'star': 'NotRequired[bool]', 'any': 'NotRequired[bool]', 'before': 'NotRequired[str]', 'comment': 'NotRequired[str]', 'marked_before': 'NotRequired[str]', 'marked_comment': 'NotRequired[str]', 'terms': 'NotRequired[str]', 'players': 'NotRequired[str]', 'audit': 'NotRequired[TreeAudit]'})
TreeRow = TypedDict('TreeRow', {'name': 'str', 'fork': 'int', 'end': 'int', 'level': 'int', 'verdict': 'str', 'claim': 'Claim', 'note': 'NotRequired[str]', 'marked_note': 'NotRequired[str]', 'players': 'NotRequired[str]', 'provenance': 'NotRequired[str]', 'whole': 'NotRequired[bool]', 'audit': 'NotRequired[TreeAudit]'})
Verdict = Union[Literal['win'], Literal['loss'], Literal['draw'], Literal['unknown']]
Worth = TypedDict('Worth', {'outlook': "Union[Literal['win'], Literal['loss'], Literal['draw']]", 'exact': 'bool', 'plies': 'Union[int, None]'})
AnalyzeAnswer = TypedDict('AnalyzeAnswer', {'fen': 'Fen', 'best': 'Union[Move, None]', 'pv': 'list[Move]', 'score': 'Score', 'verdict': 'Verdict', 'limit_may_draw': 'bool', 'depth': 'int', 'nodes': 'int', 'seconds': 'float', 'simd': 'str', 'lines': 'list[EngineLine]'})
BenchAnswer = TypedDict('BenchAnswer', {'nodes': 'int', 'seconds': 'float', 'simd': 'str'})
BookAuditAnswer = TypedDict('BookAuditAnswer', {'chart': 'str', 'variation': 'str', 'verdict': 'str', 'checked': "Union[Literal['verdict'], Literal['star']]", 'audit': 'AuditStatus', 'finding': 'Union[AuditFinding, None]'})
BookChartsAnswer = TypedDict('BookChartsAnswer', {'name': 'str', 'source': 'BookSource', 'fen': 'Fen', 'opening': 'Union[str, None]', 'lines': 'int', 'variations': 'int', 'printed': 'Union[int, None]'})
BookFindAnswerEscape = TypedDict('BookFindAnswerEscape', {'ply': 'int', 'move': 'Move', 'score': 'Score'})
BookFindAnswer = TypedDict('BookFindAnswer', {'chart': 'str', 'variation': 'str', 'next': 'Union[Move, None]', 'source': 'BookSource', 'reversed': 'bool', 'verdict': 'str', 'audit': 'AuditStatus', 'order': 'list[Move]', 'safe': 'Union[bool, None]', 'steering': 'Union[Side, None]', 'escape': 'Union[BookFindAnswerEscape, None]'})
BookProveAnswer = TypedDict('BookProveAnswer', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict', 'chart': 'str', 'variation': 'str', 'claim': 'Claim', 'audit': 'AuditStatus', 'fen': 'Fen', 'nodes': 'int', 'won_after': 'Union[list[Move], None]', 'losing_move': 'bool'})
BookRegrowAnswer = TypedDict('BookRegrowAnswer', {'finished': 'int', 'added': 'int'})
CampaignRunAnswer = TypedDict('CampaignRunAnswer', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict', 'pieces': 'NotRequired[int]', 'positions': 'NotRequired[int]', 'leaves': 'NotRequired[int]', 'king_moves': 'NotRequired[int]', 'could_be_drawn_by': 'NotRequired[Union[str, None]]', 'fen': 'Fen', 'nodes': 'int', 'seconds': 'float', 'jobs': 'int', 'workers': 'int', 'total_nodes': 'int', 'total_jobs': 'int'})
CampaignSurveyAnswer = TypedDict('CampaignSurveyAnswer', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict', 'moves': 'list[Move]', 'fen': 'Fen', 'status': "Union[Literal['estimated'], Literal['proved']]", 'score': 'Score', 'nodes': 'int'})
CheckProofAnswer1 = TypedDict('CheckProofAnswer1', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict', 'pieces': 'NotRequired[int]', 'positions': 'NotRequired[int]', 'leaves': 'NotRequired[int]', 'king_moves': 'NotRequired[int]', 'could_be_drawn_by': 'NotRequired[Union[str, None]]', 'valid': 'bool', 'fen': 'Fen', 'claim': 'str', 'rules': 'Rules', 'nodes': 'int', 'seconds': 'float'})
CheckProofAnswer2 = TypedDict('CheckProofAnswer2', {'valid': 'bool', 'fen': 'Union[Fen, None]', 'claim': 'Union[str, None]', 'flaw': 'Union[str, None]', 'at': 'Union[Fen, None]', 'error': 'str'})
ChooseAnswer = TypedDict('ChooseAnswer', {'move': 'Union[Move, None]', 'fen': 'Fen', 'result': 'Union[Result, None]', 'score': 'NotRequired[Score]', 'book': 'NotRequired[bool]', 'depth': 'NotRequired[int]', 'nodes': 'NotRequired[int]'})
ConvertAnswerSetups = TypedDict('ConvertAnswerSetups', {'after': 'int', 'fen': 'Fen'})
ConvertAnswer = TypedDict('ConvertAnswer', {'tags': 'Tags', 'rules': 'Rules', 'fen': 'Fen', 'moves': 'list[Move]', 'setups': 'list[ConvertAnswerSetups]', 'final': 'Fen', 'result': 'Union[Result, None]', 'refused': 'NotRequired[Refusal]', 'lines': 'list[list[Move]]'})
DiagramAnswer = TypedDict('DiagramAnswer', {'fen': 'Fen', 'svg': 'str'})
DrillAnswerAnswer = TypedDict('DrillAnswerAnswer', {'outcome': "Union[Literal['right'], Literal['sound'], Literal['wrong']]", 'replay': 'bool', 'review': 'str'})
DrillCardsAnswer = TypedDict('DrillCardsAnswer', {'key': 'str', 'phase': "Union[Literal['new'], Literal['learning'], Literal['review'], Literal['relearning']]", 'stability': 'float', 'difficulty': 'float', 'due': 'int', 'state': 'str'})
DrillNextAnswer = TypedDict('DrillNextAnswer', {'counts': 'DeckCounts', 'next_due': 'Union[int, None]', 'lessons': 'list[Lesson]'})
EndgameBuildAnswer = TypedDict('EndgameBuildAnswer', {'positions': 'int', 'seconds': 'float', 'classes': 'int', 'built_classes': 'int', 'built_positions': 'int'})
EndgameProbeAnswer = TypedDict('EndgameProbeAnswer', {'verdict': 'Verdict', 'plies': 'Union[int, None]', 'progress': 'Union[int, None]', 'saved_by_count': 'bool', 'fen': 'Fen', 'could_be_drawn_by': 'Union[str, None]', 'result': 'Union[Result, None]', 'count': 'Union[int, None]', 'best': 'Union[Move, None]', 'moves': 'list[TableMove]', 'pv': 'list[Move]'})
EndgameStatsAnswer = TypedDict('EndgameStatsAnswer', {'material': 'list[int]', 'wins': 'int', 'losses': 'int', 'draws': 'int', 'longest_plies': 'Union[int, None]', 'longest_progress': 'Union[int, None]', 'longest_fen': 'Union[Fen, None]', 'verdict_bytes': 'int', 'distance_bytes': 'int'})
EndgameVerifyAnswer = TypedDict('EndgameVerifyAnswer', {'positions': 'int', 'errors': 'int', 'classes': 'int', 'skipped_classes': 'int', 'seconds': 'float'})
ExplainAnswer = TypedDict('ExplainAnswer', {'fen': 'Fen', 'line': 'list[Move]', 'terms': 'list[str]', 'gives': 'int', 'takes': 'int', 'final': 'Fen', 'sequel': 'list[Move]', 'headline': 'Union[str, None]', 'ideas': 'list[Idea]'})
LastMoveAnswerManningOff = TypedDict('LastMoveAnswerManningOff', {'moves': 'list[Move]', 'final': 'Fen', 'last_mover': 'Side'})
LastMoveAnswerExchanges = TypedDict('LastMoveAnswerExchanges', {'moves': 'list[Move]', 'holder': 'Side', 'changes': 'bool', 'forced': 'bool'})
LastMoveAnswer = TypedDict('LastMoveAnswer', {'verdict': 'Verdict', 'plies': 'Union[int, None]', 'progress': 'Union[int, None]', 'saved_by_count': 'bool', 'fen': 'Fen', 'holder': 'Union[Side, None]', 'reliable': 'bool', 'exceptions': 'list[str]', 'system': 'list[Square]', 'counted': 'list[Square]', 'manning_off': 'Union[LastMoveAnswerManningOff, None]', 'exchanges': 'list[LastMoveAnswerExchanges]'})
MovesAnswer = TypedDict('MovesAnswer', {'fen': 'Fen', 'moves': 'list[LegalMove]', 'result': 'Union[Result, None]', 'drawn_by': 'Union[str, None]', 'count': 'Union[int, None]'})
OpeningsGrowAnswer = TypedDict('OpeningsGrowAnswer', {'positions': 'int', 'seconds': 'float'})
OpeningsShowAnswerMoves = TypedDict('OpeningsShowAnswerMoves', {'move': 'Move', 'score': 'Score'})
OpeningsShowAnswer = TypedDict('OpeningsShowAnswer', {'fen': 'Fen', 'moves': 'list[OpeningsShowAnswerMoves]'})
PerftAnswer = TypedDict('PerftAnswer', {'nodes': 'int', 'seconds': 'float'})
ProveAnswer = TypedDict('ProveAnswer', {'verdict': 'Verdict', 'at_least': 'Verdict', 'at_most': 'Verdict', 'pieces': 'NotRequired[int]', 'positions': 'NotRequired[int]', 'leaves': 'NotRequired[int]', 'king_moves': 'NotRequired[int]', 'could_be_drawn_by': 'NotRequired[Union[str, None]]', 'fen': 'Fen', 'best': 'Union[Move, None]', 'nodes': 'int', 'seconds': 'float', 'resumed': 'bool'})
PuzzlesAnswer = TypedDict('PuzzlesAnswer', {'rules': 'Rules', 'fen': 'Fen', 'goal': "Union[Literal['win'], Literal['save']]", 'grade': 'int', 'terms': 'list[str]', 'solution': 'list[Move]', 'trap': 'list[Move]', 'source': 'Union[str, None]'})
RefereeHuffAnswerHuffs = TypedDict('RefereeHuffAnswerHuffs', {'squares': 'list[Square]', 'fen': 'Fen'})
RefereeHuffAnswer = TypedDict('RefereeHuffAnswer', {'legal': 'bool', 'stand': 'NotRequired[Fen]', 'captures': 'NotRequired[list[Move]]', 'huffs': 'NotRequired[list[RefereeHuffAnswerHuffs]]'})
RefereeTimeAnswer = TypedDict('RefereeTimeAnswer', {'call_at': 'int', 'lose_at': 'int', 'state': "Union[Literal['thinking'], Literal['called'], Literal['lost']]"})
RepertoireAddAnswer = TypedDict('RepertoireAddAnswer', {'added': 'int', 'node': 'int', 'pdn': 'str'})
RepertoireCheckAnswer = TypedDict('RepertoireCheckAnswer', {'kind': "Union[Literal['unsound'], Literal['hole']]", 'chart': 'str', 'node': 'int', 'moves': 'list[Move]', 'fen': 'Fen', 'move': 'Move', 'pv': 'list[Move]', 'score': 'Score', 'verdict': 'Verdict', 'best': 'Move', 'best_score': 'Score', 'sound': 'bool', 'games': 'int', 'text': 'str'})
ReviewAnswerOpening = TypedDict('ReviewAnswerOpening', {'name': 'Union[str, None]', 'reversed': 'bool', 'plies': 'int', 'chart': 'str', 'variation': 'str'})
ReviewAnswer = TypedDict('ReviewAnswer', {'tags': 'Tags', 'rules': 'Rules', 'fen': 'Fen', 'result': 'Union[Result, None]', 'opening': 'Union[ReviewAnswerOpening, None]', 'decisive': 'Union[int, None]', 'summary': 'list[Remark]', 'moves': 'list[ReviewedMove]'})
TermsAnswer = TypedDict('TermsAnswer', {'term': 'str', 'aliases': 'str', 'meaning': 'str', 'cause': 'bool', 'fen': 'Fen', 'line': 'list[Move]', 'squares': 'list[Square]'})


class TypedVerbs:
    @overload
    def ask(self, verb: Literal['analyze'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., lines: int | None = ..., stream: bool | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., on_line: Callable[[AnalyzeAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[AnalyzeAnswer]: ...
    @overload
    def ask(self, verb: Literal['bench'], /, *, depth: int | None = ..., on_line: Callable[[BenchAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BenchAnswer]: ...
    @overload
    def ask(self, verb: Literal['book audit'], /, *, name: str | None = ..., nodes: int | None = ..., save: str | PathLike[str] | None = ..., report: bool | None = ..., threads: int | None = ..., pieces: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., rules: str | None = ..., on_line: Callable[[BookAuditAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookAuditAnswer]: ...
    @overload
    def ask(self, verb: Literal['book charts'], /, *, book: str | PathLike[str] | None = ..., book_text: str | None = ..., rules: str | None = ..., on_line: Callable[[BookChartsAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookChartsAnswer]: ...
    @overload
    def ask(self, verb: Literal['book find'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., side: Literal['black', 'white'] | None = ..., order_nodes: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., on_line: Callable[[BookFindAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookFindAnswer]: ...
    @overload
    def ask(self, verb: Literal['book lines'], /, *, name: str | None = ..., source: Literal['user', '1950', 'engine'] | None = ..., audit: Literal['open', 'supported', 'doubted', 'proved', 'refuted'] | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., rules: str | None = ..., on_line: Callable[[BookLine], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookLine]: ...
    @overload
    def ask(self, verb: Literal['book prove'], /, *, name: str | None = ..., time: float | None = ..., nodes: int | None = ..., back: int | None = ..., audit: str | PathLike[str] | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., depth: int | None = ..., threads: int | None = ..., pieces: int | None = ..., memory: int | None = ..., on_line: Callable[[BookProveAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookProveAnswer]: ...
    @overload
    def ask(self, verb: Literal['book regrow'], /, *, save: str | PathLike[str], nodes: int | None = ..., threads: int | None = ..., pieces: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., rules: str | None = ..., on_line: Callable[[BookRegrowAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookRegrowAnswer]: ...
    @overload
    def ask(self, verb: Literal['book show'], /, *, name: str | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., rules: str | None = ..., on_line: Callable[[BookLine], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[BookLine]: ...
    @overload
    def ask(self, verb: Literal['campaign run'], /, *, out: str | PathLike[str] | None = ..., job_nodes: int | None = ..., threads: int | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., time: float | None = ..., nodes: int | None = ..., depth: int | None = ..., pieces: int | None = ..., memory: int | None = ..., on_line: Callable[[CampaignRunAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[CampaignRunAnswer]: ...
    @overload
    def ask(self, verb: Literal['campaign survey'], /, *, plies: int | None = ..., time: float | None = ..., nodes: int | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., depth: int | None = ..., threads: int | None = ..., pieces: int | None = ..., memory: int | None = ..., on_line: Callable[[CampaignSurveyAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[CampaignSurveyAnswer]: ...
    @overload
    def ask(self, verb: Literal['check-proof'], /, *, save: str | PathLike[str] | None = ..., king_moves: int | None = ..., memory: int | None = ..., text: str | bytes | None = ..., on_line: Callable[[Union[CheckProofAnswer1, CheckProofAnswer2]], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[Union[CheckProofAnswer1, CheckProofAnswer2]]: ...
    @overload
    def ask(self, verb: Literal['choose'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., level: int | None = ..., style: Literal['plain', 'cook'] | None = ..., seed: int | None = ..., no_book: bool | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., on_line: Callable[[ChooseAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[ChooseAnswer]: ...
    @overload
    def ask(self, verb: Literal['convert'], /, *, rules: str | None = ..., encoding: str | None = ..., repair: bool | None = ..., partial: bool | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., text: str | bytes | None = ..., on_line: Callable[[ConvertAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[ConvertAnswer]: ...
    @overload
    def ask(self, verb: Literal['cooks'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., level: int | None = ..., length: int | None = ..., count: int | None = ..., width: int | None = ..., new: bool | None = ..., against: str | None = ..., danger: bool | None = ..., stream: bool | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., on_line: Callable[[Union[Cook, Danger]], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[Union[Cook, Danger]]: ...
    @overload
    def ask(self, verb: Literal['diagram'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., to: Literal['svg', 'png'] | None = ..., ink: Literal['colour', 'grey', 'newsprint'] | None = ..., arrows: str | None = ..., caption: str | None = ..., size: int | None = ..., flip: bool | None = ..., no_numbers: bool | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., on_line: Callable[[DiagramAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[DiagramAnswer]: ...
    @overload
    def ask(self, verb: Literal['drill answer'], /, *, card: str, expected: str, given: str, hint: bool | None = ..., cook: bool | None = ..., only: bool | None = ..., now: float | None = ..., nodes: int | None = ..., on_line: Callable[[DrillAnswerAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[DrillAnswerAnswer]: ...
    @overload
    def ask(self, verb: Literal['drill cards'], /, *, log: str | None = ..., on_line: Callable[[DrillCardsAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[DrillCardsAnswer]: ...
    @overload
    def ask(self, verb: Literal['drill next'], /, *, mode: Literal['due', 'mistakes', 'ahead'] | None = ..., chart: str | None = ..., side: Literal['black', 'white'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., count: int | None = ..., log: str | None = ..., now: float | None = ..., nodes: int | None = ..., text: str | bytes | None = ..., on_line: Callable[[DrillNextAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[DrillNextAnswer]: ...
    @overload
    def ask(self, verb: Literal['endgame build'], /, *, pieces: int | None = ..., material: str | None = ..., lead: int | None = ..., memory: int | None = ..., smallest: bool | None = ..., threads: int | None = ..., rules: str | None = ..., on_line: Callable[[EndgameBuildAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[EndgameBuildAnswer]: ...
    @overload
    def ask(self, verb: Literal['endgame probe'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., on_line: Callable[[EndgameProbeAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[EndgameProbeAnswer]: ...
    @overload
    def ask(self, verb: Literal['endgame stats'], /, *, pieces: int | None = ..., rules: str | None = ..., on_line: Callable[[EndgameStatsAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[EndgameStatsAnswer]: ...
    @overload
    def ask(self, verb: Literal['endgame verify'], /, *, pieces: int | None = ..., threads: int | None = ..., rules: str | None = ..., on_line: Callable[[EndgameVerifyAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[EndgameVerifyAnswer]: ...
    @overload
    def ask(self, verb: Literal['explain'], /, *, line: str | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., on_line: Callable[[ExplainAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[ExplainAnswer]: ...
    @overload
    def ask(self, verb: Literal['last-move'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., on_line: Callable[[LastMoveAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[LastMoveAnswer]: ...
    @overload
    def ask(self, verb: Literal['moves'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., on_line: Callable[[MovesAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[MovesAnswer]: ...
    @overload
    def ask(self, verb: Literal['openings grow'], /, *, file: str | PathLike[str], positions: int | None = ..., nodes: int | None = ..., margin: int | None = ..., ply_cost: int | None = ..., threads: int | None = ..., rules: str | None = ..., on_line: Callable[[OpeningsGrowAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[OpeningsGrowAnswer]: ...
    @overload
    def ask(self, verb: Literal['openings show'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., file: str | PathLike[str] | None = ..., on_line: Callable[[OpeningsShowAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[OpeningsShowAnswer]: ...
    @overload
    def ask(self, verb: Literal['perft'], /, *, depth: int, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., on_line: Callable[[PerftAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[PerftAnswer]: ...
    @overload
    def ask(self, verb: Literal['prove'], /, *, out: str | PathLike[str] | None = ..., attacker: Literal['black', 'white'] | None = ..., fresh: bool | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., time: float | None = ..., nodes: int | None = ..., depth: int | None = ..., threads: int | None = ..., pieces: int | None = ..., memory: int | None = ..., on_line: Callable[[ProveAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[ProveAnswer]: ...
    @overload
    def ask(self, verb: Literal['puzzles'], /, *, from_: Literal['set', 'book', 'play'] | None = ..., term: Sequence[str] | None = ..., grade: str | None = ..., goal: Literal['win', 'save'] | None = ..., count: int | None = ..., skip: int | None = ..., check: bool | None = ..., games: int | None = ..., seed: int | None = ..., rules: str | None = ..., encoding: str | None = ..., repair: bool | None = ..., partial: bool | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., text: str | bytes | None = ..., on_line: Callable[[PuzzlesAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[PuzzlesAnswer]: ...
    @overload
    def ask(self, verb: Literal['referee huff'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., move: str, on_line: Callable[[RefereeHuffAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[RefereeHuffAnswer]: ...
    @overload
    def ask(self, verb: Literal['referee score'], /, *, rules: str | None = ..., games: int | None = ..., results: str | None = ..., on_line: Callable[[MatchScore], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[MatchScore]: ...
    @overload
    def ask(self, verb: Literal['referee time'], /, *, rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., elapsed: float | None = ..., on_line: Callable[[RefereeTimeAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[RefereeTimeAnswer]: ...
    @overload
    def ask(self, verb: Literal['repertoire add'], /, *, side: Literal['black', 'white'] | None = ..., chart: str | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., text: str | bytes | None = ..., on_line: Callable[[RepertoireAddAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[RepertoireAddAnswer]: ...
    @overload
    def ask(self, verb: Literal['repertoire check'], /, *, side: Literal['black', 'white'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., rules: str | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., text: str | bytes | None = ..., on_line: Callable[[RepertoireCheckAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[RepertoireCheckAnswer]: ...
    @overload
    def ask(self, verb: Literal['review'], /, *, report: bool | None = ..., side: Literal['black', 'white'] | None = ..., to: Literal['pdn', 'chart', 'csv', 'tsv', 'html', 'grid'] | None = ..., notation: Literal['numeric', 'algebraic', 'jamaican'] | None = ..., rules: str | None = ..., fen: str | None = ..., moves: str | None = ..., king_moves: int | None = ..., time: float | None = ..., depth: int | None = ..., nodes: int | None = ..., threads: int | None = ..., hash: int | None = ..., pieces: int | None = ..., cache: int | None = ..., book: str | PathLike[str] | None = ..., book_text: str | None = ..., repertoire: str | PathLike[str] | None = ..., repertoire_text: str | None = ..., text: str | bytes | None = ..., on_line: Callable[[ReviewAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[ReviewAnswer]: ...
    @overload
    def ask(self, verb: Literal['terms'], /, *, term: str | None = ..., brief: bool | None = ..., on_line: Callable[[TermsAnswer], object] | None = ..., on_note: Callable[[str], object] | None = ..., on_progress: Callable[[float, float], object] | None = ..., cancel: Event | None = ...) -> list[TermsAnswer]: ...

    def ask(self, verb: str, /, **arguments: Any) -> list[Any]:
        """The lines of a verb's answer. A file goes in `text`, as a string or as its bytes.

        An argument's hyphens are underscores, and `from` is `from_`. `on_line`, `on_note` and
        `on_progress` are called as the work goes on. Setting the event `cancel` stops it.
        """
        return self._ask(verb, **arguments)

    def _ask(self, verb: str, /, **arguments: Any) -> list[Any]:
        raise NotImplementedError
