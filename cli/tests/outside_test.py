"""Engines that aren't carom's, from `carom init` to a saved scene."""

import pathlib
import signal
import subprocess
import sys
import unittest

from support import CAROM, HOST, SCENES, SOURCE, CaromTest, wait_until

PLUGINS = pathlib.Path(CAROM).parents[1] / "lib/carom"
ADAPTERS = SOURCE / "props/engines/real"
NODE = "exec:node my-engine.js"
PYTHON = f"exec:{sys.executable} my_engine.py"
PLUGIN = "plugin:my_engine.so"
SLOW_ROLL = {"balls": [{"position": [0, 0], "radius": 12, "velocity": [9, 0]}], "duration": 128 / 240}


def is_running(pid):
    return pathlib.Path(f"/proc/{pid}").exists()


class OutsideTest(CaromTest):
    def starter(self, language, name, *edit):
        """Writes a starter, and replaces one piece of its text if given."""
        (self.folder / name).unlink(missing_ok=True)
        self.carom("init", language)
        if edit:
            text = (self.folder / name).read_text()
            self.assertIn(edit[0], text)
            self.write(name, text.replace(*edit))

    def plugin(self, *edit):
        self.starter("cpp", "my_engine.cpp", *edit)
        command = ["c++", "-shared", "-fPIC", "my_engine.cpp", "-o", "my_engine.so"]
        subprocess.run(command, cwd=self.folder, check=True)

    def batch(self, engine, *more, family="mixed", seeds="1..8", status=0):
        return self.json(
            "run", "--engine", engine, "--family", family, "--seeds", seeds, *more, status=status
        )

    def only_finding(self, engine, name, *more, **choice):
        (finding,) = self.batch(engine, *more, status=1, **choice)["findings"]
        self.assertEqual(finding["property"], name)
        (replayed,) = self.json("replay", finding["scene"], "--engine", engine, *more, status=1)["scenes"]
        self.assertEqual([again["property"] for again in replayed["findings"]], [name])
        return finding


class Starters(OutsideTest):
    def test_each_starter_passes(self):
        self.starter("javascript", "my-engine.js")
        self.starter("python", "my_engine.py")
        self.plugin()
        for engine in NODE, PYTHON, PLUGIN:
            self.assertGreater(
                self.json("run", "--engine", engine, "--seeds", "1..2")["checked"]["impact"], 0
            )

    def test_init_overwrites_nothing(self):
        self.write("carom_plugin.h", "mine")
        self.assertIn("already exists", self.refusal("init", "cpp"))
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["mine"])

    def test_an_unknown_language_is_refused(self):
        self.assertIn("javascript, python or cpp", self.refusal("init", "cobol"))


