"""From a table to the matrix that is mapped: roles, missing values and scaling."""

from ..reading.table import Role
from .choices import SCALES, Choices
from .dataset import Column, Dataset
from .guests import with_guests
from .pipeline import prepare

__all__ = ["SCALES", "Choices", "Column", "Dataset", "Role", "prepare", "with_guests"]
