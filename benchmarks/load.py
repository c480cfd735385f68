"""Many users on one server, which this starts on loopback.

python -m benchmarks.load [crowd] [giant] [soak]
"""

import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from triptych.core.memo import MemoryMemo
from triptych.core.methods import METHODS, draw, resolve
from triptych.core.preparing import prepare
from triptych.core.reading import read
from triptych.core.storage.store import Store

from tests.driving import Server

from .cases import fashion_blends
from .table import print_header, print_row, print_time, verdict
from .users import User

USERS, SECONDS = 20, 60
PAUSES = 2, 5  # seconds from one of a user's maps to their next move
SOAK_RUNS, SOAK_CACHE_GB = 6000, "0.02"


class Lab:
    def __init__(self, server: Any, folder: Path) -> None:
        self.server, self.folder, self.store = server, folder, Store(server.home)

    def user(self, name: object, values: np.ndarray) -> User:
        np.save(file := self.folder / f"{name}.npy", values)
        user = User(self.server.url, self.store, file, len(values))
        user.map("pca", {})
        return user

    def small_user(self, number: int) -> User:
        """With 500 to 2,000 rows of 20 features, and no two alike."""
        rng = np.random.default_rng(number)
        groups = rng.integers(6, size=500 + 79 * number)
        return self.user(
            number, rng.normal(0, 2, (6, 20))[groups] + rng.normal(size=(len(groups), 20))
        )

    def processor_seconds(self) -> np.ndarray:
        """Of the web process, and of its workers."""
        web, *workers = (sum(each.cpu_times()[:2]) for each in self.server.processes())
        return np.array([web, sum(workers)])


def some_setting(rng: np.random.Generator) -> tuple[str, dict[str, Any]]:
    if rng.random() < 0.5:
        return "tsne", {"perplexity": int(rng.integers(5, 101))}
    return "umap", {"n_neighbors": int(rng.integers(5, 101)), "min_dist": rng.integers(100) / 100}


def visit(user: User, number: int) -> list[tuple]:
    """For each move: seconds to the map, whether its scores came in time, and what was shown."""
    rng, moves = np.random.default_rng([number, time.time_ns()]), []
    time.sleep(rng.uniform(0, PAUSES[1]))
    end = time.perf_counter() + SECONDS
    while (began := time.perf_counter()) < end:
        points = user.map(*(setting := some_setting(rng)))
        answered = time.perf_counter()
        scored = user.read_scores(*setting, until := answered + rng.uniform(*PAUSES))
        moves.append((answered - began, scored, setting, points))
        time.sleep(max(0, until - time.perf_counter()))
    return moves


def is_own(file: Path, setting: tuple[str, dict[str, Any]], points: np.ndarray) -> bool:
    matrix, method = prepare(read([file])).matrix, METHODS[setting[0]]
    (last,) = deque(
        draw(method, resolve(method, setting[1], matrix), matrix, MemoryMemo()), maxlen=1
    )
    return last.points is not None and np.array_equal(last.points, points)


def crowd(lab: Lab, with_giant: bool) -> None:
    case = f"{USERS} users" + " and a million rows" * with_giant
    users = [lab.small_user(number) for number in range(USERS)]
    with ThreadPoolExecutor(USERS + 2) as threads:
        if with_giant:
            values = np.asarray(fashion_blends(1_000_000)[0])
            giants = [
                threads.submit(lab.user("giant", values).map, name, {}) for name in ("tsne", "umap")
            ]
        before = lab.processor_seconds()
        visits = list(threads.map(visit, users, range(USERS)))
        web, workers = (lab.processor_seconds() - before) / sum(map(len, visits))
        if with_giant:
            print_row(
                case,
                "its runs still going at the end",
                sum(not each.done() for each in giants),
                "",
                "",
            )
            for each in giants:
                each.result()
    seconds, scored, *_ = zip(*(move for moves in visits for move in moves), strict=True)
    print_time(case, f"median of {len(seconds)} answers", float(np.median(seconds)))
    print_time(case, "95% of answers within", float(np.quantile(seconds, 0.95)), 3)
    print_row(case, "scored before the next move", f"{np.mean(scored):.0%}", "", "")
    if not with_giant:
        print_row(
            case, "processor time a move", f"web {web:.3f} s, workers {workers:.2f} s", "", ""
        )
    sizes = all(
        len(move[3]) == u.view["rows"] for u, own in zip(users, visits, strict=True) for move in own
    )
    bits = all(is_own(lab.folder / f"{n}.npy", *moves[-1][2:]) for n, moves in enumerate(visits))
    print_row(case, "every map is the user's own", sizes and bits, "", verdict(maps=sizes and bits))


def soak(lab: Lab) -> None:
    users = [lab.small_user(number) for number in range(4)]

    def runs(user: User, seeds: range) -> None:
        for seed in seeds:
            user.map("umap", {"seed": seed})

    step = SOAK_RUNS // 5
    with ThreadPoolExecutor(len(users)) as threads:
        for done in range(step, SOAK_RUNS + 1, step):
            list(threads.map(runs, users, [range(done, done + step // len(users))] * len(users)))
            memory = sum(each.memory_full_info().pss for each in lab.server.processes())
            disk = sum(path.stat().st_size for path in lab.store.home.rglob("*") if path.is_file())
            print_row(
                "soak",
                f"after {done:,} runs",
                f"memory {memory / 1e6:,.0f} MB, disk {disk / 1e6:.1f} MB",
                "",
                "",
            )


def main() -> None:
    print_header("case", "what", "result", "target", "verdict")
    for case in sys.argv[1:] or ("crowd", "giant", "soak"):
        small_cache = {"TRIPTYCH_CACHE_GB": SOAK_CACHE_GB} if case == "soak" else {}
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder, "home"), **small_cache) as server,
        ):
            lab = Lab(server, Path(folder))
            soak(lab) if case == "soak" else crowd(lab, with_giant=case == "giant")


if __name__ == "__main__":
    main()
