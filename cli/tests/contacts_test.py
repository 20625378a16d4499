"""How much of what happens between frames is judged."""

import itertools
import json
import math

from support import HOST, SOURCE, CaromTest


def balls_of(frames):
    return [{"position": state[:2], "velocity": state[2:], "radius": 10} for state in frames[0]]


def all_but(law):
    laws = {"energy", "momentum", "overlap", "tunnelling", "sticking", "impact", "free-flight", "settling"}
    return ",".join(sorted(laws - {law}))


class Contacts(CaromTest):
    def check(self, scene, frames, skip, lawful, tolerance=None):
        lines = [{"type": "scene", "format": 1, "scene": scene, "declares": {"tolerance": tolerance or {}}}]
        lines += [{"type": "frame", "time": i / 60, "balls": balls} for i, balls in enumerate(frames)]
        (self.folder / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
        self.carom("check", "log.jsonl", "--skip", skip, status=0 if lawful else 1)

    def test_crowds_that_are_hard_to_explain_raise_no_alarm(self):
        self.carom("replay", SOURCE / "corpus/crowds", "--engine", "step")

    def test_scenes_that_need_an_allowance_pass_on_their_lawful_styles(self):
        folders = sorted((SOURCE / "corpus/lawful").iterdir())
        self.assertTrue(folders)
        for folder in folders:
            with self.subTest(folder.name):
                self.carom("replay", folder, "--engine", f"exec:'{HOST}' lawful:{folder.name}")

    def test_a_heavy_ball_flings_a_light_one_no_further_than_its_energy_can(self):
        balls = [{"position": [0, 10], "radius": 10}, {"position": [1, 31], "radius": 10, "mass": 2500}]
        balls[1]["velocity"] = [0, -120]
        scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls}
        floor = {"min": [-900, -40], "max": [900, 0]}
        for way, lawful in (100, True), (170, False):
            scene["boxes"] = [floor, {"min": [-900, 0], "max": [-way - 10, 90]}]
            frames = [[0, 10, 0, 0], [1, 31, 0, -120]], [[-way, 10, 0, 0], [1, 29.5, 0.8, -100]]
            self.check(scene, frames, skip="impact,energy", lawful=lawful)

    def test_only_a_real_want_of_room_excuses_one_ball_going_through_another(self):
        floor = {"min": [-900, -40], "max": [900, 0]}
        for depth, lawful in (17, True), (11, False):
            path = [-21.001 + 1.0001 * frame for frame in range(43)]
            frames = [[[x, 10, 60.006, 0], [0, 10, 0, 0], [500, 40 - depth, 0, 0]] for x in path]
            balls = [
                {"position": state[:2], "velocity": state[2:], "radius": radius}
                for state, radius in zip(frames[0], (10, 10, 40), strict=True)
            ]
            scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls, "boxes": [floor]}
            self.check(scene, frames, skip="impact,overlap", lawful=lawful)

    def test_a_ball_that_rolls_along_a_floor_through_a_ball_or_a_bar_fails(self):
        floor = {"min": [-900, -40], "max": [900, 0]}
        for gravity, pace, others in itertools.product((0, -600), (1.0001, 7.0001), (0, 1)):
            places = [-21.001 + pace * frame for frame in range(int(50 / pace))]
            frames = [[[x, 10, 60 * pace, 0]] + others * [[0, 10, 0, 0]] for x in places]
            physics = {"step": 1 / 60, "gravity": [0, gravity]}
            scene = {"format": 1, "physics": physics, "balls": balls_of(frames)}
            scene |= {"boxes": [floor], "bars": (1 - others) * [{"from": [0, 0], "to": [0, 90], "radius": 2}]}
            with self.subTest(gravity=gravity, pace=pace, others=others):
                self.check(scene, frames, skip="impact,overlap", lawful=False)

    def test_a_ball_that_flies_through_a_gap_between_two_posts_fails(self):
        posts = [{"from": [0, side * 1.2], "to": [0, side * 90], "radius": 1} for side in (1, -1)]
        frames = [[[-22.301 + 3.0001 * frame, 0, 180.006, 0]] for frame in range(16)]
        scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls_of(frames), "bars": posts}
        self.check(scene, frames, skip=all_but("tunnelling"), lawful=False)

    def test_a_slot_turns_a_rattling_ball_by_a_thousandth_and_no_more(self):
        boxes = [{"min": [-90, -40], "max": [90, 0.001]}, {"min": [-90, 19.999], "max": [90, 60]}]
        for aside, lawful in (0.0500001, True), (0.0800001, False):
            frames = [[1 / 3, 10, 0, 60.0000001]], [[1 / 3, 10, aside, 60.0000001]]
            scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls_of(frames), "boxes": boxes}
            self.check(scene, frames, skip=all_but("impact"), lawful=lawful)

    def test_a_squeeze_that_deepens_is_judged_by_the_depth_that_lasts(self):
        boxes = [
            {"min": [-900, -40], "max": [900, 0]},
            {"min": [-900, 0], "max": [-10, 90]},
            {"min": [800, 0], "max": [900, 90]},
        ]
        in_one_wall, in_two = [500, 8, 0, 0], [790.2, 9.8, 0, 0]
        for depth, other, lawful in (
            (6.8, in_one_wall, True),
            (8, in_one_wall, False),
            (7.2, in_two, True),
            (8.4, in_two, False),
        ):
            heights = [10 - min(depth, 0.0500001 * frame) for frame in range(250)]
            frames = [[[0, y, 0, 1e-9], other] for y in heights]
            scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls_of(frames), "boxes": boxes}
            self.check(scene, frames, skip=all_but("overlap"), lawful=lawful)

    def test_balls_that_met_have_twice_the_time_to_settle_and_no_more(self):
        for ahead, seconds, lawful in (
            (21, 1.3, True),
            (21, 1.5, False),
            (900, 0.65, True),
            (900, 0.75, False),
        ):
            frames, way = [], 0
            for frame in range(100):
                speed = max(0, 60.0001 * (1 - frame / 60 / seconds))
                way += speed / 60 if frame else 0
                passed_on = way - (ahead - 20)
                before = [[way, 0, speed, 0], [ahead, 0, 0, 0]]
                frames.append(
                    [[ahead - 20, 0, 0, 0], [ahead + passed_on, 0, speed, 0]] if passed_on > 0 else before
                )
            scene = {"format": 1, "physics": {"step": 1 / 60, "deceleration": 100}, "balls": balls_of(frames)}
            with self.subTest(ahead=ahead, seconds=seconds):
                self.check(scene, frames, skip=all_but("settling"), lawful=lawful)

    def test_a_wedge_gives_a_verlet_ball_the_speed_of_its_push_and_no_more(self):
        slope = math.radians(10)
        ends = [[-200 * math.cos(slope), side * 200 * math.sin(slope)] for side in (1, -1)]
        bars = [{"from": [0, 0], "to": end, "radius": 1} for end in ends]
        touching = -11 / math.sin(slope)
        for speed, lawful in (85, True), (100, False):
            frames = [[touching, 0, 60.0001, 0]], [[touching - speed / 60, 0, -speed, 0]]
            scene = {"format": 1, "physics": {"step": 1 / 60}, "balls": balls_of(frames), "bars": bars}
            self.check(scene, frames, skip=all_but("energy"), lawful=lawful, tolerance={"verlet": True})

    def test_a_jammed_ball_gathers_the_speed_of_its_fall_and_no_more(self):
        boxes = [{"min": [-90, -40], "max": [90, 0]}, {"min": [-90, 20], "max": [90, 60]}]
        for share, lawful in (1, True), (1.3, False):
            frames = [[[1 / 3, 10, 0, -share * 1.00001 * frame]] for frame in range(200)]
            physics = {"step": 1 / 60, "gravity": [0, -60]}
            scene = {"format": 1, "physics": physics, "balls": balls_of(frames), "boxes": boxes}
            self.check(scene, frames, skip=all_but("energy"), lawful=lawful)

    def test_nineteen_in_twenty_contacts_of_a_default_run_are_fully_judged(self):
        summary = self.json("run", "--engine", "step")
        seen, judged = summary["contacts"]["seen"], summary["contacts"]["judged"]
        self.assertTrue(0.95 * seen <= judged < seen, summary["contacts"])
        self.assertEqual(seen, sum(family["contacts"]["seen"] for family in summary["families"].values()))
