"""How an example differs from the page when it is run. Each key is a regular expression."""
import re
import shlex

from ranks import LAUNCHER

# Commands that are not run here, and why.
NOT_RUN = {
    r"\./test\b|ctest |\.ci/(run|checks)": "it runs the tests, this one among them",
    r"cmake |cpack\b|npm |git clone|scripts/(cross|release)": "it builds or installs, as CI does",
    r"fuzz": "it needs a libFuzzer build; the tests replay its corpus",
}

# Listings that the program is not given, by how they start, and why.
NOT_READ = {
    r"\d+\.(\.\.)? \d": "test_cooks.py plays these lines",
    r'{ "format": "spearhit-data"': "the page's tests import it",
    r"<script src=": "web/tests/embed.test.ts opens it",
    r"Safe, at \d+ nodes": "it is a benchmark's record, which needs a peer",
    r"FEN [A-Z]|spearhit-proof 1 RULES": "it is the sketch of a format",
    r" \.  1  \.  2|flowchart": "it is a diagram",
    r"import re\nfrom draughts": "it needs pydraughts",
}

# What the reader is meant to fill in. Files are in desk/.
STAND_INS = {
    r"^mpirun .*?(?=spearhit)": shlex.join(LAUNCHER) + " ",
    r"(?<=perft\.py )PEER": '"spearhit perft --json"',
    r'"PEER COMMAND"|\bPEER\b|\./other\b': '"spearhit hub"',
    r"\bFEN\b": "W:W21,23,26:B9,10,12",
    r"\bOPENING\b": '"11-16 23-18 16-20"',
    r"\b(VERB|COMMAND)\b": "moves",
    r"\bless$": "cat",
}

# Words added to a command, so that it ends soon. The last value of an option counts, and every key
# that matches applies. A command whose output is shown is not cut.
SMALL_PROOF = "--pieces 4 --threads 1 --memory 256"
CUTS = {
    r"spearhit (analyze|choose|play|review|repertoire check)\b": "--nodes 2000",
    r"spearhit bench": "--depth 4",
    r"spearhit book audit": "--nodes 2000 --threads 1",
    r"spearhit book audit$": "'Belly Move V1'",
    r"spearhit book regrow": "--book mine.chart --nodes 200 --threads 1",
    r"spearhit book prove": f"--nodes 100 {SMALL_PROOF}",
    r"spearhit campaign survey": f"--plies 1 --nodes 100 {SMALL_PROOF}",
    r"spearhit (prove|campaign run)": f"--nodes 100000 {SMALL_PROOF}",
    r"spearhit cooks": "--nodes 2000 --length 2 --width 2",
    r"spearhit endgame (build|verify)(?! --material)": "--pieces 3",
    r"spearhit endgame build --material": "--material 0,2,1,0",
    r"spearhit match": "--games 2 --nodes 100 --parallel 1 --grace 100",
    r"spearhit match.*--first time": "--first nodes=50",
    r"spearhit openings grow": "--positions 2",
    r"spearhit openings grow(?! data/)": "--nodes 1000",
    r"spearhit prepare": "--nodes 2000 --review-nodes 500 --length 2 --width 2",
    r"spearhit puzzles.*(games|--from)": "--nodes 4000 --count 1 --games 2",
    r"spearhit perft": "--depth 6",
    r"spearhit serve": "--port 0 --no-open",
    r"spearhit_rate_openings": "--nodes 10 --danger-nodes 10 --threads 1",
    r"spearhit_tune": "--positions 1 --judge 1000 --nodes 300 --rounds 1",
    r"spearhit_pn_train": "--rounds 1",
    r"tools/learn.py": "--build build --generations 1 --samples 3000 --nodes 10 --epochs 1 "
                       "--games 2 --threads 1",
    r"bench/cooks.py": "--starts 1 --width 1 --program hurried/build/spearhit",
    r"bench/levels.py": "--games 2 2",
    r"bench/perft.py": "--depth 6 --runs 1",
    r"bench/proof.py --growth": "--growth 1 1000",
    r"bench/search.py": "--time 0.005",
}

PIECE = re.compile(r"""(?:"[^"]*"|'[^']*'|[^|&;>"'])+""")
COMMENT = re.compile(r"\s+# .*")


def reason_not_run(command):
    return next((why for key, why in NOT_RUN.items() if re.search(key, command)), None)


def reason_not_read(listing):
    return next((why for key, why in NOT_READ.items() if re.match(key, listing)), None)


def filled_in(command):
    command = COMMENT.sub("", command)
    for key, value in STAND_INS.items():
        command = re.sub(key, value, command)
    return command


def cut_down(command):
    def cut(piece):
        bare = re.sub(r'"[^"]*"', "", piece[0]).replace("./run ", "spearhit ")
        added = (words for key, words in CUTS.items() if re.search(key, bare))
        return " ".join([piece[0], *added])

    return PIECE.sub(cut, command)
