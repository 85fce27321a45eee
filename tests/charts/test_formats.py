"""Charts as people type them, as spreadsheets save them, and as they are printed."""
import csv
import io
import re
import unittest
from html.parser import HTMLParser

from program import TESTS, ask, ask_all, run

SAMPLES = TESTS / "charts" / "samples"
GAME = """[Event "<script>alert(1)</script>"]
1. 9-13 {=SUM(A1) & "more"} (1. 11-15 22-18! (1... 23-19 {-5} 2. 8-11) 2. 15x22) 22-18
2. 10-15? $7 (2. 6-9) 1-0"""


def convert(text, to="chart", **options):
    return run("convert", "-", "--to", to, stdin=text, **options)


def lines(text):
    return [" ".join(line) for line in ask("convert", "-", stdin=text)["lines"]]


def rows(text):
    return [(row["variation"], " ".join(row["moves"]), row["verdict"])
            for row in ask_all("book", "lines", "--book-text", text)]


class SquareNames(unittest.TestCase):
    NOTE = ("Won 3-2 on 12 May, 5 out of 7, in 1947-48. After 22-18 15x22 and 9x18x27, "
            "2 men on 14, 21 and 30 hold square 19.")

    def converted(self, to):
        return run("convert", "-", "--to", to, "--notation", "algebraic",
                   stdin=f"1. 11-15 {{{self.NOTE}}} *")

    def test_print_renames_the_squares_in_a_note_and_no_other_number(self):
        self.assertIn("Won 3-2 on 12 May, 5 out of 7, in 1947-48. After c3-d4 e5xc3 and "
                      "b6xd4xf2, 2 men on c5, a3 and c1 hold square f4.",
                      self.converted("html").stdout)

    def test_a_file_keeps_its_notes_as_written(self):
        self.assertIn(self.NOTE, " ".join(self.converted("pdn").stdout.split()))

    def test_a_note_from_the_coach_is_kept_once_and_in_the_names_of_its_game(self):
        pdn = "1. 11-15 *"
        for note, names in ("Guard square c3 with d2-e3.", "algebraic"), ("26-23.", "numeric"):
            pdn = ask("page", "tree", "--pdn", pdn, "--note", note, "--note-names", names)["pdn"]
        self.assertIn("11-15 {Guard square 22 with 26-23.}", pdn)

    def test_the_book_prints_no_move_in_numbers(self):
        source = str(TESTS.parent / "data" / "book" / "general-cooks.chart")
        chart = run("convert", source, "--to", "html", "--notation", "algebraic").stdout
        notes = chart[chart.index("<h2>Notes"):chart.index("<h2>Diagrams")]
        self.assertIn("hold square f4", notes)
        self.assertEqual(re.findall(r"\b\d+[-x]\d+\b", notes), [])


