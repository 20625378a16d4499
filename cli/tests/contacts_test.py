"""How much of what happens between frames is judged."""

import json

from support import HOST, SOURCE, CaromTest


class Contacts(CaromTest):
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
            lines = [{"type": "scene", "format": 1, "scene": scene}]
            lines += [{"type": "frame", "time": i / 60, "balls": balls} for i, balls in enumerate(frames)]
            (self.folder / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
            self.carom("check", "log.jsonl", "--skip", "impact,energy", status=0 if lawful else 1)

    def test_nineteen_in_twenty_contacts_of_a_default_run_are_fully_judged(self):
        summary = self.json("run", "--engine", "step")
        seen, judged = summary["contacts"]["seen"], summary["contacts"]["judged"]
        self.assertTrue(0.95 * seen <= judged < seen, summary["contacts"])
        self.assertEqual(seen, sum(family["contacts"]["seen"] for family in summary["families"].values()))
