"""An output replaces only its own kind, and no way of ending leaves a passing report."""

import signal
from xml.etree import ElementTree

from support import POOL, CaromTest, wait_until

SCENE = {"balls": [{"position": [0, 0], "radius": 10, "velocity": [100, 0]}], "duration": 1}
SHORT = (*POOL, "--seeds", "1..2")
NO_ENGINE = ("--engine", "exec:false")

# Each command writes to the file that is named last.
WRITERS = {
    "j.xml": ("replay", "s.json", "--junit"),
    "t.jsonl": ("replay", "s.json", "--trace"),
    "b.json": (*SHORT, "--update-baseline", "--baseline"),
    "replay.html": ("show", "s.json", "-o"),
    "still.svg": ("show", "s.json", "-o"),
    "table.html": ("play", "-o"),
    "table.js": ("play", "-o"),
}


class Outputs(CaromTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", SCENE)

    def assert_refused(self, name, content, *command):
        path = self.write(name, content)
        self.assertIn("would be replaced", self.refusal(*command), command)
        self.assertEqual(path.read_text(), content)

    def test_each_replaces_its_own_kind_and_no_other(self):
        for name, command in WRITERS.items():
            self.write(name, "")
            for _ in range(2):
                self.carom(*command, name)
        made = [*WRITERS, "s.json", "carom-out/summary.json", "carom-out/report.html"]
        texts = {name: (self.folder / name).read_text() for name in made}
        texts["bundle"] = "const mine = 1;\n" + texts["table.js"]
        texts["pytest"] = '<?xml version="1.0"?>\n<testsuites name="pytest tests"/>'
        for name, command in WRITERS.items():
            for other in texts.keys() - {name}:
                self.assert_refused(name, texts[other], *command, name)

    def test_every_command_guards_its_junit_file(self):
        for command in SHORT, ("merge", "x"), ("props",), ("limits",), ("fuzz",):
            self.assert_refused("mine.json", "{}", *command, "--junit", "mine.json")

    def test_a_file_that_the_run_reads_is_safe(self):
        self.carom(*SHORT, "--baseline", "b.json", "--update-baseline")
        (self.folder / "link.xml").symlink_to("s.json")
        for arguments in (
            ("--table", "s.json", "--junit", "s.json"),
            ("--table", "s.json", "--junit", "link.xml"),
            ("--baseline", "b.json", "--junit", "b.json"),
        ):
            self.assertIn("would be replaced", self.refusal(*SHORT, *arguments))
        self.carom(*SHORT, "--baseline", "b.json")
        self.assertEqual(self.read("s.json"), SCENE)

    def test_two_outputs_cannot_share_a_file(self):
        self.assertIn("for both", self.refusal("replay", "s.json", "--junit", "x", "--trace", "./x"))
        self.assertIn("for both", self.refusal(*SHORT, "--junit", "carom-out/summary.json"))
        self.assertIn(
            "for both", self.refusal(*SHORT, "--junit", "x", "--baseline", "x", "--update-baseline")
        )
        self.assertEqual([path.name for path in self.folder.iterdir()], ["s.json"])

    def test_a_stream_gets_one_report(self):
        output = self.carom("replay", "s.json", "--junit", "/dev/stdout").stdout
        self.assertEqual(output.count("<testsuites"), 1)

    def test_a_second_run_in_one_folder_is_refused(self):
        first = self.start(*POOL, "--seeds", "1..", "--jobs", 1)
        wait_until((self.folder / "carom-out/report.html").exists)
        for second in SHORT, ("merge", "elsewhere"):
            self.assertIn("another carom is writing", self.refusal(*second))
        first.kill()
        first.wait()
        self.carom(*SHORT)


class Green(CaromTest):
    def junit(self):
        return ElementTree.parse(self.folder / "j.xml").getroot()

    def assert_unfinished(self):
        self.assertIn("didn't finish", self.junit().find("*/testcase/error").get("message"))
        self.assertEqual(self.junit().get("errors"), "1")

    def test_a_run_that_cannot_be_done_replaces_a_passing_junit_file(self):
        self.write("s.json", SCENE)
        for status, *broken in (
            (3, *SHORT, *NO_ENGINE),
            (3, "replay", "s.json", *NO_ENGINE),
            (3, "props", *NO_ENGINE),
            (3, "limits", *NO_ENGINE),
            (2, *SHORT, "--table", "missing.json"),
            (2, "replay", "s.json", "missing.json"),
            (2, "merge", "missing"),
            (2, "run", "--family", "pol"),
            (2, "run", "--sedes", "1..2"),
            (2, "run", "--config", "s.json"),
        ):
            self.carom("replay", "s.json", "--junit", "j.xml")
            self.assertEqual(self.junit().get("errors"), "0")
            self.carom(*broken, "--junit", "j.xml", status=status)
            self.assert_unfinished()

    def test_an_interrupted_or_killed_run_says_so_in_junit(self):
        for index, how in enumerate((signal.SIGINT, signal.SIGKILL)):
            run = self.start(*POOL, "--seeds", "1..", "--jobs", 1, "--junit", "j.xml", "--out", index)
            wait_until((self.folder / f"{index}/report.html").exists)
            run.send_signal(how)
            run.communicate()
            self.assert_unfinished()

    def test_an_engine_that_wont_start_leaves_no_old_shard_to_merge(self):
        self.carom(*SHORT, "--out", "shard")
        self.carom(*SHORT, "--out", "shard", *NO_ENGINE, status=3)
        self.assertIn("did not finish", self.refusal("merge", "shard"))

    def test_every_suite_and_case_has_a_time(self):
        self.carom(*SHORT, "--junit", "j.xml")
        for node in self.junit(), *self.junit().findall("*"), *self.junit().findall("*/testcase"):
            self.assertGreaterEqual(float(node.get("time")), 0)

    def test_no_command_passes_with_no_check_on_the_balls(self):
        names = {each["name"] for each in self.json("list")["properties"]} - {"crash", "hang"}
        scene = self.write("s.json", SCENE)
        for command in SHORT, ("replay", scene), ("limits", "--seeds", "1..1"), ("props", "--cases", 5):
            self.assertIn("not a pass", self.refusal(*command, "--skip", ",".join(names)), command)

    def test_kept_scenes_are_found_through_links_and_none_is_an_error(self):
        (self.folder / "kept").mkdir()
        self.assertIn("no scene file", self.refusal(*SHORT, "--regressions", "kept"))
        self.write("elsewhere/bug.json", SCENE | {"expect": {"collisions": 1}})
        (self.folder / "kept/linked").symlink_to("../elsewhere")
        (self.folder / "elsewhere/back").symlink_to("../kept")
        summary = self.json(*SHORT, "--regressions", "kept", status=1)
        self.assertEqual([scene["file"] for scene in summary["regressions"]], ["kept/linked/bug.json"])
        (self.folder / "kept/gone").symlink_to("nowhere")
        self.assertIn("leads nowhere", self.refusal(*SHORT, "--regressions", "kept"))
