"""`carom check`: recorded motion is judged as played motion is."""

import json
import random
import re
import select
import subprocess

from support import SCENES, SOURCE, CaromTest

GAMES = SOURCE / "corpus/logs/games"
FRAMES = SOURCE / "corpus/logs/frames"
LAWFUL = GAMES / "lawful/game-uneven-frames.jsonl"
UNLAWFUL = GAMES / "unlawful/tunnelling-game-uneven-frames.jsonl"
NEED_AN_ENGINE = "expectation,crash,hang"


def findings(result):
    keys = ("property", "time", "balls", "wall", "message")
    return [[[found.get(key) for key in keys] for found in scene["findings"]] for scene in result["scenes"]]


def properties(result):
    return {found["property"] for scene in result["scenes"] for found in scene["findings"]}


def log_text(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def worn(trace, style):
    """A trace as a game would write it."""
    numbers = random.Random(1)
    lines = [json.loads(line) for line in trace.splitlines()]
    for line, following in zip(lines, [*lines[1:], {}], strict=True):
        line.pop("engine", None)
        if line["type"] == "frame":
            if (
                "uneven" in style
                and line["time"] > 0
                and following.get("type") == "frame"
                and numbers.random() < 0.6
            ):
                continue
            if "positions" in style:
                line["balls"] = [ball and ball[:2] for ball in line["balls"]]
            if "rounded" in style:
                line["balls"] = [ball and [round(part, 2) for part in ball] for ball in line["balls"]]
        yield line


class LogTest(CaromTest):
    def deal(self, families, seeds, *more):
        for family in families:
            for seed in seeds:
                self.write(
                    f"tables/{family}-{seed}.json",
                    self.carom("gen", "--family", family, "--seed", seed, *more).stdout,
                )
        return "tables"


class Traces(LogTest):
    def assert_same_findings(self, scenes, engine, status):
        options = ("--engine", engine, "--once", "--skip", NEED_AN_ENGINE, "--trace", "trace.jsonl")
        played = self.json("replay", scenes, *options, status=status)
        self.assertEqual(findings(self.json("check", "trace.jsonl", status=status)), findings(played))

    def test_check_finds_what_replay_found_for_every_mutant(self):
        for mutant in self.json("list")["engines"]:
            if not set(mutant.get("caught_by", ())) - {"frame-rate", "determinism", "symmetry", "hang"}:
                continue
            with self.subTest(mutant["name"]):
                folder = mutant["name"].replace(":", "-")
                options = ("--once", "--skip", NEED_AN_ENGINE, "--fail-fast", "--no-shrink", "--out", folder)
                self.carom("run", "--engine", mutant["name"], *options, status=1)
                self.assert_same_findings(folder, mutant["name"], status=1)

    def test_lawful_legs_and_frames_pass(self):
        self.assert_same_findings(
            self.deal(("pool", "springs", "rows", "squeeze", "thrust"), (1, 2)), "exact", status=0
        )
        self.assert_same_findings(SCENES / "equal-masses-swap-head-on.json", "step", status=0)

    def test_trace_without_its_scene_says_how_to_make_another(self):
        message = self.refusal("check", SOURCE / "corpus/stored/0.2.0/outputs/trace.jsonl")
        self.assertRegex(message, r"line 1: .*\n +carom replay .* --trace")


class Frames(LogTest):
    def test_every_log_is_judged_as_labelled(self):
        self.carom("check", FRAMES / "lawful")
        logs = sorted((FRAMES / "unlawful").iterdir())
        self.assertTrue(logs)
        for log in logs:
            found = properties(self.json("check", log, status=1))
            self.assertTrue(any(log.name.startswith(name) or f"+{name}" in log.name for name in found), log)


class Games(LogTest):
    def test_every_log_is_judged_as_labelled(self):
        self.assertEqual(findings(self.json("check", GAMES / "lawful")), [[], [], []])
        logs = sorted((GAMES / "unlawful").iterdir())
        self.assertEqual(len(logs), 3)
        for log in logs:
            self.assertIn("tunnelling", properties(self.json("check", log, status=1)), log)

    def test_worn_logs_raise_no_false_alarm_and_still_show_a_bug(self):
        families = ("pool", "cloth", "corners", "elastic", "mixed", "obstacles", "thrust")
        tables = self.deal(families, (11, 13, 14), "--engine", "step")
        self.carom("replay", tables, "--engine", "step", "--once", "--trace", "lawful.jsonl")
        self.carom(
            "replay",
            tables,
            "--engine",
            "mutant:cushion-scales-all",
            "--once",
            "--trace",
            "buggy.jsonl",
            status=1,
        )
        for style in ("uneven", "rounded", "positions", "uneven rounded positions"):
            with self.subTest(style):
                for name, status in (("lawful", 0), ("buggy", 1)):
                    self.write(
                        "worn.jsonl", log_text(worn((self.folder / f"{name}.jsonl").read_text(), style))
                    )
                    self.carom("check", "worn.jsonl", status=status)

    def test_positions_alone_pass_on_an_engine_that_bounces_before_it_moves(self):
        if "chipmunk" not in self.carom("list").stdout:
            self.skipTest("this build has no Chipmunk")
        tables = self.deal(("break", "mixed"), (101, 104), "--engine", "chipmunk")
        self.carom("replay", tables, "--engine", "chipmunk", "--once", "--trace", "trace.jsonl")
        trace = (self.folder / "trace.jsonl").read_text()
        self.carom("check", self.write("worn.jsonl", log_text(worn(trace, "positions"))))

    def test_rounding_excuses_half_a_place_and_no_more(self):
        def log(jump):
            scene = {"type": "scene", "scene": {"balls": [{"position": [0, 0], "radius": 10}]}}
            places = [round(31.4159 * i / 64 + jump * (i > 20), 2) for i in range(40)]
            frames = [
                {"type": "frame", "time": i / 64, "balls": [[x, 0, 31.42, 0]]} for i, x in enumerate(places)
            ]
            return self.write("log.jsonl", log_text([scene, *frames]))

        self.assertIn("rounded", self.carom("check", log(0)).stdout)
        self.assertEqual(properties(self.json("check", log(0.05), status=1)), {"free-flight"})

    def positions_log(self, place_at):
        scene = {
            "balls": [{"position": [20, 0], "radius": 10}],
            "boxes": [{"min": [-50, -50], "max": [0, 50]}],
        }
        frames = [{"type": "frame", "time": i / 64, "balls": [[round(place_at(i), 2), 0]]} for i in range(40)]
        return self.write("log.jsonl", log_text([{"type": "scene", "scene": scene}, *frames]))

    def test_positions_hide_no_kick_beyond_their_rounding(self):
        for kick, status in (0.02, 0), (0.12, 1):
            log = self.positions_log(lambda i, kick=kick: 100 + 1.2345 * i + kick * max(0, i - 20))
            self.carom("check", log, status=status)

    def test_positions_may_leave_an_overlap_no_faster_than_its_depth(self):
        self.carom("check", self.positions_log(lambda i: 10 - 0.53 * 0.8 ** max(0, i - 20)))
        self.carom("check", self.positions_log(lambda i: 9.47 + 2.51 * max(0, i - 20)), status=1)

    def test_says_what_it_could_not_judge(self):
        scene = self.json("check", GAMES / "lawful/game-positions-only.jsonl")["scenes"][0]
        self.assertIn("Velocities were worked out from positions", scene["unjudged"][0])

    def test_finding_comes_with_a_short_log_and_a_scene(self):
        found = self.json("check", UNLAWFUL, "--out", "out", status=1)["scenes"][0]["findings"][0]
        self.assertIn(found["property"], properties(self.json("check", found["moments"], status=1)))
        self.carom("replay", found["scene"])
        for page in ("bug.html", "bug.svg"):
            self.carom("show", found["moments"], "-o", page)
            self.assertIn(found["property"], (self.folder / page).read_text())

    def test_saved_scene_fails_on_the_engine_that_made_the_log(self):
        engine = ("--engine", "mutant:cushion-scales-all")
        self.carom("replay", self.deal(("pool",), (1,)), *engine, "--once", "--trace", "log.jsonl", status=1)
        found = self.json("check", "log.jsonl", "--out", "out", status=1)["scenes"][0]["findings"][0]
        self.assertIn(found["property"], properties(self.json("replay", found["scene"], *engine, status=1)))

    def test_the_manuals_recorder_and_example_are_lawful(self):
        manual = (SOURCE / "docs/logs.md").read_text()
        self.carom(
            "check",
            self.write("example.jsonl", "\n".join(re.findall(r'^    (\{"type.*)', manual, re.MULTILINE))),
        )
        game = (
            re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1]
            + """
            const log = recorder({ balls: [{ position: [0, 0], radius: 5 }] });
            const ball = { x: 0, y: 0, vx: 30, vy: 0 };
            for (let i = 0; i < 20; i++) {
              log.frame(i / 60, [ball]);
              if (i === 9) log.shot(0, Object.assign(ball, { vx: -70 }));
              ball.x += ball.vx / 60;
            }"""
        )
        self.write(
            "game.jsonl",
            subprocess.run(["node", "-e", game], capture_output=True, text=True, check=True).stdout,
        )
        self.assertEqual(self.json("check", "game.jsonl")["scenes"][0]["frames"], 20)


