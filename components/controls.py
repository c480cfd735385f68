"""The control for a method's setting, made from its declaration."""

from typing import Any

import dash_mantine_components as dmc
from dash import MATCH, Input, Output, clientside_callback, html

from ..core.methods import Setting

AXES = ("x_axis", "y_axis")
MOST_COMPONENTS = 50


def is_main(setting: Setting) -> bool:
    """Whether it stands under the map, and not behind ⋯."""
    return setting.slider is not None or setting.name in AXES


def control(panel: str, setting: Setting, given: Any, shape: tuple[int, ...]) -> Any:
    identity = {"type": "setting", "panel": panel, "name": setting.name}
    value: Any = setting.default if given is None else given
    if setting.slider:
        return _slider(identity, setting, value)
    if setting.name in AXES:
        count = int(setting.settle(MOST_COMPONENTS, shape) or 2)
        options = {number: f"PC{number}" for number in range(1, count + 1)}
        return html.Div(_select(identity, setting, min(value, count), options), title=setting.help)
    if setting.name == "dims":
        options = {2: "2-D", 3: "3-D"}
        return _select(identity, setting, value, options, description=setting.help)
    if setting.choices:
        return _select(identity, setting, value, dict(setting.choices), description=setting.help)
    return dmc.NumberInput(
        id=identity,
        label=setting.label,
        description=setting.help,
        value=value,
        placeholder="Automatic" if setting.default is None else str(setting.default),
        min=setting.low,
        max=setting.high,
        clampBehavior="none",  # a value out of range gets a message, and is never changed unseen
        allowDecimal=setting.kind is float,
    )


def _select(identity: dict, setting: Setting, value: Any, options: dict, **more: Any) -> dmc.Select:
    return dmc.Select(
        id=identity,
        label=setting.label,
        data=[{"value": each, "label": label} for each, label in options.items()],
        value=value,
        placeholder="Automatic",
        allowDeselect=False,
        clearable=setting.default is None,
        clearButtonProps={"aria-label": "Back to automatic"},
        comboboxProps={"withinPortal": is_main(setting)},  # a click in a portal closes a popover
        **more,
    )


def _slider(identity: dict, setting: Setting, value: float) -> html.Div:
    assert setting.slider
    low, high, step = setting.slider
    slider = dmc.Slider(
        id=identity,
        value=value,
        min=low,
        max=high,
        step=step,
        thumbLabel=setting.label,
        label=None,
        updatemode="drag",
    )
    shown = html.Span(value, id={**identity, "type": "shown"}, className="value")
    return html.Div(
        [html.Span(setting.label), slider, shown], className="slider", title=setting.help
    )


def _of(kind: str) -> dict[str, Any]:
    return {"type": kind, "panel": MATCH, "name": MATCH}


clientside_callback(
    "(value) => value",
    Output(_of("shown"), "children"),
    Input(_of("setting"), "value"),
    prevent_initial_call=True,
)
