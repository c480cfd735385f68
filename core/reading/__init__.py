"""From files, as people save them, to one table."""

from .examples import EXAMPLES, Example
from .files import read, read_like
from .limits import Limits
from .options import ReadOptions
from .table import Table

__all__ = ["EXAMPLES", "Example", "Limits", "ReadOptions", "Table", "read", "read_like"]
