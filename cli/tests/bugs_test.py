"""Findings are sorted into bugs, which are explained, and by which a gate goes."""

import subprocess

from support import POOL, TUNNELLING, CaromTest

BASELINE = ("--baseline", "base.json", "--ignore-motion")
NODE = ("--engine", "exec:node my-engine.js")
FEW = ("--seeds", "1..12", "--family", "pool,mixed,corners,taps")

# Each is a text of the JavaScript starter, and what takes its place.
SLOW_WALLS = ("(1 + scene.physics.wall_restitution)", "(1 + 0.98 * scene.physics.wall_restitution)")
LIVELY_WALLS = ("(1 + scene.physics.wall_restitution)", "(1 + 1.02 * scene.physics.wall_restitution)")
STRONG_DRAG = ("-scene.physics.drag * dt", "-1.02 * scene.physics.drag * dt")
LARGE_BALLS = ("vy, radius, mass, sunk: false", "vy, radius: 1.02 * radius, mass, sunk: false")
EQUAL_MASSES = ("b.mass / (a.mass + b.mass)", "0.5")
SLOW_BALLS = ("(1 + scene.physics.ball_restitution)", "(1 + 0.9 * scene.physics.ball_restitution)")
NO_STOP = ("< scene.physics.stop_speed ** 2", "< 0")
NOISE = (
    "ball.x += ball.vx * dt;",
    "ball.x += ball.vx * (dt + Number(process.hrtime.bigint() % 9n) * 1e-15);",
)
DEAD_WALLS = ("(1 + scene.physics.wall_restitution) *", "")
DEAD_BALLS = ("(1 + scene.physics.ball_restitution) *", "")
SQUARE_CORNERS = (
    "const nx = nearest.dx / nearest.distance;\n  const ny = nearest.dy / nearest.distance;",
    "const flat = Math.abs(nearest.dx) > Math.abs(nearest.dy);\n"
    "  const [nx, ny] = flat ? [Math.sign(nearest.dx), 0] : [0, Math.sign(nearest.dy)];",
)


def ids(summary):
    return [bug["id"] for bug in summary["bugs"]]


class BugsTest(CaromTest):
    def plant(self, *mistakes):
        (self.folder / "my-engine.js").unlink(missing_ok=True)
        self.carom("init", "javascript")
        text = (self.folder / "my-engine.js").read_text()
        for right, wrong in mistakes:
            self.assertIn(right, text)
            text = text.replace(right, wrong)
        self.write("my-engine.js", text)

    def run_with(self, *mistakes):
        self.plant(*mistakes)
        return self.json("run", *NODE, *FEW, status=1)


