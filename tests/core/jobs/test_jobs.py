import os
import time
from concurrent.futures import Executor, wait

import pytest
from triptych.core.errors import InputError
from triptych.core.jobs import board as board_module
from triptych.core.jobs.board import Board
from triptych.core.jobs.crew import Crew, hired
from triptych.core.jobs.desk import Desk, PendingError
from triptych.core.jobs.pool import LocalPool
from triptych.core.jobs.run import Finished, panel_run
from triptych.core.storage.recipe import Recipe
from triptych.core.storage.store import store_at
from triptych.core.storage.workspace import Panel

DIGITS = Recipe(example="digits")
ENDLESS = {"steps": 100_000}


class Noted(Executor):
    """The real pool, with a list of the futures that it gave."""

    def __init__(self, pool):
        self.pool, self.futures = pool, []

    def submit(self, *job):
        self.futures.append(self.pool.submit(*job))
        return self.futures[-1]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_at(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def pool(store):
    with LocalPool(store) as running:
        yield running


@pytest.fixture
def executor(pool):
    return Noted(pool)


@pytest.fixture
def board(store, executor):
    return Board(store, Crew(executor, executor))


@pytest.fixture
def tsne(store):
    matrix = store.datasets.get(DIGITS).matrix
    return lambda **given: panel_run(DIGITS, matrix, Panel("tsne"), given)


def follow(board, run, until, watcher="page", turn=1):
    for _ in range(1000):
        board.watch(watcher, turn, run)
        if until(news := board.next_frame(run, 0)):
            return news
    pytest.fail("The run never got there.")


def finished(news):
    return isinstance(news, Finished)


def started(news):
    return news.snapshot.stage


def answered(desk, *question):
    for _ in range(1000):
        try:
            return desk.ask(*question)
        except PendingError:
            continue
    pytest.fail("No answer came.")


def test_identical_requests_compute_once_and_one_leaving_does_not_stop_the_other(
    board, executor, tsne
):
    run = tsne(seed=1, steps=3000)
    for watcher in ("a", "b"):
        follow(board, run, started, watcher)
    board.watch("a", 2, None)
    follow(board, run, finished, "b")
    follow(board, run, finished, "c")
    assert len(executor.futures) == 1


@pytest.mark.parametrize("engine", ["fast", "reference"])
def test_a_newer_setting_stops_the_older_run(board, executor, store, tsne, engine):
    old = tsne(engine=engine, perplexity=500, **ENDLESS)
    follow(board, old, started)
    follow(board, tsne(seed=2), finished, turn=2)
    assert executor.futures[0].result(timeout=60) is None
    assert store.results.get(old.key) is None


def test_a_wish_that_arrives_late_starts_nothing(board, executor, tsne):
    board.watch("page", 2, None)
    late = tsne(seed=3)
    assert not board.watch("page", 1, late)
    board.next_frame(late, 0)
    assert executor.futures == []


def test_a_run_stops_when_its_page_falls_silent(monkeypatch, board, executor, store, tsne):
    follow(board, run := tsne(**ENDLESS), started)
    monkeypatch.setattr(board_module, "SILENCE_SECONDS", 0)
    assert wait(executor.futures, timeout=60).done
    assert store.results.get(run.key) is None


def test_a_question_that_kills_workers_is_given_up_and_others_runs_go_on(
    board, executor, store, tsne
):
    def fatal(store):
        os._exit(1)

    desk = Desk(store, Crew(executor, executor, awake=True))
    with pytest.raises(InputError, match="memory"):
        answered(desk, fatal)
    assert len(executor.futures) == 2
    assert follow(board, tsne(seed=4), finished).points.shape == (1797, 2)


def test_a_slow_question_is_pending_and_then_answered_once(executor, store):
    def slow(store, word):
        time.sleep(0.5)
        return word

    desk = Desk(store, Crew(executor, executor, awake=True))
    with pytest.raises(PendingError):
        desk.ask(slow, "yes")
    assert [answered(desk, slow, "yes") for _ in range(2)] == ["yes", "yes"]
    assert len(executor.futures) == 1


def test_long_runs_do_not_hold_up_a_short_one(store, tsne):
    with hired(store) as crew:
        board = Board(store, crew)
        for seed in range(8):
            board.watch(f"long-{seed}", 1, run := tsne(seed=seed, **ENDLESS))
            board.next_frame(run, 0)
        follow(board, tsne(seed=9), finished)
        assert not any(store.results.get(tsne(seed=seed, **ENDLESS).key) for seed in range(8))
