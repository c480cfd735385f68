"""Small pieces that several components use."""

from collections.abc import Iterable
from typing import Any

from dash import html


def icon_button(icon: str, label: str, **more: Any) -> html.Button:
    """The icons are drawn in assets/icons.css."""
    more["aria-label"] = label
    return html.Button(className=f"icon icon-{icon}", title=label, **more)


def table(header: Iterable[Any], lines: Iterable[Iterable[Any]]) -> html.Table:
    head = html.Thead(html.Tr([html.Th(name) for name in header]))
    body = html.Tbody([html.Tr([html.Td(cell) for cell in line]) for line in lines])
    return html.Table([head, body], className="plain")
