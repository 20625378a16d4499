#!/usr/bin/env python3
"""Runs clang-tidy on C++ files, a folder at a time.

Most of clang-tidy's time goes to library headers, so files that share a folder and their compiler options
are read as one unit. If they don't compile together, they are read one by one.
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


def options_by_file(build: pathlib.Path) -> dict[pathlib.Path, Options]:
    found: dict[pathlib.Path, Options] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        kept = [
            word for word in words[1 : words.index("-o")] if not word.startswith(("-O", "-W", "-DNDEBUG"))
        ]
        found.setdefault(pathlib.Path(entry["file"]), tuple(kept))
    return found


def tidy(files: list[pathlib.Path], options: Options, fixes: pathlib.Path | None) -> str:
    """Returns the complaints."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{file}"\n' for file in files)
        unit.flush()
        command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", unit.name]
        if fixes:
            command.append(f"--export-fixes={fixes / pathlib.Path(unit.name).stem}.yaml")
        result = subprocess.run([*command, "--", *options], capture_output=True, text=True, check=False)
    if "[clang-diagnostic-error]" in result.stdout and len(files) > 1:
        print(f"The files of {files[0].parent} clash, so they are read one by one.", flush=True)
        return "".join(tidy([file], options, fixes) for file in files)
    return result.stdout or (result.stderr if result.returncode != 0 else "")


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

    largest_first = sorted(units.items(), key=lambda unit: -len(unit[1]))
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(cores) as pool:
        fixes = pathlib.Path(folder) if arguments.fix else None
        complaints = "".join(pool.map(lambda unit: tidy(unit[1], unit[0][1], fixes), largest_first))
        if fixes:
            subprocess.run(["clang-apply-replacements-14", fixes], check=True)
    print(complaints, end="")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
