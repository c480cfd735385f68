"""The one error that is the user's to mend."""


class InputError(ValueError):
    """Bad data or a bad setting. The message names the cause and the remedy, and is shown as is."""