class TextChart(unittest.TestCase):
    def test_the_sample_of_version_1_opens(self):
        start = "11-16 23-18 16-20 "
        self.assertEqual(rows((SAMPLES / "version-1.chart").read_text()), [
            ("V1", start + "24-19 8-11 19-15", "WW"),
            ("Better", start + "24-19 10-14 26-23", "Even"),
            ("Or", start + "24-19 10-14 18-15", ""),
            ("V2", start + "26-23 8-11", "Even"),
            ("Order", "12-16 24-19 16-20 23-18 8-12", "WW")])

    def test_pdn_comes_back_as_it_was(self):
        for to in "chart", "csv", "tsv":
            self.assertEqual(convert(convert(GAME, to).stdout, "pdn").stdout,
                             convert(GAME, "pdn").stdout)

    def test_no_name_or_verdict_turns_a_row_into_something_else(self):
        words = ["V", "Move", "1", "2", "M1", "Verdict", "9-13", "B 9-14", "13-Sep", "...", "-",
                 "WW", "sep=;", "spearhit-chart 2", "a\\: b", "`"]
        for moves in "...", "1. 11-15", "1. 11-15 22-18":
            chart = convert("".join(f"chart: A\n{name} | {moves} | {verdict}\nlast | 1. 9-14\n"
                                    for name in words for verdict in ["", *words])).stdout
            self.assertEqual(chart.count("last | "), len(words) * (len(words) + 1))
            for to in "chart", "csv", "tsv":
                self.assertEqual(convert(convert(chart, to).stdout).stdout, chart, to)

    def test_a_result_is_the_main_line_s_verdict(self):
        self.assertIn("V1 | 1. 9-13 22-18 2. *10-15? | BW\n", convert(GAME).stdout)

    def test_rows_may_be_typed_loosely(self):
        self.assertEqual(
            rows("chart: Mine\n(1) 11 – 15, 22-18; (2) 15-22 25x18 bw\nb | 2. … 26x17 | Even"),
            [("V1", "11-15 22-18 15x22 25x18", "bw"), ("b", "11-15 22-18 15x22 26x17", "Even")])

    def test_a_row_leaves_the_nearest_that_gets_so_far(self):
        self.assertEqual(lines("a | 11-15 23-19 8-11 22-17\nb | 1. 9-13\nc | 2... 22-18"),
                         ["11-15 23-19 8-11 22-17", "11-15 23-19 8-11 22-18", "9-13"])

    def test_a_lone_question_mark_gets_a_stand_in_that_fits(self):
        self.assertIn("1. ?(11-15) 22-18 2. 15x22", convert("a | 1. ? 22-18 2. 15x22").stdout)

    def test_a_bad_row_is_named_and_the_good_ones_are_kept(self):
        done = convert("V1 | 1. 11-15 22-18 2. 15-19 24x15\nM2b note: lost\nV2 | 2. 15x22\n"
                       "V3 | 5. 1-5\nV4 | 1. 9-13 3. 22-18\nV5 | 1. 9-14\nM9w note: x", status=1)
        self.assertEqual(lines(done.stdout), ["11-15 22-18 15x22", "9-14"])
        for message in (":1: row V1, move 2: 15-19 is not legal: 15x22 is compulsory",
                        ":4: row V3, move 5: it goes on from the bad row on line 1",
                        ":5: row V4, move 1: White's move is due, but move 3 comes next",
                        ":7: row V5, move 9: there is no such move"):
            self.assertIn(message, done.stderr)

    def test_a_bad_start_loses_only_its_own_chart(self):
        done = convert("chart: A\nfen: B:W99\nV1 | 1-5\nchart: B\nV1 | 11-15", status=1)
        self.assertEqual(lines(done.stdout), ["11-15"])

    def test_a_newer_version_is_refused(self):
        self.assertIn("version 2", convert("spearhit-chart 2\nV1 | 11-15", status=1).stderr)

    def test_algebraic_moves_imply_russian(self):
        self.assertEqual(ask("convert", "-", stdin="V1 | 1. c3-d4 f6-e5")["rules"], "russian")

    def test_separators_in_a_text_row_do_not_make_a_sheet(self):
        self.assertEqual(rows("V1|9-13|V;1;2"), [("V1", "9-13", "V;1;2")])

    def test_a_row_with_no_moves_survives_a_sheet(self):
        self.assertEqual(rows(convert("chart: A\nStart | |", "csv").stdout), [("Start", "", "")])

    def test_a_bar_in_a_pdn_comment_does_not_make_a_chart(self):
        self.assertEqual(lines("{see | 1. 9-13}\n1. 11-15, 22-18, 2. 15x22 *"),
                         ["11-15 22-18 15x22"])