class Grouping(BugsTest):
    def test_tunnelling_is_one_bug_with_its_speed_on_one_screen(self):
        output = self.carom("run", *TUNNELLING[3:], "--seeds", "1..30", status=1).stdout
        summary = self.read("carom-out/summary.json")
        (bug,) = summary["bugs"]
        self.assertLessEqual(len(output.splitlines()), 24)
        self.assertRegex(output, r"BUG 1 of 1 +Fast balls go through[^$]*a speed of about [34]\d\d\d or more")
        self.assertGreater(len(summary["findings"]), 20)
        self.assertEqual({finding["bug"] for finding in summary["findings"]}, {bug["id"]})
        self.assertEqual(bug["tables"], summary["failed"])

    def test_the_counts_are_behind_an_option(self):
        self.assertNotIn("applied  ", self.carom(*POOL, "--seeds", "1..5").stdout)
        self.assertRegex(self.carom(*POOL, "--seeds", "1..5", "--counts").stdout, r"pool +5 +0")

    def test_an_id_is_the_same_on_other_seeds(self):
        for mutant in "square-corners", "ignores-mass", "cushion-scales-all", "stops-each-axis":
            run = ("run", "--engine", f"mutant:{mutant}", "--seeds")
            first, second = (ids(self.json(*run, seeds, status=1)) for seeds in ("1..40", "1001..1040"))
            self.assertEqual((len(first), first), (1, second), mutant)

    def test_one_odd_table_does_not_speak_for_a_bug(self):
        run = ("run", "--engine", "mutant:square-corners", "--seeds", "1..500")
        self.assertEqual(ids(self.json(*run, status=1)), ["impact-ball-wall-direction-corner"])

    def test_a_wrong_pocket_and_a_missed_ball_are_two_bugs(self):
        wide_pockets = ("< radius ** 2) ball.sunk", "< (radius + ball.radius) ** 2) ball.sunk")
        skips_after_sunk = (
            "balls.filter((ball) => !ball.sunk)",
            "balls.filter((_, i) => !balls.slice(0, i + 1).some((it) => it.sunk))",
        )
        self.plant(wide_pockets, skips_after_sunk)
        summary = self.json("run", *NODE, "--family", "round,swarm", "--seeds", "1..20", status=1)
        self.assertCountEqual(
            [name.split("-ball")[0] for name in ids(summary)], ["free-flight-sinking-pocket", "missed"]
        )

    def test_bugs_are_the_same_for_any_jobs_and_shards(self):
        self.plant(SLOW_WALLS, EQUAL_MASSES)
        run = ("run", *NODE, *FEW)
        whole = self.result(*run, "--jobs", 1, status=1)
        self.assertEqual(len(whole["bugs"]), 2)
        self.assertEqual(self.result(*run, "--jobs", 3, "--out", "three", status=1), whole)
        for index in 1, 2, 3:
            self.carom(*run, "--shard", f"{index}/3", "--out", index, status=1)
        (self.folder / "my-engine.js").unlink()
        self.assertEqual(self.result("merge", 3, 1, 2, "--out", "merged", status=1), whole)

    def test_a_loud_bug_hides_no_quiet_one_of_its_property(self):
        self.assertEqual(
            ids(self.run_with(SLOW_WALLS, SQUARE_CORNERS)),
            ["impact-ball-wall-rebound", "impact-ball-wall-direction-corner"],
        )

    def test_two_bugs_of_one_table_keep_a_scene_each(self):
        self.plant(SLOW_WALLS, SLOW_BALLS)
        bugs = self.json("run", *NODE, "--family", "gas", "--seeds", "2..2", status=1)["bugs"]
        self.assertEqual(len(bugs), 2)
        self.assertEqual([self.read(bug["scene"])["note"] for bug in bugs], [bug["message"] for bug in bugs])

    def test_one_wrong_bounce_for_walls_and_balls_is_one_bug(self):
        (bug,) = self.run_with(DEAD_WALLS, DEAD_BALLS)["bugs"]
        self.assertEqual(bug["title"], "Balls stick to walls and each other")

    def test_a_constant_that_is_2_percent_off_is_named_with_its_value(self):
        for mistake, quantity, ratio in (
            (SLOW_WALLS, "wall_restitution", 0.98),
            (LIVELY_WALLS, "wall_restitution", 1.02),
            (STRONG_DRAG, "drag", 1.02),
            (LARGE_BALLS, "radius", 1.02),
        ):
            (bug,) = self.run_with(mistake)["bugs"]
            measured = bug["measured"]
            self.assertEqual(measured["quantity"], quantity)
            self.assertAlmostEqual(measured["seen"] / measured["declared"], ratio, delta=0.003)
            scene = self.read(bug["scene"])
            self.assertEqual(
                measured["declared"], (scene["balls"][0] | scene.get("physics", {})).get(quantity, 1)
            )

    def test_a_ball_goes_through_the_middle_of_a_wall(self):
        run = ("run", "--engine", "step", "--family", "thin-walls", "--skip", "tunnelling:balls")
        bug = self.json(*run, "--max-speed", 20000, "--seeds", "1..20", status=1)["bugs"][0]
        scene = self.read(bug["scene"])
        (ball,), (wall,) = scene["balls"], scene.get("boxes", []) + scene.get("bars", [])
        ends = [wall[key] for key in ("min", "max", "from", "to") if key in wall]
        dx, dy = ((a + b) / 2 - at for a, b, at in zip(*ends, ball["position"], strict=True))
        vx, vy = ball["velocity"]
        self.assertLess(abs(dx * vy - dy * vx) / (vx**2 + vy**2) ** 0.5, ball["radius"] / 2)

    def test_a_log_and_a_search_for_limits_have_bugs_too(self):
        (bug,) = self.run_with(SLOW_WALLS)["bugs"]
        self.carom("replay", "carom-out/impact-pool-1.json", *NODE, "--trace", "game.jsonl", status=1)
        (logged,) = self.json("check", "game.jsonl", status=1)["bugs"]
        self.assertEqual((logged["id"], logged["title"]), (bug["id"], bug["title"]))
        self.carom("check", "game.jsonl", "--accept", bug["id"])
        limits = self.json("limits", *NODE, "--family", "pool", "--seeds", "1..3", status=1)
        self.assertEqual(ids(limits), [bug["id"]])

    def test_github_gets_one_annotation_for_a_bug(self):
        self.env |= {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "job.md"}
        output = self.carom(*TUNNELLING, "--family", "mixed", "--seeds", "1..20", status=1).stdout
        self.assertEqual(output.count("::error "), 1)
        self.assertEqual((self.folder / "job.md").read_text().count("carom replay"), 1)

    def test_an_engine_that_always_crashes_stops_the_run_with_one_trace(self):
        self.plant(("const kept =", "const kept = missing *"))
        run = self.carom("run", *NODE, status=1, stderr=subprocess.STDOUT)
        self.assertEqual(run.stdout.count("missing is not defined"), 1)
        self.assertEqual(self.read("carom-out/summary.json")["ending"], "crashes")


