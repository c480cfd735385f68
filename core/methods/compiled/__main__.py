"""Compile the kernels ahead of their first use: `python -m triptych.core.methods.compiled`."""

from .. import METHODS, rehearse

for method in METHODS.values():
    rehearse(method, rows=4000, dims=2)  # enough rows for the search to use cells
    rehearse(method, rows=200, dims=3)
