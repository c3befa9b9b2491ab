#!/usr/bin/env python3
"""Times each subcommand as a whole process, on tiny, usual, large and awkward inputs.

Prints the best of three runs in milliseconds. `large` has ten times the cells of `usual`, so a ratio well over ten
between their columns is worse than linear.
"""

import subprocess
import tempfile
import time
from pathlib import Path

from common import life, output

SOUPS = {
    "tiny": ("11x7", 0.4), "usual": ("701x499", 0.4), "large": ("2203x1587", 0.4), "wide": ("100003x5", 0.4),
    "tall": ("5x100003", 0.4), "sparse": ("2203x1587", 0.002),
}
ON_EACH_FILE = [
    "info", "info -g 1000", "info -g 1000 --edges wrap", "info -g 1e9", "run --to rle",
    *(f"convert --to {form}" for form in ("mc", "cells", "json", "life106", "rust", "png", "svg")),
    "run -g 20 --to gif", "identify --limit 1000", "census",
]
ALONE = [
    "patterns", "completions bash", "explain pulsar", "info glider", "census --soups 1", "census --soups 1000",
    "census --soups 10000",
]


def milliseconds(*arguments):
    """A dash where the command refuses the input."""
    times = []
    while len(times) < 3 and sum(times) < 5:
        start = time.perf_counter()
        try:
            subprocess.run([life(), *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        except subprocess.SubprocessError:
            return "-"
        times.append(time.perf_counter() - start)
    return f"{1000 * min(times):.1f}"


def row(name, cells):
    print(f"{name:28}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


with tempfile.TemporaryDirectory() as scratch:
    files = {name: Path(scratch, f"{name}.rle") for name in (*SOUPS, "diagonal")}
    for name, (size, density) in SOUPS.items():
        output(life(), "convert", "--soup", size, "--density", density, "-o", files[name])
    files["diagonal"].write_text("$\n".join(f"{at}bo" if at else "o" for at in range(3001)) + "!\n")
    row("", files)
    for command in ON_EACH_FILE:
        row(command, [milliseconds(*command.split(), path) for path in files.values()])
    for command in ALONE:
        row(command, [milliseconds(*command.split())])