class Reading(LogTest):
    def test_log_as_games_write_it_gives_the_same_result(self):
        text = UNLAWFUL.read_text()
        clean = findings(self.json("check", UNLAWFUL, status=1))
        chatter = 'Loading {level 1}\n{"type": "score", "points": 3}\n\n'
        variants = {
            "chatter": (chatter + text.replace("\n", "\n" + chatter)).encode(),
            "console": "".join(f"I/Unity (812): {line}\n" for line in text.splitlines()).encode(),
            "windows": text.replace("\n", "\r\n").encode("utf-8-sig"),
            "powershell": text.replace("\n", "\r\n").encode("utf-16"),
            "cut off": (text + '{"type": "frame", "time": 99, "balls": [[1.').encode(),
        }
        for name, content in variants.items():
            with self.subTest(name):
                (self.folder / "log.txt").write_bytes(content)
                self.assertEqual(findings(self.json("check", "log.txt", status=1)), clean)

    def test_finding_is_told_while_the_game_still_runs(self):
        process = self.start("check", "-", stdin=subprocess.PIPE)
        process.stdin.write(UNLAWFUL.read_text())
        process.stdin.flush()
        self.assertTrue(select.select([process.stderr], [], [], 60)[0])
        self.assertIn("Found tunnelling", process.stderr.readline())
        process.communicate()
        self.assertEqual(process.returncode, 1)

    def test_bad_line_is_refused_with_its_number_and_the_cause(self):
        lines = LAWFUL.read_text().splitlines()
        causes = {
            lines[5][:-20]: "broken JSON",
            lines[2]: "doesn't come after",
            '{"type": "frame", "time": 9, "balls": [[1, 2, 3, 4]]}': "expected the scene's 3, found 1",
            '{"type": "frame", "time": 9, "balls": [[1, 2, 3], null, null]}': r"balls\[0\]",
            '{"type": "frame", "balls": [null, null, null]}': "time: expected",
            '{"type": "shot", "ball": 7, "velocity": [1, 1]}': "ball: expected",
        }
        for line, cause in causes.items():
            self.write("log.jsonl", "\n".join([*lines[:5], line, *lines[6:]]))
            self.assertRegex(self.refusal("check", "log.jsonl"), f"log.jsonl: line 6: .*{cause}")

    def test_log_with_no_frame_is_no_pass(self):
        for text in ("", "Starting\n", LAWFUL.read_text().splitlines()[0]):
            self.assertIn("no frame", self.refusal("check", self.write("log.jsonl", text)))
