"""The page's one place for what went wrong, and the words for any failure."""

import logging

import dash_mantine_components as dmc
from dash import html, set_props

from ..core.errors import InputError, OutageError
from ..core.jobs.desk import PendingError

log = logging.getLogger("triptych")


def layout() -> html.Div:
    return html.Div(id="alert", className="alert-box")


def cut_off() -> html.Div:
    """Shown by assets/patience.js."""
    words = "The connection to the server is lost. Your changes go through when it is back."
    return html.Div(words, id="cut-off", className="busy", role="status", hidden=True)


def message_for(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OutageError):
        log.warning("%s (%r)", error, error.__cause__)
        return f"{error} Nothing is lost."
    if isinstance(error, OSError) and error.strerror:
        log.warning("%r", error)
        return f"The server could not read or write its files: {error.strerror}."
    log.error("Unexpected failure", exc_info=error)
    return "Something failed inside Triptych. Try again; the server's log has the details."


def alert(message: str) -> dmc.Alert:
    return dmc.Alert(
        message, color="red", withCloseButton=True, closeButtonLabel="Dismiss", hide=False
    )


def on_error(error: Exception) -> None:
    """A failed callback changes nothing on the page but this."""
    if isinstance(error, PendingError):
        raise error
    set_props("alert", {"children": alert(message_for(error))})
