"""Runs the command line. Each command is the `command` of the module that bears its name."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from loopfinder import InputError
from loopfinder.cli.terminal import abandon, warn
from loopfinder.errors import cause_of

COMMANDS = (
    "analyze", "explain", "discover", "bracket", "odds", "compare", "suggest", "serve", "verify", "card", "check",
    "graph", "data",
)  # fmt: skip

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    """Imports a command only when it is asked for, and ends every failure without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{__name__}.{cmd_name}"
        return import_module(module).command if cmd_name in COMMANDS else None

    def make_context(self, *args: Any, **extra: Any) -> click.Context:
        with _plain_exits():  # `--help` and `--version` print from here.
            return super().make_context(*args, **extra)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_exits():
            return super().invoke(ctx)


@contextmanager
def _plain_exits() -> Iterator[None]:
    """Give each failure its status. Python's own would be 1, which here means that a gate failed."""
    try:
        if sys.stdout is None:
            raise InputError("cannot write the output: standard output is closed")
        yield
    except (click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        abandon(sys.stdout)
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        abandon(sys.stdout)
        warn(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}")
        sys.exit(2)
    except Exception as error:
        warn(f"error: {cause_of(error)}")
        sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="loopfinder")
def cli() -> None:
    """Find and prove Magic: The Gathering combos from card text.

    \b
    Example: loopfinder analyze examples/teysa.txt

    \b
    For completion in bash, add this line to ~/.bashrc. zsh and fish have the like.
      eval "$(_LOOPFINDER_COMPLETE=bash_source loopfinder)"
    """


def main() -> None:
    gc.set_threshold(1_000_000, 2, 5)  # A search keeps most of what it makes, so collecting often is wasted.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal can show "Éowyn".
    atexit.register(gc.freeze)  # or Python would go through all of it once more on its way out
    cli(prog_name="loopfinder")
