"""What the manual points to is there: pages, headings, files of the checkout, and options."""
import re
import unittest

from markdown import PAGES, ROOT, prose_of
from program import listed_commands, run

PATH = r"`((?:\.ci|apps|bench|cmake|data|docs|include|scripts|src|tests|tools|web)/[\w./*-]*)[` ]"
# Those of the scripts and of other programs are not checked.
OPTION = r"`(?:(?:spearhit )?([a-z][a-z -]*) )?(--[a-z-]+)"


def links_of(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page.read_text())):
        path, _, heading = target.partition("#")
        yield (page.parent / path).resolve() if path else page, heading


def headings_of(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page.read_text()), re.M)]


class Links(unittest.TestCase):
    def test_every_link_arrives(self):
        self.assertEqual([f"{page.name}: {path.name}#{heading}"
                          for page in PAGES for path, heading in links_of(page)
                          if not path.exists() or heading and heading not in headings_of(path)], [])

    def test_the_readme_links_to_every_page(self):
        readme, *others = PAGES
        self.assertEqual(set(others) - {path for path, _ in links_of(readme)}, set())

    def test_every_file_that_is_named_exists(self):
        named = [(page.name, path) for page in PAGES for path in re.findall(PATH, page.read_text())
                 if not re.search("[A-Z]{4}|node_modules", path)]
        self.assertTrue(named)
        self.assertEqual([entry for entry in named if not any(ROOT.glob(entry[1]))], [])

    def test_every_option_that_is_named_exists(self):
        helps = {name: run("help", *name.split()).stdout for name in listed_commands()}
        helps[""] = "".join(helps.values()) + "--name --help --version --launcher "
        named = [(page.name, command, option) for page in PAGES if page.name != "building.md"
                 for command, option in re.findall(OPTION, page.read_text()) if command in helps]
        self.assertTrue(named)
        self.assertEqual([(page, command, option) for page, command, option in named
                          if f"{option} " not in helps[command]], [])


if __name__ == "__main__":
    unittest.main()
