"""Flow and mass cytometry files."""

import warnings
from dataclasses import replace

from ..blocks import as_block
from ..source import Source
from ..table import Table, of_block


def read(source: Source) -> Table:
    from flowio import FlowData

    source.limits.check_memory(source.name, 2 * source.path.stat().st_size)
    with warnings.catch_warnings(action="ignore"), source.path.open("rb") as file:
        # Many instruments state the end of the data one byte late.
        data = FlowData(file, ignore_offset_error=True, nextdata_offset=0)
    names = tuple(
        f"{marker} ({channel})" if marker.strip() and marker != channel else channel
        for channel, marker in zip(data.pnn_labels, data.pns_labels, strict=True)
    )
    return replace(of_block(source.name, as_block(data.as_array()), names), kind="cytometry")
