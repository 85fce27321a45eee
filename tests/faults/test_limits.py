"""Past each limit of docs/limits.md the refusal names it, under a cap on memory."""
import os
import resource
import unittest

from faults import FaultCase, limit, match_of
from program import run

MB = 1 << 20
CHART = "spearhit-chart 1\nchart: Large\n"
KINGS = '[FEN "B:WK32:BK1"]\n'
TO_AND_FRO = "1-5 32-28 5-1 28-32 "


def under_cap(megabytes):
    """A sanitizer reserves terabytes of addresses, so there it is asked to watch what is used."""
    capped = {"preexec_fn": limit(resource.RLIMIT_AS, megabytes * MB)}
    if run("--version", status=None, **capped).returncode == 0:
        return capped
    watch = f":quarantine_size_mb=1:hard_rss_limit_mb={3 * megabytes + 100}"
    return {"env": {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + watch}}


class Limits(FaultCase):
    def file(self, start, size=None):
        """What lies between `start` and `size` is a hole, which takes no disk."""
        path = self.home / "large"
        path.write_text(start)
        if size:
            os.truncate(path, size)
        return path

    def expect(self, cause, *words, megabytes=48, **options):
        self.assertRegex(self.refusal(*words, **options, **under_cap(megabytes)), cause)

    def test_a_file_over_its_limit_is_not_read(self):
        for start, most, words in (
                (CHART, 256 * MB, ("convert",)), (CHART, 256 * MB, ("book", "lines", "--book")),
                ("11-15\n", 64 * MB, (*match_of(2), "--openings")),
                ("", 1024 * MB, (*match_of(2), "--resume", "--pdn")),
                ("spearhit-openings 1", 256 * MB, ("openings", "show", "--file")),
                ("spearhit-proof 1", 2**31 - 1, ("check-proof",)),
                ("spearhit-compact-proof 1", 2**31 - 1, ("check-proof",))):
            with self.subTest(words):
                self.expect(f"large: larger than the limit of {most} bytes",
                            *words, self.file(start, most + 1))

    def test_the_wrong_file_is_no_proof_from_its_first_line(self):
        self.expect("line 1: a proof starts with", "check-proof",
                    self.file("Dear Ann\n", 1024 * MB))
        self.expect("line 1: it is longer than 1024 bytes", "check-proof", "/dev/zero")

    def test_a_line_is_not_held_beyond_its_limit(self):
        self.expect("line 1: it is longer than 65536 bytes", "moves", "--fen", "-",
                    stdin="B" * 50 * MB)

    def test_a_game_is_not_held_beyond_its_limits(self):
        for text, cause in (("11-15 {" + "x" * 50 * MB + "}", "1048576 bytes in a comment"),
                            ('[A "' + "x" * 2 * MB + '"]', "1048576 bytes in a tag"),
                            ('[A "b"]' * 100_000, "1000 tags"),
                            ("11-15 " + "(9-14 " * 100_000, "10000 variations")):
            with self.subTest(cause):
                self.expect(f"limit of {cause}", "convert", self.file(text))

    def test_the_largest_games(self):
        self.expect("limit of 4000000 moves", "convert", self.file(KINGS + TO_AND_FRO * 1_000_001),
                    megabytes=160)
        self.expect("limit of 134217728 bytes", "convert",
                    self.file("11-15 " + ("{" + "x" * MB + "}") * 129), megabytes=320)

    def test_a_chart_s_rows(self):
        row = "V | 1. 11-15\n"
        for text, cause in ((row * 11, "at most 10 rows"),
                            (row + "M1b note: " + "x" * (MB + 1), "at most 1048576 bytes"),
                            (row + "".join(f"M1b key{n}: x\n" for n in range(61)), "60 fields"),
                            ("Variation,1,2\nV" + "," * 8 * MB, "at most 1000000 cells")):
            with self.subTest(cause):
                self.expect(cause, "convert", self.file(CHART + text))
        self.expect("at most 1000000 moves and", "convert",
                    self.file(CHART + "V | " + "? " * 4 * MB), megabytes=200)


if __name__ == "__main__":
    unittest.main()
