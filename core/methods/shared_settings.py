"""The settings that more than one method has."""

from .setting import Setting

DIMS = Setting("dims", "Dimensions", "How many axes the map has.", int, 2, low=2)

SEED = Setting(
    "seed",
    "Seed",
    "The same seed gives the same map; what changes with the seed is chance.",
    int,
    42,
    low=0,
    high=2**32 - 1,
)
METRIC = Setting(
    "metric",
    "Metric",
    "How the distance between two rows is measured.",
    str,
    None,
    choices=(("euclidean", "Euclidean"), ("cosine", "Cosine"), ("correlation", "Correlation")),
)
INIT = Setting(
    "init",
    "Starting layout",
    "Starting from PCA keeps more of the overall arrangement than starting at random.",
    str,
    None,
    choices=(("pca", "PCA"), ("random", "Random")),
)
STEPS = Setting(
    "steps",
    "Steps",
    "How many times the points are moved; more steps take longer and settle further.",
    int,
    None,
    low=10,
    high=100_000,
)
LEARNING_RATE = Setting(
    "learning_rate",
    "Learning rate",
    "How far the points move in one step.",
    float,
    None,
    low=0.001,
    high=10_000_000,
)
ENGINE = Setting(
    "engine",
    "Engine",
    "Fast is Triptych's own; reference calls scikit-learn or umap-learn, for citing those.",
    str,
    "fast",
    choices=(("fast", "Fast"), ("reference", "Reference")),
)

LAYOUT_SETTINGS = (STEPS, SEED, METRIC, INIT, ENGINE)
