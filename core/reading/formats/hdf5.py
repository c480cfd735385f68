"""Tells apart the formats that are kept in HDF5."""

from typing import Any

from ...errors import InputError
from ..source import Source
from ..table import Table
from . import h5ad, tenx
from .arrays import table_of_arrays


def read(source: Source) -> Table:
    import h5py

    with h5py.File(source.path, "r") as file:
        datasets = _datasets(source, file)
        source.limits.check_unpacked(source.name, sum(item.nbytes for item in datasets.values()))
        if "obs" in file and "var" in file:
            return h5ad.read(source, file)
        for group in file.values():
            if isinstance(group, h5py.Group) and {"barcodes", "indptr", "shape"} <= set(group):
                return tenx.read_group(source, group)
        if any("pandas_type" in item.attrs for item in file.values()):
            raise InputError(f"{source.name} is a pandas store. Save it as Parquet.")
        shapes = {name: item.shape or () for name, item in datasets.items()}
        return table_of_arrays(source, datasets, shapes)


def _datasets(source: Source, file: Any) -> dict[str, Any]:
    """Every array in the file. One that points elsewhere could read any file on the server."""
    import h5py

    links: dict[str, Any] = {}
    file.visititems_links(links.__setitem__)
    outside = any(isinstance(link, h5py.ExternalLink) for link in links.values())
    items = {} if outside else {name: file.get(name) for name in links}
    datasets = {name: item for name, item in items.items() if isinstance(item, h5py.Dataset)}
    if outside or any(item.external or item.is_virtual for item in datasets.values()):
        raise InputError(f"{source.name} keeps its data in other files. Save it as one file.")
    return datasets
