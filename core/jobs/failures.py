"""What a job's failure means to the user."""

from concurrent.futures import BrokenExecutor

from ..errors import InputError

ATTEMPTS = 2  # a worker's death ends every job in its pool, the blameless ones too
DIED = (
    "The process that was working on this ended, most likely for lack of memory. "
    "Try fewer rows or features, or close other programs."
)


def worth_retrying(error: BaseException, attempt: int) -> bool:
    return isinstance(error, BrokenExecutor) and attempt < ATTEMPTS


def explained(error: BaseException) -> BaseException:
    return InputError(DIED) if isinstance(error, BrokenExecutor | MemoryError) else error
