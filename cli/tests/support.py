"""What the tests of the program share. CAROM names the program, and defaults to the release build."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import time
import unittest

SOURCE = pathlib.Path(__file__).resolve().parents[2]
CAROM = os.environ.get("CAROM", str(SOURCE / "build/release/bin/carom"))
HOST = pathlib.Path(CAROM).with_name("carom_test_host")
SCENES = SOURCE / "corpus/scenes"
POOL = ("run", "--family", "pool")
TUNNELLING = (*POOL, "--engine", "step", "--max-speed", 20000)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.01)


class CaromTest(unittest.TestCase):
    """Runs the program in an empty folder, `self.folder`."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")}

    def start(self, *arguments, **more):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [CAROM, *map(str, arguments)], cwd=self.folder, env=self.env, text=True, **(pipes | more)
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def carom(self, *arguments, status=0, **more):
        """Runs to the end, checks the exit status, and returns a CompletedProcess."""
        process = self.start(*arguments, **more)
        stdout, stderr = process.communicate(timeout=600)
        self.assertEqual(process.returncode, status, f"{stdout}\n{stderr}")
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def json(self, *arguments, status=0):
        return json.loads(self.carom(*arguments, "--json", status=status).stdout)

    def refusal(self, *arguments):
        return self.carom(*arguments, status=2).stderr

    def write(self, name, content):
        """Writes text as it is, and anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def result(self, *arguments, status=0):
        """The summary of a run or a merge, without what may differ between equal runs."""
        summary = self.json(*arguments, status=status)
        del summary["timing"]
        return json.loads(re.sub(r'"scene": "[^"]*/', '"scene": "', json.dumps(summary)))
