"""How much of what happens between frames is judged."""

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

    def test_nineteen_in_twenty_contacts_of_a_default_run_are_fully_judged(self):
        summary = self.json("run", "--engine", "step")
        seen, judged = summary["contacts"]["seen"], summary["contacts"]["judged"]
        self.assertTrue(0.95 * seen <= judged < seen, summary["contacts"])
        self.assertEqual(seen, sum(family["contacts"]["seen"] for family in summary["families"].values()))