class Gates(BugsTest):
    def test_a_baseline_counts_fixed_known_and_new(self):
        self.plant(SLOW_WALLS, STRONG_DRAG)
        self.carom("run", *NODE, *FEW, *BASELINE, "--update-baseline")
        self.assertIn("0 fixed, 2 known, 0 new", self.carom("run", *NODE, *BASELINE).stdout)
        self.plant(SLOW_WALLS, EQUAL_MASSES)
        output = self.carom("run", *NODE, *BASELINE, status=1).stdout
        self.assertIn("1 fixed, 1 known, 1 new", output)
        self.assertIn("FIXED free-flight-drag", output)

    def test_a_known_bug_on_far_more_tables_is_a_change(self):
        self.plant((SLOW_WALLS[0], f"(closing > 700 ? {SLOW_WALLS[1]} : {SLOW_WALLS[0]})"))
        self.carom(*POOL, *NODE, "--seeds", "1..60", *BASELINE, "--update-baseline")
        self.plant(SLOW_WALLS)
        (bug,) = self.json("run", *NODE, *BASELINE, status=1)["bugs"]
        self.assertEqual(bug["standing"], "grown")

    def test_an_accepted_bug_leaves_its_property_checked(self):
        self.write("carom.toml", 'accept = ["impact-ball-wall-rebound"]')
        self.plant(SLOW_WALLS)
        self.assertIn("no bug, 1 accepted", self.carom("run", *NODE, *FEW).stdout)
        summary = self.run_with(SLOW_WALLS, SQUARE_CORNERS)
        self.assertEqual([bug["standing"] for bug in summary["bugs"]], ["accepted", "new"])
        self.carom("run", *NODE, *FEW, "--fail-fast", status=1)
        self.plant()
        self.assertIn("Accepted, but not seen", self.carom("run", *NODE, *FEW).stdout)

    def test_an_accepted_bug_is_not_blamed_for_what_needs_no_wall(self):
        for mistake, new in (NO_STOP, "settling-stop-speed"), (NOISE, "determinism"):
            self.plant(SLOW_WALLS, mistake)
            summary = self.json("run", *NODE, *FEW, "--accept", "impact-ball-wall-rebound", status=1)
            self.assertEqual(ids(summary), ["impact-ball-wall-rebound", new])

    def test_a_new_bug_is_new_on_a_part_of_the_baseline_too(self):
        self.plant(SLOW_WALLS)
        self.carom("run", *NODE, "--family", "gas", "--seeds", "1..10", *BASELINE, "--update-baseline")
        self.plant(SLOW_BALLS)
        self.assertIn("1 new", self.carom("run", *NODE, *BASELINE, "--seeds", "1..9", status=1).stdout)

    def test_a_baseline_that_was_recorded_in_parts_adds_up(self):
        run = ("run", "--engine", "mutant:cushion-scales-all", "--baseline", "base.json")
        for family in "gas", "mixed", "pool", "break", "cloth", "round":
            self.carom(*run, "--family", family, "--seeds", "1..20", "--update-baseline")
        self.assertIn("0 fixed, 1 known, 0 new", self.carom(*run, "--seeds", "1..21").stdout)


