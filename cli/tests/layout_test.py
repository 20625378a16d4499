"""The code keeps the shape that docs/architecture.md and docs/checks.md describe."""

import collections
import graphlib
import re
import unittest

from support import SOURCE


def includes_by_folder():
    uses = collections.defaultdict(set)
    for top in ("core", "props", "fuzz", "cli"):
        for file in (SOURCE / top).rglob("*.[ch]pp"):
            folder = file.parent.relative_to(SOURCE)
            if not {"tests", "bench", "node_modules"} & set(folder.parts):
                uses[str(folder)] |= set(re.findall(r"#include <carom/(.*)/", file.read_text())) - {
                    str(folder)
                }
    return uses


class Layout(unittest.TestCase):
    def test_no_folder_includes_one_that_includes_it(self):
        order = list(graphlib.TopologicalSorter(includes_by_folder()).static_order())
        self.assertLess(order.index("props/checks"), order.index("props/observe"))

    def test_a_folder_uses_only_those_above_it(self):
        table = (SOURCE / "docs/architecture.md").read_text().split("## Folders")[1].split("## Words")[0]
        rows = [re.findall("`(.*?)`", cell) for cell in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)]
        row_of = {folder: number for number, folders in enumerate(rows) for folder in folders}

        def place(folder):
            return row_of[folder] if folder in row_of else place(folder.rsplit("/", 1)[0])

        uses = includes_by_folder()
        self.assertEqual([(a, b) for a in uses for b in uses[a] if place(b) > place(a)], [])

    def test_the_docs_list_every_allowance(self):
        code = "".join(file.read_text() for file in (SOURCE / "props/checks").glob("*_allowances.hpp"))
        table = (SOURCE / "docs/checks.md").read_text().split("## Allowances")[1].split("## ")[0]
        self.assertCountEqual(
            re.findall(r"^inline .*?(\w+)(?:\(| =)", code, re.MULTILINE), re.findall(r"`(\w+)`", table)
        )
