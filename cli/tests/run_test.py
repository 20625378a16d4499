"""`carom run`, and what it leaves behind however it ends."""

import os
import pathlib
import pty
import re
import resource
import shlex
import signal

from support import POOL, TUNNELLING, CaromTest, wait_until


def status_of(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return "State:\tZ"


def is_running(pid):
    return "State:\tZ" not in status_of(pid)


def children_of(pid):
    return [each for each in os.listdir("/proc") if each.isdigit() and f"PPid:\t{pid}\n" in status_of(each)]


class Batches(CaromTest):
    def test_the_result_is_the_same_for_any_jobs(self):
        alone = self.result(*TUNNELLING, "--seeds", "1..300", "--jobs", 1, status=1)
        self.assertEqual(alone["tables"], 300)
        self.assertEqual(self.result(*TUNNELLING, "--seeds", "1..300", "--jobs", 5, status=1), alone)

    def test_digests_of_ranges_add_up(self):
        low, high, whole = (
            int(self.json(*POOL, "--seeds", s)["digest"], 16) for s in ("0..9", "10..40", "0..40")
        )
        self.assertEqual((low + high) % 2**64, whole)
        self.assertNotEqual(low, high)

    def test_the_printed_command_replays_the_bug(self):
        output = self.carom(*TUNNELLING, "--seeds", "1..50", "--out", "it's here", status=1).stdout
        (bug,) = self.read("it's here/summary.json")["bugs"]
        (command,) = re.findall(r"^  carom (replay .*)", output, re.MULTILINE)
        (scene,) = self.json(*shlex.split(command), status=1)["scenes"]
        self.assertIn(bug["message"], [again["message"] for again in scene["findings"]])

    def test_fail_fast_stops_at_the_lowest_failing_seed(self):
        lowest = min(
            each["seed"] for each in self.json(*TUNNELLING, "--seeds", "1..50", status=1)["findings"]
        )
        summary = self.json(*TUNNELLING, "--seeds", "1..9999", "--fail-fast", "--jobs", 3, status=1)
        self.assertEqual((summary["tables"], summary["failed"]), (lowest, 1))

    def test_a_timed_run_plays_whole_seeds_from_the_first(self):
        timed = self.json("run", "--family", "pool,mixed", "--time", "100ms")
        counted = self.json("run", "--family", "pool,mixed", "--seeds", f"1..{timed['played']['last']}")
        self.assertEqual((timed["tables"], timed["digest"]), (counted["tables"], counted["digest"]))

    def test_a_run_that_checks_nothing_is_no_pass(self):
        everything = ",".join(each["name"] for each in self.json("list")["properties"])
        self.assertIn("not a pass", self.refusal(*POOL, "--seeds", "1..5", "--skip", everything))

    def test_a_finding_that_comes_of_earlier_tables_is_labelled(self):
        self.carom("init", "python")
        text = (self.folder / "my_engine.py").read_text()
        text = text.replace("random.seed(1)", "assert next(loads) != 5")
        text = text.replace("def serve", "import itertools\nloads = itertools.count()\ndef serve")
        self.write("my_engine.py", text)
        run = (*POOL, "--engine", "exec:python3 my_engine.py", "--seeds", "1..7", "--once", "--jobs", 1)
        self.assertIn("did not repeat", self.carom(*run, status=1).stdout)
        self.assertIs(self.read("carom-out/summary.json")["findings"][0]["repeats"], False)

    def test_colour_is_for_terminals_that_allow_it(self):
        for no_color, coloured in ("", True), ("1", False):
            self.env |= {"NO_COLOR": no_color, "TERM": "xterm"}
            screen, terminal = pty.openpty()
            self.carom(
                "replay",
                self.write("a.json", self.carom("gen", "--family", "pool", "--seed", 1).stdout),
                stdout=terminal,
            )
            self.assertEqual(b"\x1b[" in os.read(screen, 9999), coloured)
        self.assertNotIn("\x1b", self.carom(*POOL, "--seeds", "1..1").stdout)

    def test_bad_usage_names_its_cause_and_writes_nothing(self):
        for arguments, cause in {
            "rnu": 'did you mean "run"',
            "run --sedes 1..2": 'did you mean "--seeds"',
            "run --seeds 9..1": "backwards",
            "run --seeds -1..4": "whole number",
            "run --family pol": 'did you mean "pool"',
            "run --engine stepp": 'did you mean "step"',
            "run --skip tunneling": 'did you mean "tunnelling"',
            "run --time 5x": "such as 500ms",
            "run --max-speed nan": "above 0",
            "run --jobs 0": "--jobs",
            "run --shard 3/2": "from 1 to 2",
            "run --table nowhere.json": "nowhere.json: No such file",
            "gen --family pool": "--seed is required",
        }.items():
            self.assertIn(cause, self.refusal(*arguments.split()), arguments)
        self.assertEqual(list(self.folder.iterdir()), [])


class NothingIsLost(CaromTest):
    def endless_run(self):
        """Starts a run, and waits for its first finding."""
        process = self.start(*TUNNELLING, "--seeds", "1..", "--jobs", 2)
        summary = self.folder / "carom-out/summary.json"
        wait_until(lambda: summary.exists() and self.read(summary)["findings"])
        return process

    def test_an_interrupted_run_saves_its_work_and_says_how_to_go_on(self):
        process = self.endless_run()
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
        summary = self.read("carom-out/summary.json")
        self.assertEqual(process.returncode, 130)
        self.assertIn(f"--seeds {summary['tables'] + 1}..\n", output)
        again = self.json(*TUNNELLING, "--seeds", f"1..{summary['tables']}", "--no-shrink", status=1)
        self.assertEqual(again["digest"], summary["digest"])

    def test_a_killed_run_leaves_its_findings_and_no_worker(self):
        process = self.endless_run()
        workers = children_of(process.pid)
        self.assertEqual(len(workers), 2)
        process.kill()
        process.wait()
        wait_until(lambda: not any(map(is_running, workers)))
        for finding in self.read("carom-out/summary.json")["findings"]:
            self.carom("replay", finding["scene"], "--engine", "step", status=1)

    def test_a_full_disk_is_status_3_and_spoils_no_file(self):
        before = self.json(*POOL, "--seeds", "1..5")

        def allow_tiny_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.assertIn("cannot write", self.carom(*POOL, status=3, preexec_fn=allow_tiny_files).stderr)
        self.assertEqual(self.read("carom-out/summary.json"), before)
        self.assertIn("the disk is full", self.carom(*POOL, "--junit", "/dev/full", status=3).stderr)

    def test_reusing_a_folder_keeps_earlier_scenes(self):
        run = (*TUNNELLING, "--seeds", "1..50")
        first = self.json(*run, status=1)["findings"][0]["scene"]
        files = set(self.folder.glob("*/*"))
        self.carom(*run, status=1)
        self.assertEqual(set(self.folder.glob("*/*")), files)
        self.write(first, "edited")
        self.assertNotEqual(self.json(*run, status=1)["findings"][0]["scene"], first)
        self.assertEqual((self.folder / first).read_text(), "edited")

    def test_a_file_that_is_not_caroms_is_never_replaced(self):
        self.write("mine/summary.json", {"mine": True})
        self.assertIn("not a summary that carom wrote", self.refusal(*POOL, "--out", "mine"))
        self.assertIn(
            "not a baseline", self.refusal(*POOL, "--baseline", "mine/summary.json", "--update-baseline")
        )
        self.assertEqual(self.read("mine/summary.json"), {"mine": True})
