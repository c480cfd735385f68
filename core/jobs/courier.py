"""Which of a run's snapshots are worth sending to the page."""

import time
from dataclasses import replace

import numpy as np

from ..methods import Snapshot
from .run import Frame
from .ticket import Ticket

FIRST_SECONDS = 0.4  # a quicker run sends only its map, and the old one glides into it
NEWS_SECONDS = 0.25
# Points cost more to store, send and paint as they grow, often on the cores that the run needs.
SECONDS_A_ROW, MOST_SECONDS = 1.7e-5, 4


class Courier:
    def __init__(self, ticket: Ticket) -> None:
        self._ticket, self._started = ticket, False
        self._news_due = self._points_due = time.perf_counter() + FIRST_SECONDS
        self._unsent: np.ndarray | None = None

    def offer(self, snapshot: Snapshot) -> None:
        now, first, self._started = time.perf_counter(), not self._started, True
        if snapshot.points is not None:
            self._unsent = snapshot.points
        # A first snapshot without points may be the only word before a long wait.
        if snapshot.progress == 1 or (
            now < self._news_due and not (first and self._unsent is None)
        ):
            return
        points = None
        if self._unsent is not None and now >= self._points_due:
            points, self._unsent = self._unsent, None
            self._points_due = now + min(len(points) * SECONDS_A_ROW, MOST_SECONDS)
        self._ticket.send(Frame(replace(snapshot, points=points), time.time()))
        self._news_due = time.perf_counter() + NEWS_SECONDS