class Commands(OutsideTest):
    def test_a_crash_is_a_finding_with_the_log_and_the_batch_goes_on(self):
        self.starter(
            "python", "my_engine.py", "        distance = abs(", "        sys.exit('oops')\n        abs("
        )
        finding = self.only_finding(PYTHON, "crash")
        self.assertIn("oops", finding["log"])
        self.assertGreater(finding["count"], 1)

    def test_nan_is_a_finding(self):
        self.starter("javascript", "my-engine.js", "a.mass + b.mass", "a.mass + b.weight")
        self.only_finding(NODE, "finite")

    def test_a_scene_at_rest_is_played_too(self):
        scene = SCENES / "two-balls-with-one-centre.json"
        self.starter("javascript", "my-engine.js")
        self.carom("replay", scene, "--engine", NODE)
        self.starter("javascript", "my-engine.js", " || distance === 0) return", ") return")
        self.assertIn("FAIL finite", self.carom("replay", scene, "--engine", NODE, status=1).stdout)

    def test_no_threshold_excuses_an_engine_that_never_bounces(self):
        for threshold, status in (1e9, 3), (526, 3), (525, 1):
            self.starter("javascript", "my-engine.js", "(1 + scene.physics.wall_restitution) *", "")
            text = (self.folder / "my-engine.js").read_text()
            declared = f"carom: 1, tolerance: {{bounce_threshold: {threshold}}},"
            self.write("my-engine.js", text.replace("carom: 1,", declared))
            run = self.carom("run", "--engine", NODE, "--seeds", "1..5", "--no-shrink", status=status)
            self.assertIn("bounce_threshold" if status == 3 else "stick to walls", run.stdout + run.stderr)
        self.assertIn("bounce_threshold", self.refusal("run", "--engine", NODE, "--max-speed", 500))

    def test_the_timeout_is_for_one_frame(self):
        scene = self.write("a.json", SLOW_ROLL)
        self.starter("python", "my_engine.py")
        quick = self.json("replay", scene, "--engine", PYTHON, "--once")["scenes"]
        # Only after the first batch of frames does it turn slow.
        step = "    def step(self, dt: float) -> None:\n"
        wait = "        __import__('time').sleep(0.04 * (next(self.ticks) >= 64))\n"
        ticks = "    ticks = __import__('itertools').count()\n"
        self.starter("python", "my_engine.py", step, ticks + step + wait)
        slow = self.json("replay", scene, "--engine", PYTHON, "--once", "--timeout", "2s")["scenes"]
        self.assertEqual(slow, quick)

    def test_a_death_that_a_restart_cures_or_a_rerun_meets_is_a_finding(self):
        for name, death, more in ("hang", "for (;;);", ("--once",)), ("crash", "process.exit(9);", ()):
            dying = f"globalThis.loads = (globalThis.loads ?? 0) + 1; if (loads === 2) {death}"
            self.starter("javascript", "my-engine.js", "scene = loaded;", "scene = loaded;" + dying)
            options = ("--no-setup-check", "--jobs", 1, "--timeout", "2s", "--no-shrink", *more)
            summary = self.batch(NODE, *options, seeds="1..2" if more else "1..1", status=1)
            self.assertIn(name, [finding["property"] for finding in summary["findings"]])

    def test_a_baseline_knows_an_engine_by_its_name_and_not_its_command(self):
        self.starter("javascript", "my-engine.js")
        self.batch(f"{NODE} old-secret", "--baseline", "b.json", "--update-baseline")
        self.assertNotIn("old-secret", (self.folder / "b.json").read_text())
        self.assertEqual(self.batch(f"{NODE} new", "--baseline", "b.json")["baseline"]["compared"], 8)
        self.starter("javascript", "my-engine.js", 'name: "my-engine"', 'name: "other"')
        self.assertIn('"other" here', self.refusal("run", "--engine", NODE, "--baseline", "b.json"))

    def test_a_games_own_table_in_metres_passes_and_its_hole_is_found(self):
        sides = [([-0.1, -0.1], [0, 1.1]), ([2, -0.1], [2.1, 1.1]), ([0, -0.1], [2, 0]), ([0.5, 1], [2, 1.1])]
        balls = [{"position": [0.3 * i, 0.5], "radius": 0.03} for i in range(1, 5)]
        for more, status in ([([0, 1], [0.5, 1.1])], 0), ([], 1):
            table = {"balls": balls, "boxes": [{"min": low, "max": high} for low, high in sides + more]}
            self.starter("javascript", "my-engine.js", "carom: 1,", f"carom: 1, table: {table},")
            summary = self.json("run", "--engine", NODE, "--seeds", "1..20", "--no-shrink", status=status)
            self.assertEqual({finding["property"] for finding in summary["findings"]} - {"escape"}, set())

    def test_an_adapters_mistake_is_named_and_can_be_overridden(self):
        self.starter("javascript", "my-engine.js", "step(message.advance.dt)", "step(1 / 60)")
        self.assertIn("4 times too far", self.carom("run", "--engine", NODE, status=3).stderr)
        findings = self.batch(NODE, "--no-setup-check", seeds="1..1", status=1)["findings"]
        self.assertIn("free-flight", [finding["property"] for finding in findings])

    def test_a_scene_that_needs_more_is_refused(self):
        self.starter("javascript", "my-engine.js")
        for command in "replay", "shrink":
            self.assertIn(
                "springs", self.refusal(command, SCENES / "two-balls-on-a-spring.json", "--engine", NODE)
            )

    def test_no_child_outlives_a_killed_carom(self):
        run = self.start("run", "--engine", "exec:setsid sleep 1000 & echo $! > new; mv new pid; wait")
        wait_until((self.folder / "pid").exists)
        pid = int((self.folder / "pid").read_text())
        self.assertTrue(is_running(pid))
        run.send_signal(signal.SIGKILL)
        wait_until(lambda: not is_running(pid))

    def test_no_child_is_left_when_carom_exits(self):
        self.batch(f"exec:sleep 1000 & echo $! >> pids; {HOST} step; wait", seeds="1..1")
        self.assertEqual([pid for pid in (self.folder / "pids").read_text().split() if is_running(pid)], [])

    def test_the_protocol_changes_no_bit(self):
        self.assertEqual(self.batch(f"exec:{HOST} step")["digest"], self.batch("step")["digest"])


