"""Someone who types a page's examples in order, in a scratch copy of a built checkout."""
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from allowances import cut_down, filled_in, reason_not_read
from markdown import ROOT, starts_as_shown
from program import PROGRAM, TESTS

# ./run is the real one, but finds all installed and built. Its own review cannot be cut by an
# option, so it gets a hurried program.
SETUP = f"""source "{ROOT}/scripts/setup.sh"
root=$PWD
[ $# -gt 0 ] || root=$PWD/hurried
install_packages() {{ :; }}
configure() {{ :; }}
build() {{ :; }}
"""
HURRIED = '#!/bin/sh\nexec spearhit "$@" --nodes 3000\n'


def processor_seconds():
    return os.times().children_user + os.times().children_system


class Reader:
    def __init__(self, folder, home):
        self.folder = folder
        self.server = self.port = None
        shutil.copytree(TESTS / "docs/desk", folder)
        shutil.copytree(home, folder / "home")
        shutil.copytree(ROOT / "data", folder / "data")
        shutil.copy(ROOT / "run", folder)
        shutil.copy(ROOT / "data/network/spearhit.net", folder / "new.bin")
        for name in "game.pdn", "my-games.pdn", "ussr1947.pdn":
            shutil.copy(folder / "games.pdn", folder / name)
        for name in "bench", "examples", "tests", "tools":
            (folder / name).symlink_to(ROOT / name)
        for name in "build", "hurried/build", "scripts":
            (folder / name).mkdir(parents=True)
        (folder / "scripts/setup.sh").write_text(SETUP)
        (folder / "hurried/build/spearhit").write_text(HURRIED)
        (folder / "hurried/build/spearhit").chmod(0o755)
        for program in Path(PROGRAM).parent.glob("spearhit*"):
            (folder / "build" / program.name).symlink_to(program)
        self.env = {**os.environ, "SPEARHIT_HOME": str(folder / "home"),
                    "PATH": f"{folder / 'build'}{os.pathsep}{os.environ['PATH']}"}

    def start(self, command):
        return subprocess.Popen(["bash", "-o", "pipefail", "-c", command], cwd=self.folder,
                                env=self.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, start_new_session=True)

    def serve(self, command):
        self.leave()
        self.server = self.start("exec " + command.rstrip(" &"))
        greeting = self.server.stdout.readline()
        address = re.search(r"127\.0\.0\.1:(\d+)", greeting)
        assert address, f"{command} printed: {greeting}"
        self.port = address[1]

    def type(self, command, shown="", given=""):
        command = filled_in(command) if shown else cut_down(filled_in(command))
        if re.match(r"(spearhit|\./run) serve", command):
            return self.serve(command)
        if command.startswith("curl "):
            assert self.server, "the page must start the server that it asks"
            command = re.sub(r"(?<=127\.0\.0\.1:)\d+", self.port, command)
            command = command.replace("curl", "curl --silent --noproxy '*'", 1)
        before = processor_seconds()
        with self.start(command) as process:
            try:
                printed = process.communicate(given, timeout=300)[0]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        print(f"{processor_seconds() - before:5.2f} s  {command}")
        status = 1 if shown.startswith("spearhit: ") else 0
        assert process.returncode == status, \
            f"{command}\nexited {process.returncode}, not {status}:\n{printed[-2000:]}"
        assert not shown or starts_as_shown(printed, shown), \
            f"{command}\nprinted:\n{printed[:2000]}\nbut the page shows:\n{shown}"

    def read(self, listing):
        """Checks a listing in the way that suits its kind."""
        if re.match(r"spearhit-chart \d|Variation,", listing):
            self.type("spearhit convert -", given=listing)
        elif listing.startswith("hub\n"):
            lines = listing.splitlines(keepends=True)
            # `init` waits for the search, which the end of the input would stop.
            self.type("spearhit hub", "".join(line for line in lines if line[0] == " "),
                      "".join(line for line in lines if line[0] != " ") + "init\n")
        elif re.match(r"V\d+ \|", listing):
            assert any(listing in chart.read_text() for chart in ROOT.glob("data/book/*.chart")), \
                f"the book has no such rows:\n{listing}"
        else:
            assert reason_not_read(listing), \
                f"neither markdown.COMMAND nor allowances.NOT_READ knows this:\n{listing}"

    def leave(self):
        if self.server:
            self.server.terminate()
            self.server.communicate()
            self.server = None
