"""carom shrink, props and limits."""

import json
import xml.etree.ElementTree

from support import SCENES, CaromTest

OVERDRIVEN = ("--engine", "step", "--family", "pool", "--max-speed", 20000, "--seeds", "1..20")


class Shrink(CaromTest):
    def failing_table(self, property_name):
        findings = self.json("run", *OVERDRIVEN, "--no-shrink", status=1)["findings"]
        return next(finding["scene"] for finding in findings if finding["property"] == property_name)

    def test_prints_a_smaller_scene_that_fails_the_property_in_the_file_name(self):
        small = self.carom("shrink", self.failing_table("escape"), "--engine", "step", status=1).stdout
        self.assertEqual(len(json.loads(small)["balls"]), 1)
        self.write("small.json", small)
        self.assertIn("escape", self.carom("replay", "small.json", "--engine", "step", status=1).stdout)
        self.carom("replay", "small.json")

    def test_overwrites_nothing(self):
        table = self.failing_table("tunnelling")
        before = self.read(table)
        self.carom("shrink", table, "--engine", "step", "-o", table, status=1)
        self.assertEqual(self.read(table), before)

    def test_scene_that_holds_prints_no_scene(self):
        result = self.carom("shrink", SCENES / "corner-of-a-box.json")
        self.assertEqual(result.stdout, "")
        self.assertIn("--engine", result.stderr)

    def test_property_that_held_is_refused(self):
        table = self.failing_table("tunnelling")
        self.assertIn(
            "doesn't fail", self.refusal("shrink", table, "--engine", "step", "--property", "finite")
        )

    def test_run_saves_the_same_scenes_for_any_number_of_jobs(self):
        def scenes(jobs):
            summary = self.json("run", *OVERDRIVEN, "--jobs", jobs, "--out", f"out-{jobs}", status=1)
            return [self.read(finding["scene"]) for finding in summary["findings"]]

        self.assertEqual(scenes(1), scenes(3))


class Props(CaromTest):
    def test_every_law_runs_the_cases_asked_for(self):
        report = self.json("props", "--cases", 30, "--seed", 5, "--junit", "laws.xml")
        self.assertEqual({law["cases"] for law in report["laws"]}, {30})
        cases = xml.etree.ElementTree.parse(self.folder / "laws.xml").findall(".//testcase")
        self.assertEqual(len(cases), len(report["laws"]))

    def test_counterexample_is_saved_as_a_scene_that_replays(self):
        engine = ("--engine", "mutant:summed-force")
        (finding,) = self.json("props", *engine, "--law", "energy-never-rises", status=1)["findings"]
        self.assertEqual(len(self.read(finding["scene"])["balls"]), 2)
        self.assertIn("energy", self.carom("replay", finding["scene"], *engine, status=1).stdout)

    def test_skipped_property_skips_its_law(self):
        self.assertEqual(
            self.json("props", "--cases", 1, "--skip", "energy")["skipped"], ["energy-never-rises"]
        )

    def test_misspelt_law_is_refused(self):
        self.assertIn("energy-never-rises", self.refusal("props", "--law", "energy-never-rise"))


class Limits(CaromTest):
    def limits(self, engine, *more, status=0):
        tables = ("--family", "pool", "--seeds", "1..100")
        return self.json("limits", "--engine", engine, *tables, *more, status=status)["limits"]

    def test_stepping_engine_holds_below_the_speed_and_step_of_a_scene_that_fails(self):
        limits = self.limits("step")
        for name in ("speed", "step"):
            limit = limits[name]
            self.assertLessEqual(limit["declared"], limit["held"])
            self.assertLess(limit["held"], limit["beyond"]["level"])
            self.assertEqual(limit["tables"], 100)
            self.carom("replay", limit["beyond"]["scene"], "--engine", "step", status=1)
            self.carom("replay", limit["beyond"]["scene"])

    def test_figures_dont_depend_on_the_jobs(self):
        self.assertEqual(self.limits("step", "--jobs", 1), self.limits("step", "--jobs", 3))

    def test_limit_below_the_declared_one_is_a_finding(self):
        speed = self.limits("mutant:speed-cap", status=1)["speed"]
        self.assertLess(speed["held"], speed["declared"])

    def test_fault_at_every_level_gives_no_figure(self):
        self.assertIsNone(self.limits("mutant:cushion-scales-all", status=1)["step"]["held"])

    def test_own_table_fixes_the_masses(self):
        self.write("table.json", self.carom("gen", "--family", "pool", "--seed", 1).stdout)
        limits = self.json("limits", "--engine", "step", "--table", "table.json", "--seeds", "1..5")["limits"]
        self.assertIn("fixed", limits["mass-ratio"])
