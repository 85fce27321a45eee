"""The check of the layers passes what is allowed, and catches each way round it."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from program import TESTS


def check(name, line):
    with tempfile.TemporaryDirectory() as root:
        for folder in "src/base", "src/engine", "apps/cli", Path(name).parent:
            Path(root, folder).mkdir(parents=True, exist_ok=True)
        Path(root, name).write_text(line + "\n")
        return subprocess.run([sys.executable, TESTS.parent / ".ci/checks/layers.py"], cwd=root,
                              capture_output=True, text=True)


class Layers(unittest.TestCase):
    def test_what_is_allowed(self):
        for name, line in [("src/engine/a.c", '#include "base/a.h"\n#include <math.h>'),
                           ("src/platform/a.c", "#include <unistd.h>"),
                           ("web/src/play/a.tsx", "import { a } from '../board/a';")]:
            with self.subTest(line):
                self.assertEqual(check(name, line).returncode, 0)

    def test_what_is_not(self):
        for name, line in [("src/rules/a.c", '#include "engine/a.h"'),
                           ("src/rules/a.h", "# include <engine/a.h>"),
                           ("src/rules/a.c", '#include "base/../engine/a.h"'),
                           ("src/rules/a.c", "#include <unistd.h>"),
                           ("src/rules/a.c", '#include "unistd.h"'),
                           ("src/platform/a.c", '#include "cli/a.h"'),
                           ("src/misc/a.c", "#include <math.h>"),
                           ("apps/server/a.c", '#include "cli/a.h"'),
                           ("include/spearhit/a.h", '#include "base/a.h"'),
                           ("web/src/backend/a.ts", "import { a } from '../view/a';")]:
            with self.subTest(line):
                done = check(name, line)
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"{name} uses", done.stdout)


if __name__ == "__main__":
    unittest.main()
