"""From a matrix to a map. Importing this is cheap: Numba and scikit-learn load when a fit runs."""

from . import pca, tsne, umap
from .components import Components, principal_components
from .method import Method, Settings, Snapshot
from .running import draw, nearest_rows, rehearse, resolve, run_key, seating
from .setting import Setting
from .threads import use_threads

METHODS = {method.name: method for method in (pca.METHOD, tsne.METHOD, umap.METHOD)}

__all__ = [
    "METHODS",
    "Components",
    "Method",
    "Setting",
    "Settings",
    "Snapshot",
    "draw",
    "nearest_rows",
    "principal_components",
    "rehearse",
    "resolve",
    "run_key",
    "seating",
    "use_threads",
]
