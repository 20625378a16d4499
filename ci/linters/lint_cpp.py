#!/usr/bin/env python3
"""Runs clang-tidy on C++ files, with clang's own warnings, a folder at a time.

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
        unwanted = ("-O", "-DNDEBUG", "-fsanitize", "-fno-sanitize", "-Werror")
        kept = [word for word in words[1 : words.index("-o")] if not word.startswith(unwanted)]
        found.setdefault(pathlib.Path(entry["file"]), tuple(kept))
    return found


def tidy(unit: Unit, options: Options, fixes: str | None) -> str:
    command = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy"]
    if fixes:
        command.append(f"--export-fixes={fixes}/{abs(hash(unit[0]))}.yaml")
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(f'#include "{file}"\n' for file in unit)
        joined.flush()
        command += [joined.name, "--", *options, "-Wno-unknown-warning-option", "-Wno-shadow"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    complaints = "" if result.returncode == 0 else result.stdout or result.stderr or "clang-tidy failed\n"
    if "[clang-diagnostic-error]" in complaints and len(unit) > 1:
        print(f"The files of {unit[0].parent} clash, so they are read one by one.", flush=True)
        return "".join(tidy([file], options, fixes) for file in unit)
    return complaints


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=pathlib.Path)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("files", type=pathlib.Path, nargs="+")
    arguments = parser.parse_args()

    known = options_by_file(arguments.build)
    usual = ("-std=c++23", *(f"-I{folder}" for folder in arguments.build.resolve().glob("include/*")))
    units = collections.defaultdict(list)
    for file in (path.resolve() for path in arguments.files):
        units[file.parent, known.get(file, usual)].append(file)
    work = sorted(((unit, options) for (_, options), unit in units.items()), key=lambda job: -len(job[0]))

    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(cores) as pool:
        jobs = [pool.submit(tidy, unit, options, folder if arguments.fix else None) for unit, options in work]
        complaints = "".join(job.result() for job in jobs)
        if arguments.fix:
            subprocess.run(["clang-apply-replacements-22", folder], check=True)
    print(complaints, end="")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
