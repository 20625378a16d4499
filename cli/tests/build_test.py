"""Configuring on a machine that isn't ours."""

import shutil
import subprocess

from support import SOURCE, CaromTest


class Configuring(CaromTest):
    def test_warnings_are_no_errors_and_another_box2d_is_left_out(self):
        self.write("include/box2d/box2d.h", "typedef struct b2WorldId { int index; } b2WorldId;\n")
        self.write("libbox2d.a", "!<arch>\n")
        self.env.pop("CAROM_WERROR", None)
        options = [
            f"-DCAROM_box2d_HEADERS={self.folder}/include",
            f"-DCAROM_box2d_LIBRARY={self.folder}/libbox2d.a",
            "-DCAROM_TESTS=OFF",
        ]
        command = [shutil.which("cmake"), "--preset", "release", "-B", self.folder / "build", *options]
        output = subprocess.run(command, cwd=SOURCE, env=self.env, check=True, capture_output=True, text=True)
        self.assertIn("No --engine box2d", output.stdout)
        commands = (self.folder / "build/compile_commands.json").read_text()
        self.assertIn("-Wall", commands)
        self.assertNotIn("-Werror", commands)
        self.assertNotIn("box2d.cpp", commands)