class Plugins(OutsideTest):
    def test_a_crash_ends_in_a_saved_scene(self):
        self.plugin("const double kick =", "std::abort();\nconst double kick =")
        self.only_finding(PLUGIN, "crash")

    def test_a_hang_ends_in_a_saved_scene(self):
        self.plugin("const double kick =", "for (volatile bool on = true; on;) {}\nconst double kick =")
        self.only_finding(PLUGIN, "hang", "--timeout", "0.2s", family="break", seeds="1..1")

    def test_the_timeout_is_for_one_frame(self):
        step = "void step(double dt, CaromState* states) {"
        self.plugin(step, step + 'static int ticks; if (++ticks > 64) (void)!std::system("sleep 0.04");')
        self.carom("replay", self.write("a.json", SLOW_ROLL), "--engine", PLUGIN, "--once", "--timeout", "2s")

    def test_globals_give_the_same_result_for_any_jobs(self):
        self.plugin(
            "    std::vector<Ball> balls_;",
            "    static inline std::vector<Ball> balls_;\n  public:\n    ~World() { balls_.clear(); }",
        )
        self.assertEqual(*(self.batch(PLUGIN, "--jobs", jobs, seeds="1..200")["digest"] for jobs in (1, 4)))

    def test_another_version_is_refused(self):
        self.plugin("CAROM_PLUGIN_VERSION,", "99,")
        self.assertIn("version 99", self.carom("run", "--engine", PLUGIN, status=3).stderr)


class RealEngines(OutsideTest):
    def check(self, name, engine, needed):
        if not needed.exists():
            self.skipTest(f"{name} is not installed")
        self.assertEqual(
            self.batch(engine, "--skip", "impact,sticking,free-flight,symmetry", seeds="1..2")["failed"], 0
        )
        for scene in self.json("replay", SCENES.parent / "engines" / name, "--engine", engine, status=1)[
            "scenes"
        ]:
            broken = self.read(scene["file"])["note"].split()[1]
            self.assertIn(broken, [finding["property"] for finding in scene["findings"]], scene["file"])

    def test_box2d_breaks_the_laws_that_the_docs_say(self):
        self.check("box2d", "box2d", PLUGINS / "box2d.so")

    def test_chipmunk_breaks_the_laws_that_the_docs_say(self):
        self.check("chipmunk", "chipmunk", PLUGINS / "chipmunk.so")

    def test_matter_breaks_the_laws_that_the_docs_say(self):
        self.check("matter-js", f"exec:node '{ADAPTERS}/matter.mjs'", ADAPTERS / "node_modules")

    def test_rapier_breaks_the_laws_that_the_docs_say(self):
        self.check("rapier", f"exec:node '{ADAPTERS}/rapier.mjs'", ADAPTERS / "node_modules")

    def test_the_exact_solver_holds_on_their_scenes(self):
        self.carom("replay", *(SCENES.parent / "engines").iterdir())


if __name__ == "__main__":
    unittest.main()
