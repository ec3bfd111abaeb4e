"""The command line. Each command is the `command` of the module that bears its name."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from loopfinder.cli.terminal import warn
from loopfinder.errors import InputError

COMMANDS = ("analyze", "explain", "bracket", "suggest", "card", "check", "graph", "data")

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    """Imports a command only when it is asked for, and ends every expected failure without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"{__name__}.{cmd_name}"
        return import_module(module).command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            warn(f"error: {error}")
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_PIPE_CLOSED)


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
    gc.set_threshold(100_000, 20, 5)  # A search keeps most of what it makes, so collecting often is wasted.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal can show "Éowyn".
    atexit.register(gc.freeze)  # or Python would go through all of it once more on its way out
    cli(prog_name="loopfinder")
