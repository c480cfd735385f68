"""The two errors whose messages are shown as they are."""


class InputError(ValueError):
    """Bad data or a bad setting. The message names the cause and the remedy."""


class OutageError(Exception):
    """Something that Triptych relies on is out of order. The same request may work later."""
