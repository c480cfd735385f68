"""Telling the user where a small table could not bear a setting."""

from collections.abc import Mapping
from typing import Any

from .methods import Method, Settings


def capped(method: Method, given: Mapping[str, Any], used: Settings) -> list[str]:
    """A sentence for each setting whose value in use is not the one asked for."""
    sentences = []
    for setting in method.settings:
        asked = setting.default if given.get(setting.name) is None else given[setting.name]
        if setting.kind is not str and asked is not None and used[setting.name] != asked:
            sentences.append(
                f"{setting.label} {used[setting.name]:.3g} is used, the most that this data allows."
            )
    return sentences
