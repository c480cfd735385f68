"""A paragraph for a paper's methods: the preparation, each map's settings, and the versions."""

import platform
from importlib.metadata import version

from ..jobs.run import Run
from ..methods.pca import axes_of
from ..methods.placing import NEIGHBOURS
from ..reading.names import counted
from .analysis import Analysis
from .stating import in_words

NAMES = {
    "tsne": "t-SNE (van der Maaten and Hinton, 2008)",
    "umap": "UMAP (McInnes, Healy and Melville, 2018)",
}
LIBRARIES = {"tsne": "scikit-learn", "umap": "umap-learn"}


def paragraph(analysis: Analysis) -> str:
    dataset, runs = analysis.dataset, analysis.runs.values()
    rows, features = counted(len(dataset.placed), "row"), counted(len(dataset.features), "feature")
    sentences = [f"Mapped {rows} of {dataset.name}, with {features}.", *dataset.notes]
    if analysis.recipe.subset:
        sentences.append(
            f"The mapped rows were chosen from the table's {dataset.table_rows:,} "
            "after this preparation, which was not repeated on them."
        )
    sentences += dict.fromkeys(map(_how, runs))
    if any(run.method in NAMES for run in runs):
        sentences.append(
            "Neighbour maps were turned or mirrored, without stretching, "
            "to match the first principal components."
        )
    if dataset.matrix.guests:
        sentences.append(
            "Placed rows were projected onto the principal components, and set among their "
            f"{NEIGHBOURS} nearest mapped rows on the other maps."
        )
    sentences += [
        f"The coordinates “{title}” came with the data."
        for title in analysis.shown
        if title not in analysis.runs
    ]
    return " ".join([*sentences, _versions(analysis)]) + "\n"


def _how(run: Run) -> str:
    if run.method == "pca":
        axes = _joined([str(axis + 1) for axis in axes_of(run.settings)])
        return f"Principal components {axes} were computed with scikit-learn."
    fast = run.settings["engine"] == "fast"
    code = "Triptych's own implementation" if fast else LIBRARIES[run.method]
    settings = ", ".join(in_words(run.method, run.settings))
    return f"{NAMES[run.method]} was computed with {code} ({settings})."


def _versions(analysis: Analysis) -> str:
    used = {(run.method, run.settings.get("engine")) for run in analysis.runs.values()}
    packages = ["Triptych", "NumPy", "SciPy", "Numba", "scikit-learn"]
    packages += ["umap-learn"] * (("umap", "reference") in used)
    versions = [f"{name} {version(name)}" for name in packages]
    return f"The software was {_joined([*versions, f'Python {platform.python_version()}'])}."


def _joined(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}"
