"""The `triptych` command: choosing the subcommand, and turning bad input into exit status 2."""

import sys
from collections.abc import Callable

import typer

from ..core.errors import InputError, OutageError
from .embed import embed
from .explain import explain
from .inspect import inspect
from .report import err, printable
from .sweep import sweep

COMMANDS = (inspect, embed, explain, sweep)
HELP = """PCA, t-SNE and UMAP of your own data, side by side.

Without a command, `triptych FILE…` is `triptych serve FILE…`."""


def run(serve: Callable[..., None], arguments: list[str]) -> None:
    program = typer.Typer(help=HELP, add_completion=False, pretty_exceptions_enable=False)
    for command in (serve, *COMMANDS):
        program.command()(command)
    words = {"--help", *(command.__name__ for command in (serve, *COMMANDS))}
    if not arguments or arguments[0] not in words:
        arguments = [serve.__name__, *arguments]
    try:
        program(arguments, prog_name="triptych")
    except (InputError, OutageError, OSError) as error:
        err.print(printable(f"Error: {error}"), soft_wrap=True)
        sys.exit(2)
    except ModuleNotFoundError as error:
        if error.name not in ("distributed", "redis"):
            raise
        err.print("Error: Dask and Redis need Triptych's extra: pip install '.[cluster]'")
        sys.exit(2)
    except MemoryError:
        err.print("Error: this does not fit in memory. Try fewer rows or features.")
        sys.exit(2)
