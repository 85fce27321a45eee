"""Replays the line of a review's remark, and confirms each sentence. It shares no code with the
program: it has its own rules (pool and russian) and its own count of what a move gives up."""
import re
from functools import lru_cache

NUMBERS = "none one two three four five six seven eight nine ten".split()
LONG_DIAGONAL = {4, 8, 11, 15, 18, 22, 25, 29}
PLACES = {n: ((n - 1) // 4, 2 * ((n - 1) % 4) + 1 - (n - 1) // 4 % 2) for n in range(1, 33)}
SQUARES = {place: n for n, place in PLACES.items()}
# Towards White's side first.
RAYS = {n: [[SQUARES[place] for k in range(1, 8) if (place := (row + k * down, column + k * right))
             in SQUARES] for down in (1, -1) for right in (-1, 1)]
        for n, (row, column) in PLACES.items()}


def other(side):
    return "w" if side == "b" else "b"


def is_crowning(square, side):
    return square > 28 if side == "b" else square < 5


def read_fen(fen):
    """A board is a string, indexed by square: b and w are men, and B and W are kings."""
    turn, *lists = fen.split(":")
    board = ["."] * 33
    for pieces in lists:
        for piece in filter(None, pieces[1:].split(",")):
            board[int(piece.lstrip("K"))] = pieces[0] if piece[0] == "K" else pieces[0].lower()
    return "".join(board), turn.lower()


def changed(board, piece, origin, end, taken=()):
    after = list(board)
    for square in (origin, *taken):
        after[square] = "."
    after[end] = piece.upper() if is_crowning(end, piece.lower()) else piece
    return "".join(after)


def jumps(board, piece, path, taken, russian):
    """Each way to finish a capture; the board has the piece lifted from it."""
    for ray in RAYS[path[-1]]:
        gap = 0
        while piece.isupper() and gap < len(ray) and board[ray[gap]] == ".":
            gap += 1
        if gap + 1 >= len(ray) or board[ray[gap]].lower() != other(piece.lower()):
            continue
        if ray[gap] in taken:
            continue
        longer, ended = [], []
        for square in ray[gap + 1:None if piece.isupper() else gap + 2]:
            if board[square] != ".":
                break
            now = piece.upper() if russian and is_crowning(square, piece.lower()) else piece
            step = (*path, square), (*taken, ray[gap])
            longer += jumps(board, now, *step, russian)
            ended.append((*step, changed(board, now, path[0], square, step[1])))
        yield from longer or ended


@lru_cache(maxsize=200_000)
def captures(board, side, russian):
    return [move for n, piece in enumerate(board) if piece.lower() == side
            for move in jumps(board[:n] + "." + board[n + 1:], piece, (n,), (), russian)]


def steps(board, side):
    for n, piece in enumerate(board):
        if piece.lower() == side:
            for ray in RAYS[n] if piece.isupper() else RAYS[n][:2] if side == "b" else RAYS[n][2:]:
                for square in ray if piece.isupper() else ray[:1]:
                    if board[square] != ".":
                        break
                    yield (n, square), (), changed(board, piece, n, square)


def lead(board, side):
    return board.lower().count(side) - board.lower().count(other(side))


def reaches(board, side, wanted, russian, quiet=2, pitches=2):
    """Whether the side to move can force a lead of `wanted`: a quiet move each, then pitches."""
    moves = captures(board, side, russian)
    if not moves:
        moves = list(steps(board, side))
        if quiet:
            quiet -= 1
        elif moves and lead(board, side) >= wanted:
            return True
        else:
            moves = [move for move in moves if pitches and captures(move[2], other(side), russian)]
            pitches -= 1
    return any(not reaches(move[2], other(side), 1 - wanted, russian, quiet, pitches)
               for move in moves)


class Line:
    def __init__(self, rules, fen, moves, first_ply):
        self.russian, self.first_ply = rules == "russian", first_ply
        board, side = read_fen(fen)
        self.boards, self.turns, self.paths, self.taken = [board], [side], [], []
        for text in moves:
            path = tuple(map(int, re.split("[-x]", text)))
            legal = captures(board, side, self.russian) or steps(board, side)
            _, taken, board = next(move for move in legal if move[0] == path)
            side = other(side)
            self.boards.append(board)
            self.turns.append(side)
            self.paths.append(path)
            self.taken.append(taken)

    def ply(self, number, side):
        """Of that side's move with this number; with no number, of its first."""
        first = 0 if number is None else 2 * (int(number) - 1) - self.first_ply
        return next(ply for ply in (first, first + 1) if ply >= 0 and self.turns[ply] == side)

    def plays(self, ply, text):
        squares = re.split("[-x]", text)
        return (int(squares[0]), int(squares[-1])) == (self.paths[ply][0], self.paths[ply][-1])

    def attacks(self, ply, square):
        return any(int(square) in move[1]
                   for move in captures(self.boards[ply + 1], self.turns[ply], self.russian))

    def gain(self, side, ply=0):
        return lead(self.boards[-1], side) - lead(self.boards[ply], side)

    def freedom(self, ply, quiet=2):
        """How many moves there are, and how many give up no piece."""
        board, side = self.boards[ply], self.turns[ply]
        assert not captures(board, side, self.russian)
        moves = list(steps(board, side))
        return len(moves), sum(not reaches(move[2], other(side), 1 - lead(board, side),
                                           self.russian, quiet) for move in moves)

    def outcome_holds(self, side, text):
        if captures(self.boards[-1], self.turns[-1], self.russian):
            return False
        if ahead := re.fullmatch(r"ends (\w+) pieces? ahead", text):
            return lead(self.boards[-1], side) == NUMBERS.index(ahead[1])
        return text == "wins a piece back" and self.gain(side) > 0

    def combination_holds(self, ply, text):
        side, end = self.turns[ply], ply + 1
        while end < len(self.paths) and self.taken[end]:
            end += 2
        counts = [sum(map(len, self.taken[first:end:2])) for first in (ply + 1, ply)]
        said = re.search(r"gives (\w+)(?:,| and) takes (\w+)", text)
        if not self.plays(ply, re.search(MOVE, text)[0]) or not self.taken[ply + 1]:
            return False
        if "catches the lone king" in text:
            return other(side).upper() not in self.boards[-1]
        if "wins the man back" in text:
            return self.gain(side, ply) >= 0
        crowned = any(self.boards[at][path[0]] == side and self.boards[at + 1][path[-1]].isupper()
                      for at, path in enumerate(self.paths[:end]) if at >= ply)
        return (counts == [NUMBERS.index(word) for word in said.groups()]
                and ("crowns" not in text or crowned))


MOVE = r"\d+(?:[-x]\d+)+"
NAME = "(Black|White)"
SUBJECT = rf"(?:At move (\d+) )?{NAME}"
OUTCOME = r"(ends \w+ pieces? ahead|wins a piece back)"
CHECKS = []


def claim(pattern):
    """The check is given the line and the pattern's groups, with a side's name as b or w."""
    return lambda check: CHECKS.append((re.compile(pattern), check))


@claim(rf"It (?:allows|starts|sets up)(?:, on move (\d+),)? an? [\w -]+: {NAME} (.*)")
def _(line, number, side, text):
    return line.combination_holds(line.ply(number, side), text)


@claim(rf"{SUBJECT} pitches ({MOVE}), and {NAME}'s last piece must jump into a trap")
def _(line, number, side, move, loser):
    ply = line.ply(number, side)
    return (line.plays(ply, move) and all(line.taken[ply + 1::2])
            and line.boards[ply].lower().count(loser) == 1 and loser not in line.boards[-1].lower())


@claim(rf"It leaves a piece hanging: {NAME} jumps ({MOVE}) and {OUTCOME}")
def _(line, side, move, outcome):
    return line.plays(1, move) and line.taken[1] and line.outcome_holds(side, outcome)


@claim(rf"{NAME} jumps ({MOVE}) in any case, but now {NAME} gets no piece in return")
def _(line, side, move, loser):
    return (line.plays(1, move) and line.gain(side) > 0
            and not captures(line.boards[-1], line.turns[-1], line.russian))


@claim(rf"It is the wrong jump: when the captures are over, {NAME} {OUTCOME}")
def _(line, side, outcome):
    return (len(captures(line.boards[0], line.turns[0], line.russian)) > 1
            and all(line.taken[:-1]) and line.outcome_holds(side, outcome))


@claim("It is the wrong jump")
def _(line):
    return len(captures(line.boards[0], line.turns[0], line.russian)) > 1


@claim(rf"Jumping this way gives {NAME} a free move, ({MOVE}), while {NAME} must still jump")
def _(line, side, move, jumper):
    ply = line.taken.index(())
    return (ply > 0 and line.turns[ply] == side and line.plays(ply, move) and line.taken[ply + 1]
            and captures(line.boards[ply], jumper, line.russian))


@claim(rf"{NAME} {OUTCOME}")
def _(line, side, outcome):
    return line.outcome_holds(side, outcome)


@claim(rf"{SUBJECT} attacks the (man|king) on (\d+) (twice, )?(?:with|after) ({MOVE})"
       rf"(?: and ({MOVE}))?, and {OUTCOME}")
def _(line, number, side, piece, square, twice, move, again, outcome):
    ply = line.ply(number, side)
    later = range(ply + 2, len(line.paths), 2)
    return (line.plays(ply, move) and line.attacks(ply, square)
            and line.boards[ply][int(square)].isupper() == (piece == "king")
            and (not twice or any(line.plays(each, again or move) and line.attacks(each, square)
                                  for each in later))
            and line.outcome_holds(side, outcome))


@claim(rf"{SUBJECT} attacks the advanced man on (\d+) twice, with ({MOVE})(?: and ({MOVE}))?")
def _(line, number, side, square, move, again):
    ply = line.ply(number, side)
    return ((int(square) <= 16) == (side == "b") and line.boards[ply][int(square)] == other(side)
            and line.plays(ply, move) and line.attacks(ply, square)
            and line.plays(-1, again or move) and ply < len(line.paths) - 1
            and line.attacks(len(line.paths) - 1, square))


@claim(rf"By move (\d+) {NAME} has nothing better than to give up a piece, with ({MOVE})")
def _(line, number, side, move):
    ply = line.ply(number, side)
    return (line.plays(ply, move) and line.taken[ply + 1] and line.gain(side, ply) < 0
            and not captures(line.boards[-1], line.turns[-1], line.russian))


@claim(rf"{NAME} runs out of good moves: at move (\d+), every move soon loses a piece")
def _(line, side, number):
    ply = line.ply(number, side)
    return line.freedom(ply, 4)[1] == 0 and line.gain(side, ply) < 0


@claim(rf"At move (\d+) {NAME} threatens a shot with ({MOVE}), and every answer gives up a piece")
def _(line, number, side, move):
    ply = line.ply(number, side) + 1
    board = line.boards[ply]
    after = next(each[2] for each in steps(board, side) if "%d-%d" % each[0] == move)
    return (captures(after, other(side), line.russian) and line.freedom(ply)[1] == 0
            and not reaches(after, other(side), -lead(board, side), line.russian, 0, 4))


@claim(rf"{NAME} runs out of safe moves: at move (\d+), (every|the only) move gives up a piece")
def _(line, side, number, which):
    legal, safe = line.freedom(line.ply(number, side))
    return safe == 0 and (legal == 1) == (which == "the only")


@claim(rf"{NAME} has no move left at move (\d+)")
def _(line, side, number):
    return line.freedom(line.ply(number, side))[0] == 0


@claim(rf"{NAME} runs short of room: at move (\d+), all but (\w+) of \1's (\w+) moves "
       "(give up|soon lose) a piece")
def _(line, side, number, safe, legal, when):
    counts = [int(word) if word.isdigit() else NUMBERS.index(word) for word in (legal, safe)]
    return list(line.freedom(line.ply(number, side), 2 if when == "give up" else 4)) == counts


@claim(rf"The exchange hands {NAME} the last move")
def _(line, side):
    def holder(ply):
        system = (0, 2, 4, 6) if line.turns[ply] == "b" else (1, 3, 5, 7)
        count = sum(piece != "." for n, piece in enumerate(line.boards[ply])
                    if n and PLACES[n][0] in system)
        return line.turns[ply] if count % 2 else other(line.turns[ply])
    end = line.taken.index((), 1)
    return end > 2 and lead(line.boards[end], side) == 0 and holder(0) != side == holder(end)


@claim(rf"It (?:opens square (\d+) in the back row, and|lets|gets) {NAME}'s man on (\d+) "
       r"(?:gets )?through to crown (?:there|on (\d+)) at move (\d+)"
       "(, at the price of a sacrifice)?")
def _(line, opened, side, start, end, number, price):
    ply, square = line.ply(number, side), int(start)
    for each in range(line.ply(None, side), ply + 1, 2):
        square = line.paths[each][-1] if line.paths[each][0] == square else square
    king = square
    for path, taken in zip(line.paths[ply + 1:], line.taken[ply + 1:]):
        king = None if king in taken else path[-1] if path[0] == king else king
    return (king and line.boards[0][int(start)] == side and square == int(opened or end)
            and line.boards[ply][line.paths[ply][0]] == side
            and line.boards[ply + 1][square] == side.upper()
            and (not opened or line.paths[0][0] == square) and (not price or line.gain(side) < 0))


@claim(rf"{SUBJECT} takes the long diagonal with ({MOVE})")
def _(line, number, side, move):
    ply = line.ply(number, side)
    end = line.paths[ply][-1]
    return line.plays(ply, move) and end in LONG_DIAGONAL and line.boards[ply + 1][end].isupper()


@claim(rf"{SUBJECT} eases the pressure by an exchange, with ({MOVE})")
def _(line, number, side, move):
    ply = line.ply(number, side)
    return line.plays(ply, move) and line.taken[ply + 1] and line.gain(side, ply) == 0


# What is said of a move's worth rests on the search. Only an idea that it names is on the line.
@claim(rf"(?:(?:This (?:should )?still wins?, but )?({MOVE}) [\w ,]+?|The only way to [\w ]+)"
       r"(?:, with (an? [\w -]+)(?:: \w+ (.*))?)?")
def _(line, move, idea, text):
    side = line.turns[0]
    if idea == "a steal":
        return (all(line.attacks(0, n) for n in re.findall(r"\d+", text.split(" with ")[0]))
                and line.gain(side) > 0)
    if idea == "a sacrifice":
        return bool(line.taken[1])
    return (not move or line.plays(0, move)) and (not idea or line.combination_holds(0, text))


VERDICTS = re.compile(r"The losing move|The trouble begins here|This (loses|should lose|turns a .*|"
                      r"lets a (likely )?win slip|gives (up .*advantage|\w+ the better game))|"
                      r"Exact: .*|The \w+ is exact|It misses a way to .*")


def false_claims(review):
    """Each sentence on a move that its line does not bear out, or that no check knows."""
    offset = read_fen(review["fen"])[1] != ("w" if review["rules"] == "russian" else "b")
    for index, move in enumerate(review["moves"]):
        for remark in move["remarks"]:
            line = Line(review["rules"], remark["fen"], remark["line"], index + offset)
            for sentence in remark["text"].rstrip(".").split(". "):
                if not VERDICTS.fullmatch(sentence) and not is_borne_out(line, sentence):
                    yield f"{remark['fen']} {' '.join(remark['line'])}: {sentence}"
            same_reply = move["remarks"][-1]["line"][1:2] == remark["line"][1:2]
            if "a piece hanging" in remark["text"] and same_reply:
                yield f"{remark['fen']}: the better move allows the same jump"
            if "It misses" in remark["text"] and remark["term"] != move["remarks"][-1]["term"]:
                yield f"{remark['fen']}: the better move does not show what was missed"


def is_borne_out(line, sentence):
    for pattern, check in CHECKS:
        if found := pattern.fullmatch(sentence):
            groups = [{"Black": "b", "White": "w"}.get(group, group) for group in found.groups()]
            try:
                return bool(check(line, *groups))
            except (IndexError, StopIteration, ValueError):
                return False
    return False
