"""How the web process and a running job hear from each other."""

from contextlib import suppress
from dataclasses import dataclass

from ..errors import OutageError
from ..storage.store import Store
from .run import Frame

KEEP_SECONDS = 600  # how long frames and orders stay in the cache


@dataclass(frozen=True)
class Ticket:
    """The line between the web process and one job, which runs through the cache."""

    store: Store
    name: str

    def order(self, sharers: int) -> None:
        """Tell the job how many runs share the machine. Zero tells it to stop."""
        with suppress(OutageError):  # which ends the job anyway, as soon as it listens
            self.store.results.put(f"sharers:{self.name}", sharers, KEEP_SECONDS)

    @property
    def sharers(self) -> int:
        ordered = self.store.results.get(f"sharers:{self.name}")
        return 1 if ordered is None else ordered

    def send(self, frame: Frame) -> None:
        self.store.results.put(f"frame:{self.name}", frame, KEEP_SECONDS)
        self.store.results.put(f"newest:{self.name}", frame.number, KEEP_SECONDS)

    def frame_after(self, number: float) -> Frame | None:
        newest = self.store.results.get(f"newest:{self.name}") or 0
        return self.store.results.get(f"frame:{self.name}") if newest > number else None