class SetUp(BugsTest):
    def test_a_mismatch_names_both_causes_and_how_to_tell(self):
        self.plant(("radius, mass, sunk: false", "radius: 2 * radius, mass, sunk: false"))
        self.assertRegex(self.carom("run", *NODE, status=3).stderr, "adapter or a bug in the engine. To tell")

    def test_a_wrong_mass_is_pointed_out_and_the_run_goes_on(self):
        self.plant(EQUAL_MASSES)
        self.assertIn("is each ball's mass passed on", self.carom("run", *NODE, *FEW, status=1).stderr)

    def test_a_skin_is_measured(self):
        self.plant(
            ("distance: ball.radius }", "distance: ball.radius + 1 }"),
            ("=== ball.radius", "=== ball.radius + 1"),
            ("ball.radius - nearest.distance", "ball.radius + 1 - nearest.distance"),
        )
        self.assertRegex(self.carom("run", *NODE, *FEW, status=1).stderr, r'"skin": (0\.9\d*|1|1\.[01])}')

    def test_a_kept_scene_outlives_a_change_of_the_games_constants(self):
        def game(radius, restitution, *mistakes):
            walls = "[[-40, -40, 0, 440], [800, -40, 840, 440], [0, -40, 800, 0], [0, 400, 800, 440]]"
            table = (
                f"table: {{physics: {{wall_restitution: {restitution}, drag: 1, stop_speed: 3}},"
                f"boxes: {walls}.map(([a, b, c, d]) => ({{min: [a, b], max: [c, d]}})),"
                f"balls: [200, 600].map((x) => ({{position: [x, 200], radius: {radius}}}))}},"
            )
            self.plant(('supports: ["radii", "masses", "pockets", "drag", "stop_speed"],', table), *mistakes)

        game(20, 0.8, SLOW_WALLS)
        (bug,) = self.json(*POOL, *NODE, "--seeds", "1..5", status=1)["bugs"]
        self.assertEqual(bug["measured"], {"quantity": "wall_restitution", "declared": 0.8, "seen": 0.784})
        game(21, 0.7, SLOW_WALLS)
        self.assertIn("restitution 0.7 gives", self.carom("replay", bug["scene"], *NODE, status=1).stdout)
        game(21, 0.7)
        self.carom(*POOL, *NODE, "--seeds", "1..1", "--regressions", bug["scene"])


class Messages(BugsTest):
    def messages(self, mutant, *more):
        summary = self.json("run", "--engine", f"mutant:{mutant}", "--seeds", "1..20", *more, status=1)
        return "\n".join(finding["message"] for finding in summary["findings"])

    def test_a_parting_pair_is_said_to_be_leaving(self):
        messages = self.messages("no-parting-guard")
        self.assertIn("was already leaving", messages)
        self.assertNotRegex(messages, r"met \w+ \d+ at -")

    def test_a_message_gives_the_key_fact(self):
        self.assertRegex(self.messages("sleeps-in-mid-air"), "just gravity . step")
        self.plant(("balls.filter((ball) => !ball.sunk)", "balls"))
        (bug,) = self.json("run", *NODE, "--family", "round,rallies,swarm", "--seeds", "1..30", status=1)[
            "bugs"
        ]
        self.assertIn("had sunk right there", bug["message"])
        self.plant(("{ x, y, vx, vy, sunk: false });", "{ x, y, vx: vx / 2, vy, sunk: false });"))
        (bug,) = self.json("run", *NODE, *FEW, "--no-setup-check", status=1)["bugs"]
        self.assertIn("had just been shot", bug["message"])
