"""A Hub engine that goes wrong in the way that its argument names."""
import os
import subprocess
import sys
import time

FAULT = sys.argv[1]
MOVES = {"illegal": "move=1-32", "garbled": "move=\x1b[2J", "empty": ""}


def think():
    if FAULT == "crash":
        os._exit(3)
    if FAULT == "hang":
        child = subprocess.Popen(["sleep", "60"])
        with open(sys.argv[2], "a") as ids:
            print(os.getpid(), child.pid, file=ids)
        time.sleep(60)
    while FAULT == "babble":
        print("info depth=1 " + "x" * 50000, flush=True)
    if FAULT == "slow":
        time.sleep(0.3)
        return "done move=11-15"
    return "done " + MOVES[FAULT]


for line in sys.stdin:
    command = line.split()[0]
    if FAULT == "stillborn" or command == "quit":
        break
    answers = {"hub": 'id name=Mock\nparam name=variant value=pool type=enum values="pool"\nwait',
               "init": "ready", "ping": "pong"}
    if command == "go" or command in answers:
        print(answers.get(command) or think(), flush=True)
