#!/usr/bin/env python3
"""Five pieces: killed, resumed, and built again by two ranks in little memory. Then some six-piece
classes, all verified, and every four-piece Russian and Brazilian ending against the plain solver.
"""
import filecmp
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PROGRAM = os.environ["SPEARHIT"]
HOME = Path(os.environ["SPEARHIT_HOME"])
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--host", "localhost:2",
          "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-n", "2"]
POSITIONS_TO_FIVE = 145_859_644
SIX_PIECE_WIN = "B:WK11,K22,27:B4,K6,K12"


def ask(home: Path, words: str, stdin: str = "", launcher: list[str] | None = None) -> list[Any]:
    answer = subprocess.run([*(launcher or []), PROGRAM, *words.split(), "--json"], input=stdin,
                            env={**os.environ, "SPEARHIT_HOME": str(home)}, text=True,
                            stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in answer.splitlines()]


def kill_a_build(home: Path) -> None:
    with subprocess.Popen([PROGRAM, "endgame", "build", "--pieces", "5"],
                          env={**os.environ, "SPEARHIT_HOME": str(home)}) as build:
        while build.poll() is None and not (home / "tables/pool/2m1k-0m2k.table").exists():
            time.sleep(0.01)
        assert build.poll() is None, "the build ended before it could be killed"
        build.kill()


def check_five(home: Path) -> None:
    kill_a_build(home)
    (built,) = ask(home, "endgame build --pieces 5")
    print(built)
    assert 0 < built["built_positions"] < built["positions"] == POSITIONS_TO_FIVE


def check_ranks(home: Path, other: Path) -> None:
    print(ask(other, "endgame build --pieces 5 --memory 100", launcher=MPIRUN))
    names = sorted(os.listdir(home / "tables/pool"))
    assert names == sorted(os.listdir(other / "tables/pool"))
    same = filecmp.cmpfiles(home / "tables/pool", other / "tables/pool", names, shallow=False)[0]
    assert same == names, set(names) - set(same)


def check_partial_set(home: Path, other: Path) -> None:
    """Without four against one, a proof still ends at three against two, whoever checks it."""
    shutil.copytree(home, other)
    for men in range(5):
        for path in other.glob(f"tables/pool/*{men}m{4 - men}k*"):
            path.unlink()
    for name in "proof.txt", "proof.bin":
        (answer,) = ask(other, f"prove --threads 1 --fen {SIX_PIECE_WIN} --out {other / name}")
        assert (answer["verdict"], answer["pieces"]) == ("win", 5), answer
        assert b" 4+5\n" in (other / name).read_bytes()
        for checker in other, home:
            ask(checker, f"check-proof {other / name}")


def check_conversion(home: Path) -> None:
    """Four kings against two has no distance to the end, yet each win must be played to one."""
    print(ask(home, "endgame build --material 0,4,0,2"))
    chance = random.Random(1)
    fens = [line["longest_fen"] for line in ask(home, "endgame stats") if line["longest_progress"]]
    for _ in range(300):
        kings = [f"K{square}" for square in chance.sample(range(1, 33), 6)]
        fens.append(f"W:W{','.join(kings[:2])}:B{','.join(kings[2:])}")
    answers = ask(home, "endgame probe --king-moves 0 --fen -", "\n".join(fens))
    decided = [answer for answer in answers if answer["verdict"] in ("win", "loss")]
    assert sum(answer["progress"] > 0 for answer in decided) > 20
    for answer in decided:
        (end,) = ask(home, f"moves --king-moves 0 --fen {answer['fen']} --moves "
                     + ",".join(answer["pv"]))
        black_wins = (answer["verdict"] == "win") == answer["fen"].startswith("B")
        assert end["result"] == ("black" if black_wins else "white"), answer


def check_values(home: Path) -> None:
    ask(home, "endgame build --material 1,2,1,2")
    (checked,) = ask(home, "endgame verify")
    print(checked)
    held = sum(line["wins"] + line["losses"] + line["draws"] for line in ask(home, "endgame stats"))
    assert held > POSITIONS_TO_FIVE and (checked["positions"], checked["errors"]) == (held, 0)


def check_every_small_ending(home: Path) -> None:
    """The probe relies on this: at zero counts, no count but the one on king moves bites."""
    bench = Path(PROGRAM).with_name("bench_endgame_exact")
    runs = [subprocess.Popen([bench, rules], env={**os.environ, "SPEARHIT_HOME": str(home)})
            for rules in ("russian", "brazilian", "pool-unified")]
    assert [run.wait() for run in runs] == [0, 0, 0]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch) / "threads"
        check_five(home)
        if shutil.which("mpirun"):
            check_ranks(home, Path(scratch) / "ranks")
        else:
            print("Open MPI is not installed, so the ranks were not checked")
        # Later checks find five pieces ready.
        shutil.copytree(home, HOME, dirs_exist_ok=True)
        check_partial_set(home, Path(scratch) / "partial")
        check_conversion(home)
        check_values(home)
        check_every_small_ending(home)


if __name__ == "__main__":
    main()
