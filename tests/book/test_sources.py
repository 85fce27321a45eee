"""The 1950 lines say where they come from, and their page counts them truly."""
import re
import unittest

from program import TESTS, ask_all

COOKS = ["V45", "V47", "V49", "V67", "V76", "V82", "V91"]
PROVENANCES = ["printed", "repaired", "uncertain"]


def documented_counts():
    """Each chart's counts from "recovered" to "other rows"."""
    page = (TESTS.parent / "docs" / "book-sources.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z][\w ]+) \| \d+ \|((?: \d+ \|){6})", page, re.MULTILINE)
    return {chart: [int(n) for n in re.findall(r"\d+", cells)] for chart, cells in rows}


def counts(lines):
    numbered = [line for line in lines if re.fullmatch(r"V\d+", line["variation"])]
    return [len(numbered), sum(line["complete"] for line in numbered),
            *(sum(line["provenance"] == kind for line in numbered) for kind in PROVENANCES),
            len(lines) - len(numbered)]


class Sources(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.lines = [line for line in ask_all("book", "lines") if line["source"] == "1950"]

    def test_the_page_counts_each_chart(self):
        charts = {line["chart"] for line in self.lines}
        self.assertEqual(len(charts), 7)
        self.assertEqual(documented_counts(), {
            chart: counts([line for line in self.lines if line["chart"] == chart])
            for chart in charts})

    def test_only_a_line_without_repairs_is_called_printed(self):
        for line in self.lines:
            with self.subTest(chart=line["chart"], variation=line["variation"]):
                self.assertEqual(line["provenance"] == "printed", not line["repairs"])

    def test_the_recommended_cooks_are_there(self):
        names = [line["variation"] for line in self.lines if line["chart"] == "General Cooks"]
        self.assertEqual([name for name in names if name in COOKS], COOKS)


if __name__ == "__main__":
    unittest.main()
