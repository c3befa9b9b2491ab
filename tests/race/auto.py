#!/usr/bin/env python3
"""Holds `auto` against the best forced engine, on every pattern of Golly's that `life` reads.

It may take 1.3 times as long, and 10 ms more, as a whole process on one thread. A run that no engine finishes within
two seconds is left out. ONLY=REGEX keeps the files whose path matches.
"""

import os
import re
import statistics
import subprocess

from common import chosen, golly_folder, life, report
from race import timed

ENGINES = ("hashlife", "tiles", "dense", "streamlife")
LONGEST = 2
TRIES = 3


def attempt(path, generations, engine, timeout):
    """The report of a run, unless it is refused or takes too long."""
    options = ("-g", generations, "--engine", engine, "--json", "--threads", 1)
    try:
        return timed(life(), "info", path, *options, timeout=timeout)
    except (RuntimeError, subprocess.TimeoutExpired):
        return None


def best_forced(path, generations):
    best = None
    for engine in ENGINES:
        # An engine is stopped once it has lost.
        result = attempt(path, generations, engine, best["wall"] if best else LONGEST)
        if result and (not best or result["wall"] < best["wall"]):
            best = result
    return best


def compare(path, generations, best):
    """(passed, detail, ratio). A miss may be noise, so it is tried again and the least time counts."""
    allowed, seconds = 1.3 * best["wall"] + 0.01, 10 * LONGEST
    for _ in range(TRIES):
        if auto := attempt(path, generations, "auto", 10 * LONGEST):
            if auto["population"] != best["population"]:
                return False, f"auto and {best['engine']} differ in population", 1
            seconds = min(seconds, auto["wall"])
        if seconds <= allowed:
            return True, "", seconds / best["wall"]
    return False, f"{seconds * 1e3:.0f} ms, and {best['engine']} {best['wall'] * 1e3:.0f} ms", seconds / best["wall"]


def sweep(generations):
    root, ratios = golly_folder("Patterns"), []
    for path in sorted(root.rglob("*")):
        name = str(path.relative_to(root))
        is_wanted = path.suffix in (".rle", ".mc", ".lif", ".gz") and re.search(os.environ.get("ONLY", ""), name)
        if is_wanted and (best := best_forced(path, generations)):
            passed, detail, ratio = compare(path, generations, best)
            ratios.append(ratio)
            yield f"{name} x {generations}", passed, detail
    if ratios:
        print(f"x {generations}: {len(ratios)} runs, geometric mean {statistics.geometric_mean(ratios):.2f}x as long")


if __name__ == "__main__":
    report(chosen({"short": lambda: sweep(10**4), "long": lambda: sweep(10**6)}))
