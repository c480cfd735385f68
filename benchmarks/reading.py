"""Time and memory of opening large files, beside the reading library alone.

    python benchmarks/reading.py [--megabytes 500] [--repeats 3]

Each measurement has a process of its own, so that one's memory does not count against the next.
"""

import argparse
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import psutil
from triptych.core.preparing import prepare
from triptych.core.reading import read

MB = 10**6


def write_csv(path: Path, megabytes: int, columns: int) -> tuple[int, int]:
    """Measurements in unlike units, after an id and a label."""
    rng = np.random.default_rng(0)
    units, step, rows = rng.uniform(1, 50, columns), max(10, 10**6 // columns), 0
    with path.open("wb") as file:
        while file.tell() < megabytes * MB:
            frame = pl.DataFrame(rng.normal(2, 1, (step, columns)) * units, orient="row")
            frame.insert_column(0, pl.Series("kind", rng.choice(["a", "b", "c"], step)))
            frame.insert_column(0, pl.Series("id", np.arange(rows, rows + step)))
            frame.write_csv(file, include_header=not rows, float_precision=6)
            rows += step
    return rows, columns


def write_npy(path: Path, rows: int, columns: int) -> tuple[int, int]:
    np.save(path, np.random.default_rng(0).standard_normal((rows, columns), np.float32))
    return rows, columns


def library_alone(path: Path) -> object:
    return pl.read_csv(path) if path.suffix == ".csv" else np.load(path)


def read_only(path: Path) -> object:
    return read([path])


def read_and_prepare(path: Path) -> object:
    return prepare(read([path]))


def measure(opener: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes held beyond those of the imports."""
    process, done = psutil.Process(), threading.Event()
    held = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            held.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    opened = opener(path)
    seconds = time.perf_counter() - start
    held.append(process.memory_info().rss)
    done.set()
    del opened
    return seconds, (max(held) - held[0]) / MB


def report(path: Path, shape: tuple[int, int], repeats: int) -> None:
    rows, columns = shape
    print(
        f"{path.name}: {rows:,} x {columns:,}, {path.stat().st_size / MB:,.0f} MB on disk, "
        f"{4 * rows * columns / MB:,.0f} MB as float32"
    )
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for opener in (library_alone, read_only, read_and_prepare):
            runs = [pool.submit(measure, opener, path).result() for _ in range(repeats)]
            seconds, megabytes = min(run[0] for run in runs), max(run[1] for run in runs)
            print(f"  {opener.__name__:<18}{seconds:8.3f} s {megabytes:8,.0f} MB")
    path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        tall, wide, array = (Path(folder, name) for name in ("tall.csv", "wide.csv", "array.npy"))
        report(tall, write_csv(tall, given.megabytes, 50), given.repeats)
        report(wide, write_csv(wide, given.megabytes, 20_000), given.repeats)
        for rows in (70_000, 1_000_000):
            report(array, write_npy(array, rows, 50), given.repeats)


if __name__ == "__main__":
    main()
