"""The same analysis as a short scikit-learn and umap-learn script."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from scipy import sparse

from ..jobs.run import Run
from ..matrix import Matrix
from ..methods.pca import axes_of
from .analysis import Analysis

HEAD = '''"""The same analysis with scikit-learn and umap-learn. Run it in the folder of the data.

Its maps match those of Triptych's reference engine, but for a turn or a mirror image.
They only resemble those of the fast engine: the `triptych embed` command repeats those.
"""
'''
IMPORTS = {
    "np.": "import numpy as np",
    "PCA(": "from sklearn.decomposition import PCA",
    "TSNE(": "from sklearn.manifold import TSNE",
    "UMAP(": "from umap import UMAP",
    "restricted(": "from triptych.core.digging import restricted",
    "reference_input(": "from triptych.core.exports.libraries import reference_input",
    "reference_start(": "from triptych.core.exports.libraries import reference_start",
    "prepare(": "from triptych.core.preparing import Choices, prepare",
    "EXAMPLES[": "from triptych.core.reading import EXAMPLES",
    "read(": "from triptych.core.reading import ReadOptions, read",
}
# Each library's parameters, and the setting that goes to each unless it is automatic.
SHARED = {
    "n_components": "dims",
    "init": "init",
    "learning_rate": "learning_rate",
    "random_state": "seed",
}
TSNE = {"perplexity": "perplexity", "early_exaggeration": "exaggeration", "max_iter": "steps"}
UMAP = {"n_neighbors": "n_neighbors", "min_dist": "min_dist", "n_epochs": "steps"}


def script(analysis: Analysis) -> str:
    steps = [
        _preparing(analysis),
        *(
            _mapping(title, run, analysis.dataset.matrix.hosts)
            for title, run in analysis.runs.items()
        ),
        [f"np.savez({analysis.free('maps.npz')!r}, rows=dataset.placed, **maps)"],
    ]
    body = "\n\n".join("\n".join(lines) for lines in steps)
    imports = "\n".join(line for use, line in IMPORTS.items() if use in body)
    return f"{HEAD}\n{imports}\n\n{body}\n"


def _preparing(analysis: Analysis) -> Iterator[str]:
    recipe, dataset = analysis.recipe, analysis.dataset
    if recipe.example:
        yield f"table = EXAMPLES[{recipe.example!r}].load()"
    else:
        yield f"table = read({list(analysis.files)!r}, {_made_again(recipe.options)})"
    choices = replace(recipe.choices, scale=dataset.scale, metric=dataset.matrix.metric)
    yield f"dataset = prepare(table, {_made_again(choices)})"
    if recipe.subset:
        yield f"dataset = restricted(dataset, np.loadtxt({analysis.rows_file!r}, int))"
    yield "matrix, maps = dataset.matrix, {}"


def _mapping(title: str, run: Run, matrix: Matrix) -> Iterator[str]:
    if run.method == "pca":
        yield from _pca(title, run, matrix)
        return
    yield "# The prepared values: shuffled if distances tie, and moved if float32 would blur them."
    yield f"values, metric, order = reference_input(matrix, {run.metric!r})"
    model, values = _tsne(run, matrix) if run.method == "tsne" else _umap(run, matrix)
    yield f"model = {model}"
    yield f"maps[{title!r}] = model.fit_transform({values})[np.argsort(order)]"


def _pca(title: str, run: Run, matrix: Matrix) -> Iterator[str]:
    most = min(matrix.values.shape) - sparse.issparse(matrix.values)
    axes = [axis for axis in axes_of(run.settings) if axis < most]
    solver = "arpack" if sparse.issparse(matrix.values) else "full"
    yield f"model = PCA(n_components={max(axes) + 1}, svd_solver={solver!r}, random_state=0)"
    yield f"maps[{title!r}] = model.fit_transform(matrix.values.astype(np.float64))[:, {axes}]"


def _tsne(run: Run, matrix: Matrix) -> tuple[str, str]:
    from ..methods.reference import FEWEST_TSNE_STEPS

    if steps := run.settings["steps"]:
        run = replace(run, settings={**run.settings, "steps": max(steps, FEWEST_TSNE_STEPS)})
    arguments, is_sparse = _arguments(run, TSNE), sparse.issparse(matrix.values)
    if start := _start(run, matrix, needed=is_sparse):
        arguments["init"] = f"1e-4 * {start}"
    dense = ".toarray()" if is_sparse and run.metric == "correlation" else ""
    return _call("TSNE", arguments), f"values{dense}.astype(np.float64)"


def _umap(run: Run, matrix: Matrix) -> tuple[str, str]:
    from ..methods.reference import UMAP_FIXED

    arguments = _arguments(run, UMAP) | {
        name: repr(value).replace("inf", "np.inf") for name, value in UMAP_FIXED.items()
    }
    if start := _start(run, matrix, needed=False):
        arguments["init"] = start
    return _call("UMAP", arguments), "values"


def _arguments(run: Run, own: dict[str, str]) -> dict[str, str]:
    given = {theirs: run.settings[ours] for theirs, ours in (own | SHARED).items()}
    chosen = {name: repr(value) for name, value in given.items() if value is not None}
    return chosen | {"metric": "metric"}


def _start(run: Run, matrix: Matrix, needed: bool) -> str | None:
    from ..methods.reference import _too_small_for_pca

    settings = run.settings
    if settings["init"] == "random" or not (needed or _too_small_for_pca(matrix, settings)):
        return None
    return f"reference_start(matrix, {run.metric!r}, {settings['dims']}, {settings['seed']})[order]"


def _call(function: str, arguments: dict[str, str]) -> str:
    lines = "".join(f"    {name}={code},\n" for name, code in arguments.items())
    return f"{function}(\n{lines})"


def _made_again(options: Any) -> str:
    """A dataclass as code, without the fields that have their defaults."""
    usual = asdict(type(options)())
    fields = (
        f"{name}={value!r}" for name, value in asdict(options).items() if value != usual[name]
    )
    return f"{type(options).__name__}({', '.join(fields)})"
