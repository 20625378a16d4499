"""Baselines, shards, reports and carom.toml."""

import shutil
from xml.etree import ElementTree

from support import POOL, TUNNELLING, CaromTest

BASELINE = ("--baseline", "base.json")
WRONG_END = {"balls": [{"position": [0, 0], "radius": 1}], "expect": {"collisions": 1}}


class Baselines(CaromTest):
    def record(self, *run):
        self.carom(*run, "--seeds", "1..100", *BASELINE, "--update-baseline", "--no-shrink")
        return self.read("base.json")

    def record_without_bugs(self, *run):
        """Such a baseline knows only tables."""
        baseline = self.record(*run)
        del baseline["bugs"]
        self.write("base.json", baseline)
        return baseline

    def test_known_findings_pass_on_any_seeds_in_common(self):
        self.record(*TUNNELLING)
        for seeds, compared in ("1..100", 100), ("37..37", 1):
            summary = self.json(*TUNNELLING, *BASELINE, "--seeds", seeds)
            self.assertEqual((summary["baseline"]["compared"], summary["findings"]), (compared, []))
        self.assertIn("none in common", self.refusal(*TUNNELLING, *BASELINE, "--seeds", "101..200"))

    def test_on_other_tables_a_bug_is_known_but_a_mere_finding_is_not(self):
        self.record(*TUNNELLING)
        self.assertIn("1 known, 0 new", self.carom(*TUNNELLING, *BASELINE, "--seeds", "91..150").stdout)
        self.record_without_bugs(*TUNNELLING)
        summary = self.json(*TUNNELLING, *BASELINE, "--seeds", "91..110", "--no-shrink", status=1)
        self.assertEqual(summary["baseline"]["compared"], 10)
        self.assertGreater(min(finding["seed"] for finding in summary["findings"]), 100)

    def test_updating_some_families_or_seeds_keeps_the_rest(self):
        whole = self.record(*TUNNELLING, "--family", "mixed")
        for part in (), ("--seeds", "1..10"), ("--seeds", "40..60"):
            self.carom(*TUNNELLING, *BASELINE, "--update-baseline", "--no-shrink", *part)
            for name, family in self.read("base.json")["families"].items():
                self.assertEqual(family | {"applied": 0}, whole["families"][name] | {"applied": 0})
            self.assertEqual(self.json("run", *TUNNELLING[3:], *BASELINE)["baseline"]["compared"], 200)

    def test_updating_other_seeds_adds_just_those(self):
        self.record(*TUNNELLING, "--family", "mixed")
        self.carom(*TUNNELLING, *BASELINE, "--update-baseline", "--no-shrink", "--seeds", "151..160")
        for _ in range(2):
            summary = self.json("run", *TUNNELLING[3:], *BASELINE)
            self.assertEqual((summary["tables"], summary["baseline"]["compared"]), (210, 210))
            self.carom("run", *TUNNELLING[3:], *BASELINE, "--update-baseline", "--no-shrink")
        self.assertEqual(self.json(*TUNNELLING, *BASELINE, "--seeds", "95..155")["baseline"]["compared"], 11)

    def test_an_update_that_would_lose_tables_is_refused(self):
        whole = self.record(*POOL, "--family", "mixed")
        for change in ("--max-speed", 900), ("--ignore-motion",):
            self.assertIn("can't be kept", self.refusal(*POOL, *BASELINE, "--update-baseline", *change))
        self.assertEqual(self.read("base.json"), whole)
        self.carom("run", *BASELINE, "--update-baseline", "--max-speed", 900)
        self.write("base.json", whole | {"format": 2})
        self.assertIn("newer carom", self.refusal(*POOL, *BASELINE, "--update-baseline"))

    def test_a_family_of_another_version_is_judged_without_the_baseline(self):
        run = ("run", *TUNNELLING[3:], *BASELINE, "--no-shrink")
        whole = self.record(*TUNNELLING, "--family", "mixed")
        old = whole["families"]["pool"] | {"version": 0}
        self.write("base.json", whole | {"families": whole["families"] | {"pool": old}})
        summary = self.json(*run)
        self.assertEqual({finding["family"] for finding in summary["findings"]}, {"pool"})
        self.assertEqual(
            [summary["baseline"][key] for key in ("compared", "outdated_families")], [100, ["pool"]]
        )
        self.carom(*run, "--update-baseline")
        self.assertEqual(self.read("base.json"), whole)

    def test_a_run_takes_the_baselines_families_and_seeds(self):
        self.record(*POOL)
        self.assertEqual(self.json("run", *BASELINE)["tables"], 100)
        self.assertEqual(self.json("run", *BASELINE, "--update-baseline")["tables"], 100)

    def test_changed_motion_names_the_table(self):
        baseline = self.record(*POOL)
        lines = baseline["families"]["pool"]["motion"]
        lines[1] = "___" + lines[1][3:]
        self.write("base.json", baseline)
        output = self.carom(*POOL, *BASELINE, status=1).stdout
        self.assertIn("family pool, seed 33\n", output)
        self.assertIn("carom replay carom-out/motion-pool-33.json", output)
        self.carom("replay", "carom-out/motion-pool-33.json")
        self.carom(*POOL, *BASELINE, "--ignore-motion")

    def test_a_table_that_newly_fails_is_a_finding_though_others_are_known(self):
        baseline = self.record_without_bugs(*TUNNELLING)
        last_line = baseline["families"]["pool"]["findings"]["tunnelling"].pop()
        kept, _, forgotten = last_line.rpartition(" ")
        baseline["families"]["pool"]["findings"]["tunnelling"].append(kept)
        self.write("base.json", baseline)
        (finding,) = self.json(*TUNNELLING, *BASELINE, status=1)["findings"]
        self.assertEqual(finding["seed"], int(forgotten.partition("..")[0]))

    def test_a_finding_that_is_gone_is_reported_and_passes(self):
        baseline = self.record_without_bugs(*POOL)
        baseline["families"]["pool"]["findings"] = {"energy": ["4 7..8"]}
        self.write("base.json", baseline)
        self.assertIn("GONE energy   on 3 tables", self.carom(*POOL, *BASELINE).stdout)

    def test_a_check_that_no_longer_applies_fails(self):
        baseline = self.record(*POOL)
        baseline["families"]["pool"]["applied"]["expectation"] = "1 from seed 5"
        self.write("base.json", baseline)
        self.assertEqual(self.json(*POOL, *BASELINE, status=1)["baseline"]["lost_checks"], ["expectation"])
        self.carom(*POOL, *BASELINE, "--seeds", "6..100")

    def test_other_settings_are_refused_by_name(self):
        baseline = self.record(*POOL)
        self.assertIn('"1050" there and "900" here', self.refusal(*POOL, *BASELINE, "--max-speed", 900))
        self.assertIn("skip is not set there", self.refusal(*POOL, *BASELINE, "--skip", "energy"))
        self.assertIn("family mixed", self.refusal("run", "--family", "mixed", *BASELINE))
        baseline["families"]["pool"]["version"] = 99
        self.write("base.json", baseline)
        self.assertIn("another version of their tables: pool", self.carom(*POOL, *BASELINE).stdout)

    def test_a_broken_baseline_is_refused(self):
        baseline = self.record(*POOL)
        for broken in (
            "",
            "[" * 99999,
            {},
            baseline | {"format": 2},
            baseline | {"seeds": {"first": 1, "last": 99}},
        ):
            self.write("base.json", broken)
            self.assertIn("base.json: cannot read the baseline", self.refusal(*POOL, *BASELINE))

    def test_a_kept_scene_that_fails_turns_the_run_red(self):
        self.write("kept/old-bug.json", WRONG_END)
        output = self.carom(*POOL, "--seeds", "1..5", "--regressions", "kept", status=1).stdout
        self.assertIn("FAIL expectation   kept/old-bug.json", output)


