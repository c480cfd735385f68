"""The `triptych` command. Wiring only: what a command does not need, it does not import."""

import sys
from typing import Annotated

import typer
from triptych.cli.main import run
from triptych.cli.options import Source, fed_by, source


@fed_by(source)
def serve(
    source: Source,
    host: Annotated[str, typer.Option(help="Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8050,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,  # to end with
) -> None:
    """Open the dashboard, on these files or else on an example."""
    import signal
    import webbrowser

    from triptych.core.jobs.board import Board
    from triptych.core.jobs.desk import Desk
    from triptych.core.jobs.lifeline import end_with
    from triptych.core.jobs.pool import LocalPool
    from triptych.core.storage.archive import workspace_for
    from triptych.core.storage.home import default_home
    from triptych.core.storage.store import store_at

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.default_int_handler)
    store = store_at(default_home())
    first = workspace_for(store, source.kept_in(store))
    if parent:
        end_with(parent)
    with LocalPool(store) as pool:  # the workers warm up while Dash is imported
        from triptych.components.server import Server
        from triptych.components.view import Services

        with store.trying(first.recipe):
            store.datasets.make(first.recipe)
        server = Server(Services(store, Board(store, pool), Desk(store, pool), first), host, port)
        print(f"Triptych is at {server.url}  (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(server.url)
        server.run()


def main() -> None:
    run(serve, sys.argv[1:])


if __name__ == "__main__":
    main()
