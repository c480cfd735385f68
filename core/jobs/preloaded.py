"""What every worker needs. Where workers can be forked, one process imports it for them all."""

import scipy.optimize  # noqa: F401
import sklearn.cluster
import sklearn.decomposition  # noqa: F401
from numba.core.registry import cpu_target

from ..methods.fast import tsne, umap  # noqa: F401
from . import pool, questions  # noqa: F401

cpu_target.target_context.refresh()  # most of what Numba does before it loads its first kernel
