"""Triptych: PCA, t-SNE and UMAP of your own data, side by side."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .cli.show import show

__all__ = ["show"]


def __getattr__(name: str) -> Any:
    """`show` loads on first use, so that workers and commands do not pay for it."""
    if name != "show":
        raise AttributeError(name)
    from .cli.show import show

    return show
