"""Which of a map's settings are worth stating, and how they read in words."""

from ..methods import METHODS, Setting, Settings
from ..methods.shared_settings import ENGINE, METRIC, SEED


def stated(method: str, settings: Settings) -> list[Setting]:
    """Those that a reader always asks about, and any other that is not the default."""
    return [
        each
        for each in METHODS[method].settings
        if each.slider or each in (SEED, METRIC, ENGINE) or settings[each.name] != each.default
    ]


def in_words(method: str, settings: Settings) -> list[str]:
    """As in ["perplexity 30", "seed 42", "Euclidean metric", "fast engine"]."""
    return [_phrase(each, settings[each.name]) for each in stated(method, settings)]


def figure(value: object) -> str:
    """A setting's value in full, but 30 and not 30.0."""
    return str(value).removesuffix(".0")


def _phrase(setting: Setting, value: object) -> str:
    if not setting.choices:
        return f"{setting.label.lower()} {figure(value)}"
    choice = dict(setting.choices)[str(value)]
    return f"{choice if choice in ('Euclidean', 'PCA') else choice.lower()} {setting.label.lower()}"
