"""carom fuzz."""

import pathlib
import shutil
import signal
import unittest

from support import CAROM, CaromTest, wait_until

BUILT = (pathlib.Path(CAROM).parents[1] / "libexec/carom/fuzz-scene").exists()


@unittest.skipUnless(BUILT, "this build has no libFuzzer")
class Fuzz(CaromTest):
    def test_every_target_replays_its_seeds_under_the_sanitizers(self):
        report = self.json("fuzz", "--runs", 1, "--time", "10m")
        self.assertEqual(
            [target["name"] for target in report["targets"]], ["bounce", "exact", "step", "reader"]
        )
        for target in report["targets"]:
            self.assertGreater(target["inputs"], 6, target)
            self.assertGreater(target["features"], 50, target)

    def test_corpus_is_kept_and_a_users_file_in_it_survives(self):
        mine = self.write("kept/bounce/mine.json", {"balls": [{"position": [0, 0], "radius": 1}]})
        report = self.json("fuzz", "--target", "bounce", "--runs", 3000, "--corpus", "kept", "--jobs", 1)
        self.assertGreater(report["targets"][0]["corpus"], 3)
        self.assertTrue(mine.exists())

    def test_finding_becomes_a_shrunk_scene_that_replays(self):
        engine = ("--engine", "mutant:square-corners")
        # The corner also nudges a ball at rest, which takes a second ball to keep the table playing.
        search = ("--skip", "free-flight", "--runs", 200_000, "--time", "5m", "--jobs", 1)
        (finding,) = self.json("fuzz", *engine, *search, status=1)["findings"]
        self.assertEqual(len(self.read(finding["scene"])["balls"]), 1)
        self.assertIn(finding["property"], self.carom("replay", finding["scene"], *engine, status=1).stdout)

    def test_sanitizer_crash_in_a_users_engine_becomes_a_shrunk_scene(self):
        fuzzer = pathlib.Path(CAROM).with_name("overflowing_fuzzer")
        report = self.json("fuzz", "--fuzzer", fuzzer, "--time", "5m", "--jobs", 1, status=1)
        (finding,) = report["findings"]
        self.assertEqual(finding["property"], "crash")
        self.assertIn("heap-buffer-overflow", pathlib.Path(report["targets"][0]["log"]).read_text())
        self.assertLessEqual(len(self.read(finding["scene"])["balls"]), 3)

    def test_interrupt_reports_what_was_done(self):
        process = self.start("fuzz", "--target", "bounce", "--time", "10m")
        log = self.folder / "carom-out/fuzz/bounce-1.log"
        wait_until(lambda: log.exists() and "NEW" in log.read_text())
        process.send_signal(signal.SIGINT)
        stdout, _ = process.communicate(timeout=60)
        self.assertEqual(process.returncode, 130)
        self.assertIn("inputs", stdout)

    def test_a_command_and_paths_may_hold_anything(self):
        self.carom("init", "javascript")
        engine = ("--engine", "exec:echo >>starts; node my-engine.js")
        out = "it's $(touch made) here"
        report = self.json("fuzz", *engine, "--runs", 300, "--time", "5m", "--jobs", 1, "--out", out)
        self.assertGreater(report["targets"][0]["corpus"], 0)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"my-engine.js", "starts", out})

    def test_the_corpus_is_cut_down_in_a_folder_with_a_space(self):
        for copy in range(3):
            self.write(f"a b/corpus/bounce/{copy:040}", {"balls": [{"position": [0, 0], "radius": 1}]})
        self.carom("fuzz", "--target", "bounce", "--runs", 1, "--jobs", 1, "--out", "a b")
        self.assertLess(len(list(self.folder.glob("a b/corpus/bounce/000*"))), 3)

    def test_a_fuzzer_that_checks_nothing_is_no_pass(self):
        self.assertIn("not a pass", self.carom("fuzz", "--fuzzer", shutil.which("true"), status=3).stderr)
        everything = ",".join(each["name"] for each in self.json("list")["properties"])
        run = self.carom("fuzz", "--target", "step", "--runs", 50, "--skip", everything, status=3)
        self.assertIn("not a pass", run.stderr)

    def test_a_users_log_is_not_replaced(self):
        mine = self.write("fuzz/bounce-1.log", "mine")
        self.assertIn("would be replaced", self.refusal("fuzz", "--target", "bounce", "--out", "."))
        self.assertEqual(mine.read_text(), "mine")

    def test_bad_names_are_refused(self):
        self.assertIn('"reader"', self.refusal("fuzz", "--target", "raeder"))
        self.assertIn("unknown engine", self.refusal("fuzz", "--engine", "stpe"))


class WithoutFuzzers(CaromTest):
    def test_says_what_is_missing(self):
        (self.folder / "bin").mkdir()
        alone = shutil.copy(CAROM, self.folder / "bin")
        self.assertIn("libclang-rt-22-dev", self.carom("fuzz", status=3, executable=alone).stderr)
