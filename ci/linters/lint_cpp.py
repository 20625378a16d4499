#!/usr/bin/env python3
"""Runs clang-tidy on C++ files, and g++ for its warnings, a folder at a time.

Most of their time goes to library headers, so files that share a folder and their compiler options are read
as one unit. If they don't compile together, they are read one by one.
"""

import argparse
import collections
import concurrent.futures
import json
import os
import pathlib
import shlex
import subprocess
import sys
import tempfile

Options = tuple[str, ...]
Unit = list[pathlib.Path]


def options_by_file(build: pathlib.Path) -> dict[pathlib.Path, Options]:
    found: dict[pathlib.Path, Options] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        unwanted = ("-O", "-DNDEBUG", "-fsanitize", "-fno-sanitize")
        kept = [word for word in words[1 : words.index("-o")] if not word.startswith(unwanted)]
        found.setdefault(pathlib.Path(entry["file"]), tuple(kept))
    return found


def complaints_of(command: list[str], unit: Unit, ending: list[str]) -> str:
    """Runs the command, with the name of a file that includes the unit before its ending."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(f'#include "{file}"\n' for file in unit)
        joined.flush()
        result = subprocess.run([*command, joined.name, *ending], capture_output=True, text=True, check=False)
    return "" if result.returncode == 0 else result.stdout or result.stderr or f"{command[0]} failed\n"


def tidy(unit: Unit, options: Options, fixes: str | None) -> str:
    command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy"]
    if fixes:
        command.append(f"--export-fixes={fixes}/{abs(hash(unit[0]))}.yaml")
    complaints = complaints_of(command, unit, ["--", *options, "-w"])
    if "[clang-diagnostic-error]" in complaints and len(unit) > 1:
        print(f"The files of {unit[0].parent} clash, so they are read one by one.", flush=True)
        return "".join(tidy([file], options, fixes) for file in unit)
    return complaints


def gcc(unit: Unit, options: Options) -> str:
    complaints = complaints_of(
        ["g++", "-fsyntax-only", "-Werror", *options, "-Wno-subobject-linkage"], unit, []
    )
    if complaints and len(unit) > 1:
        middle = len(unit) // 2
        return gcc(unit[:middle], options) + gcc(unit[middle:], options)
    return complaints


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=pathlib.Path)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("files", type=pathlib.Path, nargs="+")
    arguments = parser.parse_args()

    known = options_by_file(arguments.build)
    usual = ("-std=c++20", *(f"-I{folder}" for folder in arguments.build.resolve().glob("include/*")))
    units = collections.defaultdict(list)
    for file in (path.resolve() for path in arguments.files):
        units[file.parent, known.get(file, usual)].append(file)
    work = sorted(((unit, options) for (_, options), unit in units.items()), key=lambda job: -len(job[0]))

    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(cores) as pool:
        jobs = [pool.submit(tidy, unit, options, folder if arguments.fix else None) for unit, options in work]
        jobs += [pool.submit(gcc, unit, options) for unit, options in work if options != usual]
        complaints = "".join(job.result() for job in jobs)
        if arguments.fix:
            subprocess.run(["clang-apply-replacements", folder], check=True)
    print(complaints, end="")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
