"""Callbacks that run in the browser, as functions of assets/page.mjs."""

from typing import Any

from dash import Output, clientside_callback


def in_browser(function: str, *dependencies: Any, **options: Any) -> None:
    """The function sets outputs itself, when it has them, with `set_props`."""
    result = "dash_clientside.no_update" if isinstance(dependencies[0], Output) else ""
    script = f"""async (...values) => {{
        await (await window.triptychPage).{function}(...values);
        return {result};
    }}"""
    clientside_callback(script, *dependencies, **options)
