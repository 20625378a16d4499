"""What users stored with an earlier release still works."""

import shutil
import subprocess

from support import SOURCE, CaromTest

TOO_FAST = ("--engine", "step", "--max-speed", 20000)


class Release020(CaromTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "corpus/stored/0.2.0", self.folder, dirs_exist_ok=True)

    def test_baselines_compare_whole(self):
        for name, options, tables in (
            ("exact", (), 22 * 32),
            ("step-too-fast", TOO_FAST, 2 * 64),
            ("step-on-a-table", ("--engine", "step", "--table", "baselines/pool-table.json"), 9 * 32),
        ):
            baseline = self.json("run", *options, "--baseline", f"baselines/{name}.json")["baseline"]
            self.assertEqual((baseline["compared"], baseline["moved"]), (tables, 0), name)

    def test_a_games_config_baseline_and_kept_scene_make_a_gate(self):
        self.folder /= "game"
        summary = self.json("run")
        self.assertEqual(summary["baseline"]["compared"], summary["tables"])
        self.assertEqual((len(summary["regressions"]), summary["skipped"]["by_request"]), (1, ["frame-rate"]))

    def test_updating_part_of_a_baseline_drops_only_its_command(self):
        self.folder /= "game"
        before = self.read("physics/baseline.json")
        self.carom("run", "--family", "pool", "--update-baseline")
        after = self.read("physics/baseline.json")
        self.assertEqual(after["families"], before["families"])
        self.assertNotIn("carom-adapter", str(after))

    def test_shards_merge(self):
        merged = self.json("merge", "shards/1", "shards/2", status=1)
        parts = [self.read(f"shards/{index}/summary.json") for index in (1, 2)]
        self.assertEqual((merged["tables"], merged["failed"]), (6, sum(part["failed"] for part in parts)))
        for finding in merged["findings"]:
            self.carom("replay", finding["scene"], "--engine", "step", status=1)

    def test_its_outputs_are_known_for_caroms_own(self):
        scene = "baselines/pool-table.json"
        self.carom("run", "--family", "pool", "--seeds", "1..1", "--out", "shards/1")
        self.carom("replay", scene, "--junit", "outputs/junit.xml", "--trace", "outputs/trace.jsonl")
        self.carom("show", scene, "-o", "outputs/picture.svg")

    def test_a_plugin_built_with_its_header_passes(self):
        command = ["c++", "-shared", "-fPIC", "plugin/my_engine.cpp", "-o", "old.so"]
        subprocess.run(command, cwd=self.folder, check=True)
        summary = self.json("run", "--engine", "plugin:old.so", "--seeds", "1..3")
        self.assertGreater(summary["checked"]["impact"], 0)
