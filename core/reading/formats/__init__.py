"""One reader for each format, chosen by what a file holds rather than by what it is called."""

import re
import zipfile
from collections.abc import Callable

import numpy as np

from ...errors import InputError
from ..source import Source
from ..table import Table
from ..vectors import spread_vectors
from . import arff, arrays, columnar, delimited, excel, fcs, hdf5, records, tenx
from .encoding import open_text

Reader = Callable[[Source], Table]

SIGNATURES: dict[bytes, tuple[str, Reader]] = {
    b"\x93NUMPY": ("a NumPy array", arrays.read_npy),
    b"PAR1": ("Parquet", columnar.read_parquet),
    b"ARROW1": ("Arrow", columnar.read_arrow),
    b"\xff\xff\xff\xff": ("Arrow", columnar.read_arrow_stream),
    b"\x89HDF": ("HDF5", hdf5.read),
    b"\xd0\xcf\x11\xe0": ("an Excel workbook", excel.read),
    b"FCS2.": ("FCS", fcs.read),
    b"FCS3.": ("FCS", fcs.read),
    b"%%MatrixMarket": ("Matrix Market", tenx.read_matrix),
}
BINARY_SUFFIXES = {
    *(".npy", ".npz", ".parquet", ".pq", ".arrow", ".feather", ".ipc"),
    *(".h5", ".hdf5", ".h5ad", ".fcs", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
}
SUFFIXES = BINARY_SUFFIXES | {
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".vec"),
    *(".json", ".jsonl", ".ndjson", ".arff", ".mtx"),
}
PICKLES = {".pkl", ".pickle", ".joblib", ".pt", ".pth"}
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
JSON = re.compile(r'\s*(\{\s*["}]|\[\s*([\[{\]]|[-\d"][^\]]*(\]\s*(\[|\Z)|\Z)))')


def read_file(source: Source) -> Table:
    with source.read_as("a table"):
        form, reader = _recognise(source)
    with source.read_as(form), np.errstate(over="ignore", invalid="ignore"):
        table = reader(source)
        if not table.rows or not table.names:
            raise InputError(f"{source.name} has no rows of data.")
        return spread_vectors(table)


def is_zipped_format(source: Source) -> bool:
    """Workbooks and npz files are zip archives too."""
    return _zipped_format(source) is not None


def _zipped_format(source: Source) -> tuple[str, Reader] | None:
    with zipfile.ZipFile(source.path) as archive:
        names = archive.namelist()
        source.limits.check_unpacked(
            source.name, sum(item.file_size for item in archive.infolist())
        )
    if WORKBOOK_PARTS.intersection(names):
        return "an Excel workbook", excel.read
    if source.suffix != ".zip" and all(name.endswith(".npy") for name in names):
        return "NumPy arrays", arrays.read_npz
    return None


def _recognise(source: Source) -> tuple[str, Reader]:
    start = source.start(16)
    if not start:
        raise InputError(f"{source.name} is empty.")
    for signature, known in SIGNATURES.items():
        if start.startswith(signature):
            return known
    if start.startswith(b"PK\x03\x04") and (zipped := _zipped_format(source)):
        return zipped
    if source.suffix in PICKLES or re.match(rb"\x80[\x02-\x05]", start):
        raise InputError(
            f"{source.name} is a pickle, which could run code if it were opened. "
            "Save the data as npy, Parquet or CSV."
        )
    with open_text(source, glance=True) as file:
        text = file.read(2**16)
    if re.match(r"\s*<(!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise InputError(f"{source.name} is a web page or XML, not a table. Save it as CSV.")
    if text.startswith("version https://git-lfs"):
        raise InputError(f"{source.name} only points to a file in Git LFS. Run “git lfs pull”.")
    if re.search(r"(?im)^\s*@relation\b", text):
        return "ARFF", arff.read
    named_json = source.suffix in (".json", ".jsonl", ".ndjson") and re.search(r"[\[{]", text[:500])
    if named_json or JSON.match(text):
        return "JSON", records.read
    return "a table", delimited.read
