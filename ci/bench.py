"""Prints carom's speed and memory as Markdown tables. Run it through ci/bench."""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Far from the seeds that tests and tuning use.
FIRST_SEED = 5_000_001


@dataclass
class Timed:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def json(self) -> Json:
        document: Json = json.loads(self.output)
        return document


def timed(*command: object, statuses: tuple[int, ...] = (0, 1)) -> Timed:
    """Runs a command that may have findings, but must not fail otherwise."""
    words = [str(word) for word in command]
    start = time.perf_counter()
    # Started from here, a command would be charged with this script's own memory.
    done = subprocess.run(["time", "--format=%U %S %M", *words], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode not in statuses:
        sys.exit(f"This failed: {' '.join(words)}\n{done.stderr}")
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Timed(done.stdout, seconds, user + system, kilobytes / 1024)


def table(*heads: str) -> None:
    print("\n| " + " | ".join(heads) + " |\n|" + " --- |" * len(heads))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def seeds(count: int) -> str:
    return f"--seeds={FIRST_SEED}..{FIRST_SEED + count - 1}"


def write_scene(name: str, width: float, balls: Iterable[Json], **rest: object) -> str:
    """Writes the balls in a square room, and returns the file's name."""
    low, high = -width / 8, width * 9 / 8
    corners = [(low, low, high, 0), (low, width, high, high), (low, 0, 0, width), (width, 0, high, width)]
    boxes = [{"min": box[:2], "max": box[2:]} for box in corners]
    Path(name).write_text(json.dumps({"balls": list(balls), "boxes": boxes, **rest}))
    return name


def gas(disks: int, giant: bool = False) -> str:
    """Disks of diameter 1 at packing 0.3, for about two million collisions."""
    side = math.ceil(math.sqrt(disks))
    width = math.sqrt(disks * math.pi / 4 / 0.3)
    numbers = random.Random(disks)
    places = [[(i % side + 0.5) * width / side, (i // side + 0.5) * width / side] for i in range(disks)]
    middle = [width / 2, width / 2]
    balls = [
        {"position": place, "radius": 0.5, "velocity": [numbers.gauss(0, 1), numbers.gauss(0, 1)]}
        for place in places
        if not giant or math.dist(place, middle) > 26
    ]
    balls += [{"position": middle, "radius": 25, "mass": 50}] if giant else []
    return write_scene("gas.json", width, balls, duration=1.7e6 / disks)


def pile(restitution: float) -> str:
    numbers = random.Random(1)
    places = [[16 + 26 * (i % 20) + numbers.uniform(-0.9, 0.9), 20 + 26 * (i // 20)] for i in range(200)]
    physics = {"ball_restitution": restitution, "wall_restitution": restitution, "gravity": [0, -1000]}
    balls = ({"position": place, "radius": 12} for place in places)
    return write_scene("pile.json", 526, balls, physics=physics, duration=6)


def time_pool(carom: Path, rates: dict[str, float]) -> None:
    table("`pool`, one core", "Shots a second", "Against the plain loop")
    shots = {"Plain loop, no checks": rates["plain_loop"]}
    for engine in ("chipmunk", "box2d"):
        if f"unchecked/{engine}" in rates:
            shots[f"`{engine}`, no checks"] = rates[f"unchecked/{engine}"]
    for engine, count in (("step", 30_000), ("exact", 1_000_000)):
        run = timed(carom, "run", "--family=pool", f"--engine={engine}", seeds(count), "--jobs=1")
        shots[f"`carom run --engine {engine}`, checks on"] = count / run.cpu_seconds
    for name, rate in shots.items():
        row(name, f"{rate:,.0f}", f"{rate / rates['plain_loop']:.3g}")


def time_large_scenes(carom: Path, rates: dict[str, float]) -> dict[int, float]:
    """Returns the checked gases' collisions a second, by their size."""
    table("Scene", "Collisions a second, solver alone", "Through `replay --once`", "CPU seconds", "MB")

    def replay(name: str, scene: str, alone: float | None = None) -> float:
        run = timed(carom, "replay", "--once", "--json", scene, statuses=(0,))
        rate: float = sum(run.json["scenes"][0]["collisions"].values()) / run.cpu_seconds
        costs = (f"{run.cpu_seconds:.1f}", f"{run.megabytes:.0f}")
        row(name, f"{alone:,.0f}" if alone else "", f"{rate:,.0f}", *costs)
        return rate

    checked = {
        disks: replay(f"Gas of {disks:,}", gas(disks), rates.get(f"gas_solver_alone/{disks}"))
        for disks in (2_000, 20_000, 100_000, 1_000_000)
    }
    replay("Gas of 20,000, one 50 times the size", gas(20_000, giant=True))
    for restitution in (0.5, 0):
        replay(f"Heap of 200 for 6 s, restitution {restitution}", pile(restitution))
    return checked


def edmd_rate(program: Path, disks: int) -> float:
    """Graphical-EDMD's collisions a second. The difference of two runs leaves out its start-up."""
    Path("dump").mkdir(exist_ok=True)

    def run(collisions: float) -> tuple[float, float]:
        gas_options = ("-N", disks, "-p", 0.3, "-r", 1, "-x", 0, "-q", 1)
        # A disk starts 0.6 collisions in each unit of time. Nothing is dumped before the end.
        done = timed(program, *gas_options, "-t", collisions / disks / 0.6, "-D", 100_000, "-o", 100_000)
        plain = re.sub(r"\x1b\[[0-9;]*m", "", done.output)
        return float(re.findall(r"coll = (\S+)", plain)[-1]), done.cpu_seconds

    (few, short), (many, long) = run(1.2e6), run(6e6)
    return (many - few) / (long - short)


def compare_gas(edmd: Path, rates: dict[str, float], checked: dict[int, float]) -> None:
    table("Disks", "Graphical-EDMD, collisions a second", "Solver alone, against that", "Checks on")
    for disks in (2_000, 100_000):
        peer = edmd_rate(edmd, disks)
        ratios = (rates[f"gas_solver_alone/{disks}"] / peer, checked[disks] / peer)
        row(f"{disks:,}", f"{peer:,.0f}", *(f"{ratio:.2f}" for ratio in ratios))


def time_fuzzers(programs: Path) -> None:
    table("Scene fuzzer, sanitizers on", "Inputs a second")
    fuzzer, scenes = programs.parent / "libexec/carom/fuzz-scene", programs.parent / "share/carom/fuzz/scenes"
    inputs = 100_000
    for engine in ("exact", "step"):
        Path(engine).mkdir()
        options = (f"-runs={inputs}", "-seed=1", "-max_len=4096", "-entropic_scale_per_exec_time=1")
        run = timed(fuzzer, f"--engine={engine}", *options, engine, scenes, statuses=(0,))
        row(f"`{engine}`", f"{inputs / run.cpu_seconds:,.0f}")


def time_families(carom: Path) -> None:
    table("Family", "Tables a second on `exact`", "On `step`")
    for family in timed(carom, "list", "families", "--json").json["families"]:
        command = (
            carom,
            "run",
            "--json",
            "--jobs=1",
            "--no-shrink",
            "--time=0.3s",
            f"--seeds={FIRST_SEED}..",
        )
        engines = ("exact",) if family["name"] == "extremes" else ("exact", "step")
        runs = [timed(*command, "--family", family["name"], "--engine", engine) for engine in engines]
        row(f"`{family['name']}`", *(f"{run.json['tables'] / run.cpu_seconds:,.0f}" for run in runs))


def time_commands(carom: Path) -> None:
    table("Command, two cores", "Seconds", "MB")
    Path("scene.json").write_text(timed(carom, "gen", "--family=break", "--seed=7").output)
    Path("bug.json").write_text(timed(carom, "gen", "--family=pool", "--seed=7", "--max-speed=50000").output)
    for language in ("javascript", "python", "cpp"):
        timed(carom, "init", language)
    subprocess.run(["c++", "-O2", "-shared", "-fPIC", "my_engine.cpp", "-o", "my_engine.so"], check=True)
    commands = [
        ["run"],
        ["run", "--engine", "step"],
        ["run", "--engine", "plugin:./my_engine.so"],
        ["run", "--engine", "exec:node my-engine.js"],
        ["run", "--engine", "exec:python3 my_engine.py"],
        ["run", "--engine", "mutant:fudge"],
        ["run", "--family", "pool", "--seeds", "1..2000000", "--jobs", "1"],
        ["run", "--family", "pool", "--seeds", "1..2000000", "--jobs", "2"],
        ["merge", "carom-out", "--out", "merged"],
        ["gen", "--family", "round", "--seed", "1"],
        ["replay", "scene.json"],
        ["shrink", "bug.json", "--engine", "step"],
        ["props"],
        ["limits", "--engine", "step"],
        ["show", "scene.json", "-o", "scene.html"],
        ["play", "-o", "play.html"],
    ]
    for command in commands:
        run = timed(carom, *command)
        row(f"`{' '.join(command)}`", f"{run.seconds:.3f}", f"{run.megabytes:.0f}")


def time_log(programs: Path) -> None:
    """Checks a log of 1 GB: one scene, in which 20 balls never stop."""
    numbers = random.Random(1)
    balls = [
        {
            "position": [50 + 70 * (i % 5), 50 + 70 * (i // 5)],
            "radius": 10,
            "velocity": [numbers.uniform(-200, 200) for _ in "xy"],
        }
        for i in range(20)
    ]
    scene = write_scene("game.json", 400, balls, duration=2650)
    timed(programs / "carom", "replay", scene, "--engine=step", "--once", "--trace=game.jsonl", statuses=(0,))
    parsed = timed("env", "CAROM_LOG=game.jsonl", programs / "carom_bench", "--benchmark_filter=parse_log")
    checked = timed(programs / "carom", "check", "game.jsonl", statuses=(0,))
    megabytes = Path("game.jsonl").stat().st_size / 1e6
    table(f"A log of {megabytes:,.0f} MB", "MB a second", "Against parsing", "MB of memory")
    for name, run in (("RapidJSON, parsing alone", parsed), ("`carom check`", checked)):
        row(
            name,
            f"{megabytes / run.cpu_seconds:.0f}",
            f"{parsed.cpu_seconds / run.cpu_seconds:.2f}",
            f"{run.megabytes:.0f}",
        )


def main() -> None:
    programs, *edmd = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        timed(programs / "carom_bench", "--benchmark_min_time=2", "--benchmark_out=rates.json")
        results = json.loads(Path("rates.json").read_text())["benchmarks"]
        rates = {
            result["name"]: result["items_per_second"] for result in results if "items_per_second" in result
        }
        time_pool(programs / "carom", rates)
        checked = time_large_scenes(programs / "carom", rates)
        if edmd:
            compare_gas(edmd[0], rates, checked)
        time_log(programs)
        time_fuzzers(programs)
        time_families(programs / "carom")
        time_commands(programs / "carom")


if __name__ == "__main__":
    main()
