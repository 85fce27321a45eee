#!/usr/bin/env python3
"""The training loop: self-play, training, and an SPRT that the new network must pass.

Everything is kept in one folder, and a run that is stopped carries on from there. The best
network so far is FOLDER/best.net; copy it to data/network/spearhit.net to ship it.
"""
import argparse
import json
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# One network learns all three; the other rule sets lie between them.
SHARES = {"pool": 0.7, "russian": 0.15, "brazilian": 0.15}


def call(*words: object) -> str:
    command = [str(word) for word in words]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(f"Failed: {shlex.join(command)}")
    return done.stdout


def play_games(options: argparse.Namespace, generation: int) -> None:
    launcher = shlex.split(options.launcher)
    for number, (rules, share) in enumerate(SHARES.items()):
        call(*launcher, options.build / "spearhit_selfplay", "--rules", rules,
             "--network", options.folder / "best.net", "--nodes", options.nodes,
             "--samples", int(share * options.samples), "--threads", options.threads,
             "--seed", generation * len(SHARES) + number,
             "--out", options.folder / f"{generation}-{rules}.samples")


def train(options: argparse.Namespace, generation: int, candidate: Path) -> None:
    recent = range(max(0, generation - options.memory + 1), generation + 1)
    folder = options.folder
    samples = [path for past in recent for path in sorted(folder.glob(f"{past}-*.samples*"))]
    # A network whose weights are all zero cannot learn, so the first starts from random ones.
    blank = (folder / "best.net").read_bytes() == (folder / "blank.net").read_bytes()
    shape = ["--width", options.width, "--patterns", options.patterns]
    start = shape if blank else ["--start", folder / "best.net"]
    call(options.build / "spearhit_train", *start, "--epochs", options.epochs, "--rate", 0.005,
         "--seed", generation, "--out", candidate, *samples)


def play_match(options: argparse.Namespace, generation: int, candidate: Path) -> dict[str, object]:
    program = options.build / "spearhit"

    def engine(network: Path) -> str:
        return shlex.join([str(program), "hub", "--network", str(network)])

    lines = call(program, "match", "--engine", engine(candidate),
                 "--engine", engine(options.folder / "best.net"), "--games", options.games,
                 "--nodes", 10 * options.nodes, "--pieces", 4, "--both", "hash=1",
                 "--sprt", "0,10", "--adjudicate", "both",
                 "--seed", generation, "--quiet", "--json",
                 *(["--parallel", options.threads] if options.threads else []))
    score: dict[str, object] = json.loads(lines.splitlines()[-1])
    return score


def run_generation(options: argparse.Namespace, generation: int) -> None:
    candidate = options.folder / f"{generation}.net"
    record = options.folder / f"{generation}.json"
    if not record.exists():
        play_games(options, generation)
        train(options, generation, candidate)
        draft = record.with_suffix(".part")
        draft.write_text(json.dumps(play_match(options, generation, candidate)))
        draft.replace(record)
    score = json.loads(record.read_text())
    if score["sprt"] == "passed":
        shutil.copyfile(candidate, options.folder / "best.net")
    print(f"generation {generation}: +{score['wins']} -{score['losses']} ={score['draws']}, "
          f"Elo {score['elo']} +/- {score['margin']}: SPRT {score['sprt']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="for the samples, networks and match results")
    add("--start", type=Path, help="a network to improve; by default, start from nothing")
    add("--generations", type=int, default=8)
    add("--samples", type=int, default=20_000_000, help="positions in each generation")
    add("--nodes", type=int, default=400, help="for each move of self-play")
    add("--memory", type=int, default=4, help="how many generations' samples to train on")
    add("--epochs", type=int, default=4)
    add("--width", type=int, default=128, help="of a new network")
    add("--patterns", type=int, default=18, help="it has 2 to this power of pattern rows")
    add("--games", type=int, default=10000, help="the most in an SPRT")
    add("--threads", type=int, default=0, help="0 for every core")
    add("--launcher", default="", help='starts self-play, such as "mpirun -n 16"')
    add("--build", type=Path, help="where the programs are; by default they are built")
    options = parser.parse_args()

    if not options.build:
        options.build = ROOT / "build"
        call("cmake", "-S", ROOT, "-B", options.build)
        call("cmake", "--build", options.build, "--parallel", "--target",
             "spearhit", "spearhit_selfplay", "spearhit_train")
    options.folder.mkdir(parents=True, exist_ok=True)
    blank = options.folder / "blank.net"
    call(options.build / "spearhit_train", "--out", blank)
    if not (options.folder / "best.net").exists():
        shutil.copyfile(options.start or blank, options.folder / "best.net")
    for generation in range(1, options.generations + 1):
        run_generation(options, generation)


if __name__ == "__main__":
    main()
