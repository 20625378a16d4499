"""A user's own table, at any scale and with no bounds."""

import json

from support import SOURCE, CaromTest

TABLES = SOURCE / "corpus/tables"
HOLED = json.loads((TABLES / "table-with-a-hole.json").read_text())
CLOSED = json.loads((TABLES / "closed-table-in-metres.json").read_text())


def scaled(part, factor, key=""):
    if isinstance(part, dict):
        return {name: scaled(value, factor, name) for name, value in part.items()}
    if isinstance(part, list):
        return [scaled(value, factor, key) for value in part]
    return part if key in ("note", "drag") else part * factor


class Tables(CaromTest):
    def run_on(self, table, *options, status=0):
        arguments = ("--table", self.write("t.json", table), "--seeds", "1..100", "--no-shrink")
        return self.json("run", *arguments, *options, status=status)

    def test_a_hole_is_found_at_any_scale(self):
        for factor in 1e-4, 0.0025, 1, 300:
            for engine in "exact", "step":
                findings = self.run_on(scaled(HOLED, factor), "--engine", engine, status=1)["findings"]
                self.assertEqual({finding["property"] for finding in findings}, {"escape"})
                self.assertIn("pool", [finding["family"] for finding in findings])

    def test_a_wall_that_was_left_out_is_a_leak(self):
        self.run_on(HOLED | {"boxes": HOLED["boxes"][:3]}, status=1)

    def test_a_hole_is_found_in_any_shape_and_a_closed_one_passes(self):
        ell = [[0, 0], [800, 0], [800, 200], [200, 200], [200, 800], [0, 800]]
        spare = {"position": [-500, 0], "radius": 12}
        for corners, more in (ell, []), (ell, [spare]), ([[0, 0], [600, 0], [0, 600]], []):
            bars = [{"from": a, "to": b} for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
            table = {"balls": [{"position": [100, 100], "radius": 12}, *more], "bars": bars}
            self.assertGreater(self.run_on(table)["checked"]["escape"], 0)
            self.run_on(table | {"bars": bars[:-2] + bars[-1:]}, status=1)

    def test_a_hole_in_the_floor_of_a_bucket_is_found(self):
        walls = HOLED["boxes"][:2] + HOLED["boxes"][3:]
        self.run_on(HOLED | {"boxes": walls, "physics": {"gravity": [0, 500]}}, status=1)

    def test_a_closed_table_passes_at_any_scale(self):
        unbounded = {key: value for key, value in CLOSED.items() if key != "bounds"}
        crowded = unbounded | {"balls": [{"position": [0.2 * i, 0.5], "radius": 0.03} for i in range(1, 7)]}
        self.run_on(CLOSED, "--max-speed", 8)
        for table in CLOSED, crowded:
            for factor in 1e-3, 1, 100, 1e5:
                for engine in "exact", "step":
                    summary = self.run_on(scaled(table, factor), "--engine", engine)
                    self.assertGreater(summary["checked"]["escape"], 0)

    def test_shots_cross_the_table_in_about_a_second(self):
        gas = CLOSED | {"balls": [{"position": [0.1 * i, 0.5], "radius": 1e-3} for i in range(1, 20)]}
        for table in CLOSED, gas:
            self.assertTrue(0.5 < float(self.run_on(table)["settings"]["max_speed"]) < 8)

    def test_open_ground_and_a_bucket_are_no_leak(self):
        bucket = HOLED | {"boxes": HOLED["boxes"][:3], "physics": {"gravity": [0, -500]}}
        for table in HOLED | {"boxes": []}, HOLED | {"boxes": HOLED["boxes"][2:3]}, bucket:
            self.assertIn("escape", self.run_on(table, "--family", "pool")["skipped"]["properties"])
