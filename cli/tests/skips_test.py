"""Leaving out a property for one kind of contact, or a family."""

from support import POOL, CaromTest

FEW = ("--seeds", "1..20", "--no-shrink")
AT_WALLS = (*POOL, *FEW, "--engine", "mutant:cushion-scales-all")
BETWEEN_BALLS = (*POOL, *FEW, "--engine", "mutant:swaps-velocities")


class Skips(CaromTest):
    def failed(self, *arguments):
        return {found["property"] for found in self.json(*arguments, status=1)["findings"]}

    def test_a_property_is_left_out_at_walls_or_between_balls_and_kept_at_the_other(self):
        summary = self.json(*AT_WALLS, "--skip", "impact:walls")
        self.assertEqual(summary["skipped"]["by_request"], ["impact:walls"])
        self.assertGreater(summary["checked"]["impact"], 0)
        self.assertIn("impact", self.failed(*AT_WALLS, "--skip", "impact:balls"))
        self.assertIn("impact", self.failed(*BETWEEN_BALLS, "--skip", "impact:walls"))
        self.assertIn(
            "--skip impact:walls", self.carom(*BETWEEN_BALLS, "--skip", "impact:walls", status=1).stdout
        )

    def test_a_baseline_knows_what_was_left_out(self):
        self.carom(*AT_WALLS, "--skip", "impact:walls", "--baseline", "base.json", "--update-baseline")
        self.carom(*AT_WALLS, "--skip", "impact:walls", "--baseline", "base.json")
        self.assertIn("impact:walls", self.refusal(*AT_WALLS, "--skip", "impact", "--baseline", "base.json"))

    def test_a_kind_that_makes_no_sense_is_refused(self):
        for word in ("impact:pockets", "finite:walls", "impact:"):
            self.assertIn("only :walls or :balls", self.refusal(*POOL, "--skip", word))

    def test_a_family_is_left_out_by_name(self):
        one_seed = ("run", "--engine", "step", "--seeds", "1..1")
        usual = set(self.json(*one_seed)["families"])
        self.assertEqual(
            set(self.json(*one_seed, "--skip-family", "far,pile")["families"]), usual - {"far", "pile"}
        )
        self.write("carom.toml", 'skip-family = ["far"]\n')
        self.assertEqual(set(self.json(*one_seed)["families"]), usual - {"far"})
        self.assertIn("no family is left", self.refusal(*POOL, "--skip-family", "pool"))
        self.assertIn('did you mean "pile"', self.refusal("run", "--skip-family", "pille"))
