"""What every worker needs. Where workers can be forked, one process imports it for them all."""

import gc
import os
from importlib import import_module

from . import NICENESS

os.nice(NICENESS)
gc.disable()
for module in (
    ".pool",
    ".questions",
    "..methods.fast.tsne",
    "..methods.fast.umap",
    "sklearn.cluster",
):
    import_module(module, __package__)
# This is most of what Numba does before it loads its first kernel.
import_module("numba.core.registry").cpu_target.target_context.refresh()
gc.freeze()  # or each worker's collector would touch, and so copy, the memory that they share
gc.enable()
