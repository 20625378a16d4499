"""`carom replay` and `carom gen`."""

import itertools
import json
import math

import jsonschema
from support import SCENES, SOURCE, CaromTest

SWAP = {
    "balls": [{"position": [0, 0], "radius": 10, "velocity": [100, 0]}, {"position": [70, 0], "radius": 10}],
    "duration": 1,
}


class Replay(CaromTest):
    def test_the_end_state_is_printed(self):
        (scene,) = self.json("replay", self.write("swap.json", SWAP))["scenes"]
        self.assertEqual((scene["time"], scene["collisions"]), (1, {"ball": 1, "wall": 0}))
        self.assertEqual(scene["balls"][1], {"position": [120, 0], "velocity": [100, 0], "sunk": False})

    def test_an_expectation_is_held_on_a_stepping_engine(self):
        wrong = self.write("a.json", SWAP | {"expect": {"balls": [{"position": [999, 999]}]}})
        self.assertIn("FAIL expectation", self.carom("replay", wrong, "--engine", "step", status=1).stdout)

    def test_every_bad_file_is_named(self):
        self.write("scenes/a.json", "{\n\n  oops")
        self.write("scenes/deeper/b.json", {"balls": [{"raduis": 1}]})
        self.write("scenes/c.json", SWAP)
        message = self.refusal("replay", "scenes")
        self.assertIn("a.json: line 3", message)
        self.assertIn('b.json: balls[0].raduis: unknown key; did you mean "radius"?', message)

    def test_an_empty_folder_is_no_pass(self):
        self.assertIn("no scene file", self.refusal("replay", "."))

    def test_a_folder_of_results_replays_without_its_summary(self):
        findings = self.json(
            "run", "--engine", "step", "--family", "pool", "--max-speed", 20000, "--seeds", "1..20", status=1
        )["findings"]
        self.assertEqual(
            len(self.json("replay", "carom-out", "--engine", "step", status=1)["scenes"]), len(findings)
        )

    def test_the_legs_of_a_trace_join_up(self):
        self.carom(
            "replay", self.write("a.json", SWAP | {"physics": {"drag": 0.5}}), "--trace", "trace.jsonl"
        )
        lines = [json.loads(line) for line in (self.folder / "trace.jsonl").read_text().splitlines()]
        self.assertEqual(sum(line["type"] == "impact" for line in lines), 1)
        legs = [line for line in lines if line["type"] == "leg" and line["ball"] == 0]
        self.assertGreater(len(legs), 1)
        for leg, following in itertools.pairwise(legs):
            travel = -math.expm1(-leg["drag"] * (leg["until"] - leg["time"])) / leg["drag"]
            self.assertAlmostEqual(leg["position"][0] + leg["velocity"][0] * travel, following["position"][0])

    def test_a_trace_of_frames_ends_at_the_end_state(self):
        (scene,) = self.json("replay", self.write("a.json", SWAP), "--engine", "step", "--trace", "t")[
            "scenes"
        ]
        last = json.loads((self.folder / "t").read_text().splitlines()[-1])
        self.assertEqual(last["balls"], [ball["position"] + ball["velocity"] for ball in scene["balls"]])

    def test_a_trace_never_replaces_its_scene(self):
        self.assertIn(
            "would be replaced", self.refusal("replay", self.write("a.json", SWAP), "--trace", "a.json")
        )


class Schema(CaromTest):
    schema = jsonschema.Draft202012Validator(json.loads((SOURCE / "docs/scene.schema.json").read_text()))

    def test_the_corpus_and_every_family_fit_it(self):
        for path in SCENES.glob("*.json"):
            self.schema.validate(json.loads(path.read_text()))
        for family in self.json("list")["families"]:
            self.schema.validate(
                json.loads(self.carom("gen", "--family", family["name"], "--seed", 3).stdout)
            )

    def test_it_takes_null_wherever_the_reader_does(self):
        lists = dict.fromkeys(
            ("name", "note", "bounds", "boxes", "bars", "pockets", "springs", "home", "shots")
        )
        for more in lists, {"expect": None}, {"expect": {"balls": None, "collisions": None}}:
            self.schema.validate(SWAP | more)
            self.carom("replay", self.write("a.json", SWAP | more))

    def test_it_refuses_what_the_reader_refuses(self):
        for more in {"bals": []}, {"duration": 0}, {"home": [1]}, {"physics": {"ball_restitution": 2}}:
            self.assertFalse(self.schema.is_valid(SWAP | more))
            self.refusal("replay", self.write("a.json", SWAP | more))