class Shards(CaromTest):
    def shards(self, count, *run):
        for index in range(1, count + 1):
            self.start(*run, "--shard", f"{index}/{count}", "--out", index).communicate()

    def test_shards_in_any_order_give_the_single_run(self):
        run = (*TUNNELLING, "--family", "mixed", "--seeds", "3..90")
        self.shards(7, *run)
        shutil.move(self.folder / "1", self.folder / "moved")
        merged = self.result("merge", 5, 2, 7, "moved", 3, 6, 4, "--out", "merged", status=1)
        self.assertEqual(merged, self.result(*run, status=1))
        for finding in merged["findings"]:
            self.assertEqual(
                self.read(f"merged/{finding['scene']}"), self.read(f"carom-out/{finding['scene']}")
            )

    def test_shards_carry_their_comparison_with_a_baseline(self):
        self.carom(*POOL, "--seeds", "1..32", *BASELINE, "--update-baseline")
        baseline = self.read("base.json")
        baseline["families"]["pool"] |= {"motion": ["_" * 96], "findings": {"energy": ["1..9"]}}
        self.write("base.json", baseline)
        self.shards(3, *POOL, *BASELINE)
        self.assertEqual(self.result("merge", 3, 1, 2, status=1), self.result(*POOL, *BASELINE, status=1))

    def test_more_shards_than_seeds_still_merge(self):
        self.shards(4, *POOL, "--seeds", "1..2")
        self.assertEqual(self.result("merge", 1, 2, 3, 4), self.result(*POOL, "--seeds", "1..2"))

    def test_a_missing_repeated_or_mismatched_shard_is_named(self):
        self.shards(3, *POOL, "--seeds", "1..30")
        self.assertIn("shard 2/3 is missing", self.refusal("merge", 1, 3))
        self.assertIn("shard 3/3 is repeated", self.refusal("merge", 1, 2, 3, 3))
        self.write("2/summary.json", self.read("2/summary.json") | {"ending": "running"})
        self.assertIn("shard 2/3 did not finish", self.refusal("merge", 1, 2, 3))
        self.carom(*POOL, "--seeds", "1..31", "--shard", "2/3", "--out", 2)
        self.assertIn("1 and 2 are not of one run: seeds", self.refusal("merge", 1, 2, 3))
        self.assertFalse((self.folder / "carom-out").exists())