class Sheets(unittest.TestCase):
    EXPECTED = [("V1", "9-13 22-18 10-15", "WW"), ("V2", "9-13 23-19", "Even")]

    def test_layouts(self):
        for sheet in (
                "My cooks;;\n;;\nV;M1;M2;Result\nV1;9-13 22-18;10-15;WW\n;;\nV2;23-19;;Even",
                'Variation,1,2\nV1,"9-13\n22-18",10-15,WW\nV2,"\n23-19",Even',
                "V\t1\t\t2\t\tVerdict\nV1\t9-13\t22-18\t10-15\t\tWW\nV2\t\t23-19\t\t\tEven",
                "V,1,2,3\nV1,9-13,10-15,WW\n,22-18,,\nV2,,,\n,23-19,Even,",
                "Name|1|2|Verdict\nV1|'9-13 22-18|=\"10-15\"|WW\nV2|... 23-19||Even",
                "M2,Verdict,Variation,Seen,M1\n10-15,WW,V1,yes,9-13 22-18\n,Even,V2,no,23-19",
                "V1,9-13 22-18,10-15,WW\nV2,23-19,Even"):
            with self.subTest(sheet):
                self.assertEqual(rows(sheet), self.EXPECTED)

    def test_columns_become_fields(self):
        chart = run("convert", SAMPLES / "club.csv", "--to", "chart").stdout
        self.assertIn("| WW\n    players: Club night\n    note: Black's third move loses", chart)

    def test_a_date_is_turned_back_into_its_move(self):
        for date in ("13-Sep", "Sep-13", "9/13/2026", "13/09/2026", "2026-09-13", "13.09.2026",
                     "13. Sep", "September 13, 2026", "2026-09-13 00:00:00", "46278", "9/13",
                     "01/09/2013", "Sep 2013", "13.сен", "13-sept.", "09-13-26"):
            with self.subTest(date):
                self.assertEqual(lines(f'V,1b,1w,2b\nV1,"{date}",22-18,15-Oct'),
                                 ["9-13 22-18 10-15"])

    def test_a_date_with_no_reading_or_two_names_its_cell(self):
        self.assertRegex(convert("V,1,2\nV1,11-15 23-19,25-Dec", status=1).stderr,
                         "row V1, move 2, cell C2: 25-Dec .* no reading")
        self.assertRegex(convert("fen: B:W32:B1,2\nV,1\nV1,2005-01-01\nV2,01/06/2002",
                                 status=1).stderr, "row V2, move 1, cell B4: .* once 1-6 or 2-6")

    def test_no_cell_can_be_taken_for_a_date_or_a_formula(self):
        chart = "9-13 | 1. 9-13 | =1+1\nMarch 5 | 1. 10-14 | -2\n@x | 1... 22-18 | +3\nTRUE | 11-15"
        for source in chart, GAME:
            sheet = convert(source, "csv").stdout
            for row in csv.reader(io.StringIO(sheet.lstrip("\ufeff"))):
                for cell in row:
                    self.assertRegex(cell, r"^($|'|\[|(?!March|TRUE)[A-Za-z])")
        self.assertEqual(rows(convert(chart, "csv").stdout), rows(chart))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


class Print(unittest.TestCase):
    def test_the_page_stands_alone_and_text_stays_text(self):
        page = Page(convert(GAME, "html").stdout)
        self.assertNotIn("script", page.tags)
        self.assertEqual(set(page.links), {"#board-numeric"})
        for text in "<script>alert(1)</script>", "V 1, M 1 - White to move", "*10-15?":
            self.assertIn(text, page.texts)
        self.assertIn(' =SUM(A1) & "more"', page.texts)

    def test_a_wide_chart_is_cut_into_bands_with_their_own_headings(self):
        page = Page(run("book", "show", "Bristol", "--to", "html").stdout)
        self.assertIn("Bristol, moves 21 to 30", page.texts)
        self.assertEqual(page.tags.count("thead"), page.tags.count("table"))

    def test_the_grid_has_black_over_white_and_fits(self):
        self.assertRegex(convert(GAME, "grid").stdout, r"V1 +9-13 +\*10-15\? +BW\n +22-18\n")
        grid = run("book", "show", "Belly Move").stdout
        self.assertLessEqual(max(map(len, grid.splitlines())), 80)
        self.assertGreater(len(re.findall(r"^Move +\d", grid, re.M)), 1)


if __name__ == "__main__":
    unittest.main()
