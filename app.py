"""The `triptych` command. Wiring only: what a command does not need, it does not import."""

import atexit
import gc
import sys
from typing import Annotated, Any

import typer
from triptych.cli.main import run
from triptych.cli.options import Source, fed_by, source


def _team(sentence: str, metavar: str, variable: str) -> Any:
    return typer.Option(
        help=sentence, metavar=metavar, envvar=variable, rich_help_panel="For a team"
    )


@fed_by(source)
def serve(
    source: Source,
    host: Annotated[str, typer.Option(help="Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8050,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    prefix: Annotated[
        str, _team("Behind a proxy. Needs a token.", "/PATH", "TRIPTYCH_PREFIX")
    ] = "",
    scheduler: Annotated[str | None, _team("Dask's.", "ADDRESS", "TRIPTYCH_SCHEDULER")] = None,
    cache_url: Annotated[str | None, _team("Redis's.", "URL", "TRIPTYCH_CACHE_URL")] = None,
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,  # to end with
) -> None:
    """Open the dashboard, on these files or else on an example."""
    import signal
    import webbrowser

    from triptych.components.server import Server
    from triptych.core.jobs.crew import hired
    from triptych.core.jobs.lifeline import end_with
    from triptych.core.storage.archive import workspace_for
    from triptych.core.storage.home import default_home, keep_files_private
    from triptych.core.storage.store import store_at

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.default_int_handler)
    keep_files_private()
    store = store_at(default_home(), cache_url)
    store.tidy()
    first = workspace_for(store, source.kept_in(store))
    if parent:
        end_with(parent)
    with hired(store, scheduler) as crew:
        if not store.datasets.has(first.recipe):  # else its maps are cached, and need no worker
            crew.wake()
        with store.trying(first.recipe):
            store.datasets.make(first.recipe)

        def dashboard(prefix: str) -> Any:
            from triptych.components.dashboard import create_app

            return create_app(store, crew, first, prefix)

        server = Server(dashboard, host, port, prefix)
        print(f"Triptych is at {server.url}  (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(server.url)
        server.run()


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # nor is any worth collecting on the way out
    run(serve, sys.argv[1:])


if __name__ == "__main__":
    main()
