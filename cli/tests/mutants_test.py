"""A default run catches every mutant, by a property that fits its mistake, and hands back a small scene."""

import statistics

from support import CaromTest


class Mutants(CaromTest):
    def catch(self, mutant, properties):
        """The fitting findings of a default run, which is played only as far as the first of them."""
        engine = ("--engine", mutant["name"], "--out", mutant["name"].replace(":", "-"))
        unfitting = ",".join(name for name in properties if name not in mutant["caught_by"])
        first = self.json("run", *engine, "--skip", unfitting, "--fail-fast", "--no-shrink", status=1)
        found = first["findings"][0]
        table = ("--family", found["family"], "--seeds", f"{found['seed']}..{found['seed']}")
        findings = self.json("run", *engine, *table, status=1)["findings"]
        return [finding for finding in findings if finding["property"] in mutant["caught_by"]]

    def test_default_run_catches_every_mutant_and_the_median_scene_is_two_balls_and_one_wall(self):
        catalogue = self.json("list")
        properties = [entry["name"] for entry in catalogue["properties"]]
        mutants = [entry for entry in catalogue["engines"] if entry["name"].startswith("mutant:")]
        self.assertGreaterEqual(len(mutants), 24)
        scenes = []
        for mutant in mutants:
            with self.subTest(mutant["name"]):
                findings = self.catch(mutant, properties)
                self.assertTrue(findings)
                scenes.append(self.read(findings[0]["scene"]))
                replayed = self.json("replay", findings[0]["scene"], "--engine", mutant["name"], status=1)
                failed = [finding["property"] for finding in replayed["scenes"][0]["findings"]]
                self.assertIn(findings[0]["property"], failed)
        self.assertLessEqual(statistics.median(len(scene["balls"]) for scene in scenes), 2)
        walls = [len(scene.get("boxes", [])) + len(scene.get("bars", [])) for scene in scenes]
        self.assertLessEqual(statistics.median(walls), 1)
