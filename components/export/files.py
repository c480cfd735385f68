"""A scene as a file of any kind. Each kind imports only what it needs."""

from typing import IO

import numpy as np

from ...core.exports.coordinates import coordinates, write_csv
from .scene import Scene


def write(
    scene: Scene, kind: str, target: IO[bytes], rows: np.ndarray | slice = slice(None)
) -> None:
    """`kind` is a file name's ending. `rows` limits a table of coordinates to some of its lines."""
    if kind == "html":
        from .offline import offline_page

        target.write(offline_page(scene).encode())
    elif kind in ("png", "svg"):
        from .figure import write_figure

        write_figure(scene, kind, target)
    else:
        maps = {panel.id: panel.points for panel in scene.panels}
        frame = coordinates(scene.dataset, maps, rows)
        if kind == "csv":
            write_csv(frame, target)
        else:
            frame.write_parquet(target)
