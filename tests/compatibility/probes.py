"""Small requests that, between them, draw every JSON field out of every command."""
import shlex

from program import PROGRAM, TESTS
from proving import DRAWN, WON

TRAP = "11-16 23-18 16-20 24-19"
SPRUNG = f"{TRAP} 8-11"
SHOT = "19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8"
GAME = f'[Result "0-1"]\n1. {SPRUNG} {SHOT} *'
NO_TABLES = "--pieces", 0, "--hash", 1
PROVER = "--pieces", 4, "--threads", 1, "--memory", 256
ENGINE = shlex.join([PROGRAM, "hub", "--hash", "1", "--pieces", "0"])
PROOF = TESTS / "proof/samples/won-1.txt"
WON_CHART = f"chart: Mine\nfen: {WON}\nV1 | 1... 19-15 | BW"

# A command, then its words. They run in this order, in one new folder.
PROBES = [
    ("analyze", "--depth", 2, "--lines", 2, *NO_TABLES),
    ("analyze", "--fen", "-"),
    ("bench", "--depth", 1),
    ("book audit", "--book-text", f"V1 | 1. {TRAP} 3. *8-11 | BW", "--nodes", 5000, "--pieces", 0),
    ("book charts",),
    ("book find", "--moves", SPRUNG, "--order-nodes", 500, "--pieces", 0),
    ("book lines",),
    ("book prove", "--book-text", WON_CHART, *PROVER),
    ("book regrow", "--book-text", f"V1 | 1. {SPRUNG} 19-15\ncomplete: no", "--nodes", 100,
     "--pieces", 0, "--save", "grown.chart"),
    ("book show", "Bristol"),
    ("campaign run", "--fen", DRAWN, *PROVER),
    ("campaign survey", "--fen", WON, "--plies", 1, *PROVER),
    ("check-proof", PROOF),
    ("check-proof", "--text", PROOF.read_text().split("\n")[0]),
    ("choose", "--depth", 2, "--no-book", *NO_TABLES),
    ("convert", "--text", '[Result "1-0"]\n1. 11-15 /FEN "W:W21:B1"/ 21-17 *'),
    ("cooks", "--moves", "11-16 23-18 16-20", "--against", "24-19 8-11 19-15", "--length", 1,
     "--width", 2, "--nodes", 8000, *NO_TABLES),
    ("cooks", "--moves", TRAP, "--danger", "--nodes", 20000, *NO_TABLES),
    ("diagram",),
    ("drill answer", "--card", "move pool B:W30:B4", "--expected", "4-8", "--given", "4-8"),
    ("drill cards", "--log", "1760000000 3 move pool B:W30:B4"),
    ("drill next", "--text", f"V1 | 1. {SPRUNG} {SHOT} | WW", "--side", "white", "--nodes", 2000),
    ("drill next", "--text", "V1 | 1. 11-15 | Even", "--count", 0, "--now", 1760000000, "--log",
     "1760000000 3 move pool B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"),
    ("endgame build", "--pieces", 2),
    ("endgame probe", "--fen", "B:WK2,K22,K31:BK21"),
    ("endgame stats", "--pieces", 2),
    ("endgame verify", "--pieces", 2),
    ("explain", "--moves", SPRUNG, "--line", "19-15"),
    ("games import", "--text", f'[Black "Ann"]\n[White "Anne"]\n[Date "1950.01.02"]\n{GAME}'),
    ("games explore",),
    ("games export",),
    ("games find", "--player", "Ann", "--moves", TRAP),
    ("games join", "Anne", "--to", "Ann"),
    ("games players",),
    ("games separate", "Anne"),
    ("games show", 1),
    ("games summary",),
    ("prepare", "--player", "Ann", "--side", "black", "--length", 3, "--width", 1, "--nodes", 4000,
     "--review-nodes", 4000, *NO_TABLES),
    ("prepare", "--player", "Ann", "--side", "black", "--length", 3, "--width", 1, "--nodes", 4000,
     "--review-nodes", 4000, "--stream", *NO_TABLES),
    ("games delete", "--all"),
    ("last-move", "--fen", "B:W21,23,27:B6,10,12"),
    ("last-move", "--fen", "B:W22,25:B10,14"),
    ("last-move", "--fen", "B:WK21:B6,10"),
    ("match", "--engine", ENGINE, "--engine", ENGINE, "--games", 2, "--nodes", 20, "--sprt", "0,9",
     "--grace", 100),
    ("moves", "--moves", "11-15 22-18"),
    ("moves", "--fen", "B:WK2,K22,K31:BK21"),
    ("moves", "--fen", "B:W21:B"),
    ("openings grow", "openings.txt", "--positions", 1, "--nodes", 100),
    ("openings show",),
    ("openings table",),
    ("perft", 1),
    ("problem", "--moves", SPRUNG, "--line", "19-15 10x19 18-14 9x18 22x8 4x11 28-24", "--nodes",
     20000, *NO_TABLES),
    ("problem", "--fen", "W:W18,21,22,29:B9,K14", "--nodes", 2000),
    ("play", "--side", "both", "--depth", 1, *NO_TABLES),
    ("prove", "--fen", WON, *PROVER),
    ("puzzles", TESTS / "cooks/sample_puzzles.pdn"),
    ("referee huff", "--moves", "11-15 22-18", "--move", "9-13"),
    ("referee score", "--games", 4, "--results", "black"),
    ("referee score", "--games", 2, "--results", "black white"),
    ("referee time", "--elapsed", 70),
    ("repertoire add", "--moves", TRAP),
    ("repertoire check", "--text", f"V1 | 1. {SPRUNG}", "--side", "black", "--nodes", 20000,
     *NO_TABLES),
    ("review", "--text", GAME, "--nodes", 5000, *NO_TABLES),
    ("terms",),
]

# What the commands that read standard input are given.
INPUTS = {"analyze": "not a FEN\n", "play": "11-15\n1-32\nhint\nmoves\nfen\nundo\nresign\n"}

# Options that take one of a few words: a command, the option, and what else the command needs.
CHOICES = [
    ("book find", "--side", "--moves", SPRUNG),
    ("book lines", "--audit"),
    ("book lines", "--source"),
    ("choose", "--style"),
    ("convert", "--notation", "--text", GAME),
    ("convert", "--to", "--text", GAME),
    ("describe", "--format"),
    ("drill next", "--mode"),
    ("drill next", "--side"),
    ("games find", "--result"),
    ("games find", "--side"),
    ("match", "--adjudicate", "--engine", ENGINE, "--engine", ENGINE),
    ("play", "--side"),
    ("prove", "--attacker"),
    ("puzzles", "--from"),
    ("puzzles", "--goal"),
]
