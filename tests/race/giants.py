#!/usr/bin/env python3
"""Races gol_engines on Life's great engineered patterns, as whole processes, and reports our peak memory.

GIANTS is the folder of the patterns, which are in `res/very_large_patterns` of gol_engines' repository.
"""

import functools
import gzip
import os
import subprocess
import sys
from pathlib import Path

from common import chosen, life, report
from race import cached, gol_engines, ours, series, speedup, timed


def unpacked(name):
    if "GIANTS" not in os.environ:
        sys.exit(__doc__)
    packed = Path(os.environ["GIANTS"]) / f"{name}.mc.gz"
    return cached(f"{name}.mc", lambda out: out.write_bytes(gzip.decompress(packed.read_bytes())))


def peer(*arguments):
    """gol_engines' parallel engine sometimes deadlocks, and is then run again."""
    for _ in range(3):
        try:
            return timed(gol_engines(), *arguments, timeout=20)
        except subprocess.TimeoutExpired:
            continue
    return timed(gol_engines(), *arguments, timeout=20)


def peak_mebibytes(path, power, threads):
    command = [life(), "info", path, "-g", f"2^{power}", "--threads", str(threads)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    return os.wait4(process.pid, 0)[2].ru_maxrss >> 10


def against(engines, cases, threads, least, target):
    """Each case is (pattern, log2 of the generations, MiB that the peer's fixed table needs)."""

    def one_round(path, power, table):
        peers = (peer(engine, path, power, table) for engine in engines)
        return speedup("wall", ours(path, "-g", 2**power, threads=threads), *peers)

    rounds = {}
    for name, power, table in cases:
        path = unpacked(name)
        title = f"{name} x 2^{power} in {peak_mebibytes(path, power, threads)} MiB"
        rounds[title] = functools.partial(one_round, path, power, table)
    yield from series(f"{threads} thread(s) vs {'/'.join(engines)}", rounds, least, target)


def giants():
    cases = [
        ("gemini", 15, 768),
        ("centipede", 9, 768),
        ("caterpillar", 7, 1536),
        ("waterbear", 23, 384),
        ("pi", 29, 768),
        ("camelship-p3948264", 22, 384),
    ]
    yield from against(["sync"], cases, threads=1, least=1.5, target=3)
    yield from against(["sync", "parallel"], cases, threads=2, least=1.5, target=3)


def streams():
    cases = [("10hd-demonoid-c12700", 18, 1664), ("0hd-demonoid-p438852", 18, 1664)]
    yield from against(["stream"], cases, threads=1, least=2, target=2)


if __name__ == "__main__":
    report(chosen({"giants": giants, "streams": streams}))