class Reports(CaromTest):
    def test_junit_has_a_case_for_each_bug_and_for_each_property_and_family(self):
        summary = self.json(
            *TUNNELLING, "--family", "mixed", "--seeds", "1..30", "--junit", "j.xml", status=1
        )
        root = ElementTree.parse(self.folder / "j.xml").getroot()
        self.assertEqual(len(root.findall("*/testcase")), 1 + 2 * len(self.json("list")["properties"]))
        self.assertEqual(int(root.get("failures")), 1 + len(summary["findings"]))
        self.assertIn("Fast balls go through", root.find("*/testcase[@classname='carom.bugs']/failure").text)
        failure = root.find("*/testcase[@classname='carom.pool'][@name='tunnelling']/failure")
        self.assertIn("carom replay carom-out/tunnelling-pool-", failure.text)

    def test_a_hostile_name_stays_text(self):
        name = "<b>&]]>\x1b[2J\n::error::x\n```\n%0A.json"
        self.write(name, WRONG_END)
        self.env |= {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "job.md"}
        output = self.carom("replay", name, "--junit", "j.xml", status=1).stdout
        (command,) = (line for line in output.splitlines() if line.lstrip().startswith("::"))
        self.assertRegex(command, "^::error title=carom%3A <b>.*%250A")
        self.assertNotIn("\x1b", output)
        case = ElementTree.parse(self.folder / "j.xml").find("*/testcase")
        self.assertEqual(case.get("name"), name.replace("\x1b", "\\x1b"))
        self.assertIn("``````text\nFAIL expectation", (self.folder / "job.md").read_text())


class Config(CaromTest):
    def test_the_command_line_beats_a_section_which_beats_the_top(self):
        self.write(
            "carom.toml",
            '\ufeffengine = "step"\nseeds = "1..9"\n[run] # ours\nfamily = ["pool"]\nseeds = "1..3"\n',
        )
        self.assertIn("Using carom.toml, with engine step", self.carom("run").stderr)
        self.assertEqual(self.json("run")["tables"], 3)
        self.assertEqual(self.json("run", "--seeds", "1..2", "--engine", "exact")["engine"], "exact")
        self.assertEqual(self.json(*POOL, "--seeds", "1..2", "--no-config")["engine"], "exact")

    def test_paths_are_relative_to_the_file(self):
        self.write("sub/gate.toml", 'out = "results"')
        self.carom(*POOL, "--seeds", "1..1", "--config", "sub/gate.toml")
        self.assertTrue((self.folder / "sub/results/summary.json").exists())

    def test_a_mistake_is_refused_with_its_line(self):
        for text, cause in {
            "\nmax_speed = 5": 'line 2: max_speed: unknown key; did you mean "max-speed"?',
            "[replay]\nseeds = '1..2'": "line 2: seeds: unknown key",
            "[rnu]": "unknown section",
            "jobs = 0": "line 1: jobs: expected a whole number",
            "once = 'no'": "true or false",
            "engine = step": "carom.toml: line 1",
            "update-baseline = true": "unknown key",
        }.items():
            self.write("carom.toml", text)
            self.assertIn(cause, self.refusal("run"))
