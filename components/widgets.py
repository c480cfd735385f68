"""Small pieces that several components use."""

from collections.abc import Iterable
from typing import Any

import dash_mantine_components as dmc
from dash import ctx, html
from dash.exceptions import PreventUpdate


def _iconic(icon: str, label: str) -> dict[str, Any]:
    """The icons are drawn in assets/icons.css."""
    return {"className": f"icon icon-{icon}", "title": label, **labelled(label)}


def icon_button(icon: str, label: str, **more: Any) -> html.Button:
    return html.Button(**_iconic(icon, label), **more)


def table(header: Iterable[Any], lines: Iterable[Iterable[Any]]) -> html.Table:
    head = html.Thead(html.Tr([html.Th(name) for name in header]))
    body = html.Tbody([html.Tr([html.Td(cell) for cell in line]) for line in lines])
    return html.Table([head, body], className="plain")


def labelled(label: str) -> dict[str, Any]:
    """Keyword arguments that name an element for a screen reader."""
    return {"aria-label": label}


def part(kind: str, panel: Any) -> dict[str, Any]:
    """The id of one of a panel's parts."""
    return {"type": kind, "panel": panel}


def card(title: Any, *content: Any, hint: str | None = None, **more: Any) -> html.Div:
    explained = [html.P(hint, className="hint")] if hint else []
    return html.Div([html.H3(title), *explained, *content], **{"className": "card", **more})


def opener(label: str, icon: str | None = None) -> dict[str, Any]:
    """A menu's or popover's button. Mantine's own wrapper is it, as that gets `aria-expanded`."""
    wrapper: dict[str, Any] = {"component": "button", "className": "opens"}
    if icon:
        wrapper |= {**_iconic(icon, label), "w": 28}
    return {"children": html.Span(label, hidden=bool(icon)), "boxWrapperProps": wrapper}


def menu(button: dict[str, Any], items: list[Any], **more: Any) -> dmc.Menu:
    parts = [dmc.MenuTarget(**button), dmc.MenuDropdown(items)]
    return dmc.Menu(parts, shadow="md", **{"position": "bottom-end", **more})


def popover(button: dict[str, Any], content: list[Any], **more: Any) -> dmc.Popover:
    return dmc.Popover(
        [dmc.PopoverTarget(**button), dmc.PopoverDropdown(content, className="more")],
        shadow="md",
        trapFocus=True,
        returnFocus=True,
        **{"position": "bottom-end", **more},
    )


def bar(share: float, colour: str | None = None) -> html.Span:
    style = {"width": f"{min(abs(share), 1):.0%}", "background": colour}
    return html.Span(html.Span(style=style), className="bar")


def clicked() -> Any:
    """The id of the button that caused this callback. Buttons that merely appeared cause none."""
    if len(ctx.triggered) != 1 or not ctx.triggered[0]["value"]:
        raise PreventUpdate
    return ctx.triggered_id


def colours_by(feature: str, place: str) -> html.Button:
    """A feature's name as a button that colours the maps by it. `place` keeps its id unique."""
    identity = {"type": "colours-by", "name": feature.encode().hex(), "place": place}
    return html.Button(feature, id=identity, className="link", title=f"Colour by {feature}")
