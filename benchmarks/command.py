"""Time the commands as whole processes.

python -m benchmarks.command
"""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir

import numpy as np

from .cases import CASES, blends_table
from .engine import METHODS, Trial, unslow_the_peers
from .peers import peer_map
from .table import print_header, print_row, print_time, verdict

REPEATS = 3


def timed(arguments: str, repeats: int = REPEATS) -> float:
    """The best of a few runs."""
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        command = [sys.executable, "-m", "triptych.app", *arguments.split()]
        subprocess.run(command, check=True, capture_output=True)
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def against_the_peers() -> None:
    """Start-up is what the same command takes on 50 rows: imports, and loading the kernels."""
    values = np.asarray(CASES["fashion-70k"].load()[0], np.float32)
    np.save("all.npy", values)
    np.save("few.npy", values[:50])
    trial = Trial(CASES["fashion-70k"])
    for method in METHODS:
        options = f"--method {method} --no-scores --out maps.parquet"
        whole, start_up = (timed(f"embed {name}.npy {options}", 5) for name in ("all", "few"))
        speed_up = trial.run(peer_map, method).seconds / (whole - start_up)
        what = f"{method}, npy to Parquet, less {start_up:.2f} s of start-up"
        figures = f"{whole - start_up:.2f} s, {speed_up:.1f}× the peer"
        print_row("fashion-70k", what, figures, "5×", verdict(speed=speed_up >= 5))


def every_command(rows: int) -> None:
    frame = blends_table(rows + rows // 10)
    frame[:rows].write_csv("rows.csv")
    frame[rows:].write_csv("new.csv")
    np.savetxt("chosen.txt", np.flatnonzero(frame["kind"][:rows] == 1), "%d")
    for command in (
        "inspect",
        "embed --out maps.csv",
        "embed --out maps.html --out maps.png",
        "embed --place new.csv --no-scores",
        "explain --rows chosen.txt",
        "sweep --method umap",
    ):
        print_time(f"{rows:,} rows of CSV", f"`{command}`", timed(f"{command} rows.csv", 1))


def main() -> None:
    unslow_the_peers()
    print_header("case", "what", "time", "target", "verdict")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        print_time("digits", "`embed`", timed("embed --example digits --out maps.csv", 5), 3)
        print_time("digits", "`sweep --method tsne`", timed("sweep --example digits --method tsne"))
        for rows in (10_000, 100_000):
            every_command(rows)
        against_the_peers()


if __name__ == "__main__":
    main()
